//! The choice of what puts frames on the screen.

/// Beyond 1920 × 1200, repainting and sending a whole window takes a processor longer than a quick display allows.
#[cfg(not(target_family = "wasm"))]
const LARGE_PIXELS: u64 = 1920 * 1200;

/// What paints the frames. Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presenter {
    /// The graphics card for a window beyond 1920 × 1200 pixels or for vertical sync, and otherwise the processor.
    /// A driver that runs in software is never chosen.
    #[default]
    Auto,
    /// The processor, which repaints only what changed and loads no driver.
    Cpu,
    /// OpenGL, even in software. If there is no driver, or it fails, the processor takes over.
    Gpu,
}

#[cfg(not(target_family = "wasm"))]
impl Presenter {
    /// Whether OpenGL is worth a try for a window of so many `pixels`.
    pub(crate) fn wants_gpu(self, pixels: u64, vsync: bool, is_on_gpu: bool) -> bool {
        // The way back lies lower, so that dragging a corner about does not switch to and fro.
        let large = if is_on_gpu { LARGE_PIXELS / 2 } else { LARGE_PIXELS };
        self == Self::Gpu || (self == Self::Auto && (vsync || pixels > large))
    }
}

#[cfg(test)]
mod tests {
    use super::Presenter::{Auto, Cpu, Gpu};

    #[test]
    fn the_gpu_is_for_large_windows_and_vertical_sync() {
        let sizes = [960 * 720, 1920 * 1080, 2560 * 1440];
        assert_eq!(sizes.map(|pixels| Auto.wants_gpu(pixels, false, false)), [false, false, true]);
        assert_eq!(sizes.map(|pixels| Auto.wants_gpu(pixels, false, true)), [false, true, true]);
        assert_eq!(sizes.map(|pixels| Auto.wants_gpu(pixels, true, false)), [true; 3]);
        assert_eq!(sizes.map(|pixels| Cpu.wants_gpu(pixels, true, true)), [false; 3]);
        assert_eq!(sizes.map(|pixels| Gpu.wants_gpu(pixels, false, false)), [true; 3]);
    }
}
