//! Shows pictures in a real X11 window through both presenters, and compares the screen with the harness's painting.
//!
//! It needs a display of 2560 × 1440 with no window manager, and Mesa's software driver:
//! `xvfb-run -s '-screen 0 2560x1440x24' cargo test -p blockfall-kit --test presenters`

mod picture;

use std::ffi::c_void;
use std::process::Command;
use std::time::Duration;

use blockfall_kit::{App, Canvas, Context, Harness, Image, Presenter, Scene};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, ImageFormat, MapState, Window};
use x11rb::rust_connection::RustConnection;

use Presenter::{Auto, Cpu, Gpu};
use picture::Picture;

const SMALL: (u32, u32) = (640, 480);
const ODD: (u32, u32) = (1001, 703);
const LARGE: (u32, u32) = (2560, 1440);
/// Each blend may round the other way on a GPU, and several lie over each other.
const TOLERANCE: u8 = 2;
const PATIENCE: Duration = Duration::from_secs(60);

struct Step {
    name: &'static str,
    size: (u32, u32),
    act: fn(&mut Context),
    expected: Presenter,
    has_driver_loaded: bool,
}

const fn step(name: &'static str, size: (u32, u32), act: fn(&mut Context), expected: Presenter, loaded: bool) -> Step {
    Step { name, size, act, expected, has_driver_loaded: loaded }
}

const WITH_MESA: &[Step] = &[
    step("a small window", SMALL, |_| {}, Cpu, false),
    step("the GPU, forced", SMALL, |cx| cx.set_presenter(Gpu), Gpu, true),
    step("an odd size", ODD, |_| {}, Gpu, true),
    step("more than the atlas holds", LARGE, |_| {}, Gpu, true),
    step("vertical sync", SMALL, |cx| cx.set_vsync(true), Gpu, true),
    step("software GL, not forced", LARGE, |cx| cx.set_presenter(Auto), Cpu, true),
    step("the GPU again", ODD, |cx| cx.set_presenter(Gpu), Gpu, true),
    step("the CPU, forced", ODD, |cx| cx.set_presenter(Cpu), Cpu, true),
    step("the GPU a third time", SMALL, |cx| cx.set_presenter(Gpu), Gpu, true),
    step("a lost context", SMALL, |_| lose_context(), Cpu, true),
    step("after the loss", ODD, |_| {}, Cpu, true),
];
const WITH_GLES: &[Step] = &[step("OpenGL ES, forced from the start", ODD, |cx| cx.set_presenter(Gpu), Gpu, true)];
const WITHOUT_DRIVER: &[Step] = &[
    step("no driver, forced from the start", SMALL, |cx| cx.set_presenter(Gpu), Cpu, false),
    step("no driver, a large window", LARGE, |cx| cx.set_presenter(Auto), Cpu, false),
];

fn main() {
    const DRIVERS: &str = "__EGL_VENDOR_LIBRARY_FILENAMES";
    let steps = match std::env::args().nth(1).as_deref() {
        Some("--mesa") => WITH_MESA,
        Some("--gles") => WITH_GLES,
        Some("--no-driver") => WITHOUT_DRIVER,
        // A process can open only one loop.
        _ => {
            let runs = [
                ("--mesa", None),
                ("--gles", Some(("MESA_GL_VERSION_OVERRIDE", "2.1"))),
                ("--no-driver", Some((DRIVERS, "/dev/null"))),
            ];
            for (flag, variable) in runs {
                let mut test = Command::new(std::env::current_exe().unwrap());
                test.arg(flag).envs(variable).env("LIBGL_ALWAYS_SOFTWARE", "1").env_remove("WAYLAND_DISPLAY");
                assert!(test.status().unwrap().success());
            }
            return;
        }
    };
    let (x11, _) = x11rb::connect(None).expect("this test needs an X11 display");
    app().run(Script { steps, index: 0, started: Duration::ZERO, x11, expected: None }).unwrap();
}

