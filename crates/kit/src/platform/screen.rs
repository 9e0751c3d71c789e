//! Keeps one presenter on the window: the one that is wanted, or else the one that works.

use std::rc::Rc;
use std::time::{Duration, Instant};

use softbuffer::SoftBufferError;
use winit::window::Window;

use super::contest::Contest;
use super::cpu::CpuPresenter;
use super::gpu::GpuPresenter;
use crate::Presenter;
use crate::draw::DrawList;
use crate::stage::WindowWishes;

enum Active {
    None,
    Cpu(Box<CpuPresenter>),
    Gpu(Box<GpuPresenter>),
}

pub struct Screen {
    active: Active,
    window: Rc<Window>,
    wish: Presenter,
    vsync: bool,
    contest: Contest,
    /// OpenGL was tried for this wish, and is missing, broken or, unless it was forced, software.
    gpu_is_no_use: bool,
}

impl Screen {
    pub fn new(window: &Rc<Window>) -> Self {
        Self {
            active: Active::None,
            window: Rc::clone(window),
            wish: Presenter::Auto,
            vsync: false,
            contest: Contest::default(),
            gpu_is_no_use: false,
        }
    }

    pub fn in_use(&self) -> Presenter {
        if matches!(self.active, Active::Gpu(_)) { Presenter::Gpu } else { Presenter::Cpu }
    }

    /// Lets a presenter go if it does not suit the wishes and the size of `list`, and tries the GPU if that does.
    pub fn choose(&mut self, wishes: WindowWishes, list: &DrawList) {
        self.gpu_is_no_use &= self.wish == wishes.presenter;
        (self.wish, self.vsync) = (wishes.presenter, wishes.vsync);
        let (pixels, is_forced) = (u64::from(list.width) * u64::from(list.height), self.wish == Presenter::Gpu);
        let is_better = self.wish == Presenter::Auto && (self.vsync || self.contest.wants_gpu(pixels));
        let wanted = !self.gpu_is_no_use && (is_forced || is_better);
        match (&self.active, wanted) {
            (Active::Gpu(_), false) => self.active = Active::None,
            (Active::Gpu(gpu), true) if !is_forced && !gpu.is_hardware() => self.give_up_gpu(),
            (Active::Gpu(_), true) | (_, false) => {}
            (_, true) if !is_forced && !GpuPresenter::may_be_hardware() => self.gpu_is_no_use = true,
            (_, true) => {
                self.release_window();
                match GpuPresenter::new(&self.window) {
                    Ok(gpu) if is_forced || gpu.is_hardware() => self.active = Active::Gpu(Box::new(gpu)),
                    _ => self.give_up_gpu(),
                }
            }
        }
    }

    pub fn differs(&self, list: &DrawList) -> bool {
        match &self.active {
            Active::None => true,
            Active::Cpu(cpu) => cpu.differs(list),
            Active::Gpu(gpu) => gpu.differs(list),
        }
    }

    /// Shows `list`. `exposed` means that the system has lost the window's picture; `refresh` is the display's period.
    pub fn present(&mut self, list: &DrawList, exposed: bool, refresh: Duration) -> Result<(), SoftBufferError> {
        let began = Instant::now();
        let has_painted = self.paint(list, exposed)?;
        if has_painted && self.wish == Presenter::Auto && !self.vsync && !self.gpu_is_no_use {
            self.contest.note(began.elapsed(), refresh);
        }
        Ok(())
    }

    /// Says whether there was anything new to paint.
    fn paint(&mut self, list: &DrawList, exposed: bool) -> Result<bool, SoftBufferError> {
        loop {
            match &mut self.active {
                Active::None => self.active = Active::Cpu(Box::new(CpuPresenter::new(&self.window)?)),
                Active::Cpu(cpu) if cpu.is_worn() => self.active = Active::None,
                Active::Cpu(cpu) => return cpu.present(list, exposed),
                Active::Gpu(gpu) => match gpu.present(list, exposed, self.vsync) {
                    Ok(has_painted) => return Ok(has_painted),
                    Err(_) => self.give_up_gpu(),
                },
            }
        }
    }

    fn give_up_gpu(&mut self) {
        (self.active, self.gpu_is_no_use) = (Active::None, true);
    }

    fn release_window(&mut self) {
        // On macOS, softbuffer leaves its last picture in a layer over the window: make that one pixel.
        if let (Active::Cpu(cpu), true) = (&mut self.active, cfg!(target_os = "macos")) {
            let _ = cpu.present(&DrawList { width: 1, height: 1, quads: Vec::new() }, true);
        }
        self.active = Active::None;
    }
}
