//! The choice of what puts frames on the screen.

/// What paints the frames. Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presenter {
    /// The graphics card for vertical sync or a window beyond 1920 × 1200 pixels, and otherwise the processor. If
    /// frames come late the other is tried, and the quicker kept. A driver that runs in software is never chosen.
    #[default]
    Auto,
    /// The processor, which repaints only what changed and loads no driver.
    Cpu,
    /// OpenGL, even in software. If there is no driver, or it fails, the processor takes over.
    Gpu,
}