fn app() -> App {
    App::new("Presenters").size(SMALL.0 as f32, SMALL.1 as f32)
}

/// Takes the context from under the presenter, as a driver does that has been reset.
#[allow(unsafe_code)]
fn lose_context() {
    // SAFETY: the types are those of <EGL/egl.h>. EGL keeps what is current alive, and refuses its handles afterwards.
    unsafe {
        let egl = libloading::Library::new("libEGL.so.1").unwrap();
        let display = egl.get::<unsafe extern "C" fn() -> *mut c_void>(b"eglGetCurrentDisplay\0").unwrap()();
        assert_eq!(egl.get::<unsafe extern "C" fn(*mut c_void) -> u32>(b"eglTerminate\0").unwrap()(display), 1);
    }
}

struct Script {
    steps: &'static [Step],
    /// Also the seed of the picture, so that a stale one never passes.
    index: usize,
    started: Duration,
    x11: RustConnection,
    expected: Option<Image>,
}

impl Script {
    fn window(&self) -> Option<Window> {
        let windows = self.x11.query_tree(self.x11.setup().roots[0].root).unwrap().reply().unwrap().children;
        windows.into_iter().rfind(|&window| {
            self.x11.get_window_attributes(window).unwrap().reply().is_ok_and(|its| its.map_state == MapState::VIEWABLE)
        })
    }

    /// The largest difference in a channel, and how many pixels differ at all.
    fn compare(&mut self, (width, height): (u32, u32)) -> Option<(u8, usize)> {
        let window = self.window()?;
        self.x11.configure_window(window, &ConfigureWindowAux::new().x(0).y(0).width(width).height(height)).unwrap();
        let grabbed = self.x11.get_image(ImageFormat::Z_PIXMAP, window, 0, 0, width as u16, height as u16, !0);
        let screen = grabbed.unwrap().reply().expect("the display must be 2560 × 1440 or more").data;
        let expected = self.expected.get_or_insert_with(|| {
            let mut harness = Harness::new(app(), Picture(self.index));
            harness.resize(width, height);
            harness.screenshot()
        });
        let expected = expected.to_rgba();
        let pixels = screen.chunks(4).zip(expected.chunks(4));
        let gaps =
            pixels.map(|(bgr, rgb)| (0..3).map(|channel| bgr[2 - channel].abs_diff(rgb[channel])).max().unwrap());
        Some(gaps.fold((0, 0), |(largest, count), gap| (gap.max(largest), count + usize::from(gap > 0))))
    }
}

impl Scene for Script {
    fn enter(&mut self, cx: &mut Context) {
        (self.steps[0].act)(cx);
    }

    fn tick_period(&self) -> Option<Duration> {
        Some(Duration::from_millis(300))
    }

    fn tick(&mut self, cx: &mut Context) {
        let Step { name, size, expected, has_driver_loaded, .. } = self.steps[self.index];
        let found = self.compare(size);
        let allowed = if expected == Gpu { TOLERANCE } else { 0 };
        let Some((largest, count)) = found.filter(|&(largest, _)| largest <= allowed) else {
            return assert!(cx.now() < self.started + PATIENCE, "{name}: the largest gap and the count are {found:?}");
        };
        println!("{name}: {:?}, {count} pixels differ, by at most {largest} of 255", cx.presenter());
        assert_eq!(cx.presenter(), expected, "{name}");
        let libraries = std::fs::read_to_string("/proc/self/maps").unwrap();
        assert_eq!(libraries.contains("libEGL_mesa"), has_driver_loaded, "{name}");
        match self.steps.get(self.index + 1) {
            Some(next) => {
                (self.index, self.started, self.expected) = (self.index + 1, cx.now(), None);
                (next.act)(cx);
            }
            None => cx.quit(),
        }
    }

    fn leave(&mut self, _: &mut Context) {
        assert_eq!(self.index + 1, self.steps.len(), "the window closed early");
    }

    fn draw(&self, canvas: &mut Canvas, _: &()) {
        Picture(self.index).draw(canvas, &());
    }
}
