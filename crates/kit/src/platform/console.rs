//! The terminal that started a windowed program.

/// Lets the program print to the terminal that started it, if one did.
///
/// With `#![windows_subsystem = "windows"]`, a double click opens no console, but Windows then drops all that the
/// program prints. Call this first in `main`. Streams that were redirected stay so. Elsewhere it does nothing.
#[cfg_attr(windows, expect(unsafe_code))]
pub fn attach_console() {
    #[cfg(windows)]
    {
        const PARENT_PROCESS: u32 = u32::MAX;
        // SAFETY: this is the documented signature, and the function takes no pointer.
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn AttachConsole(process: u32) -> i32;
        }
        // It fails when there is no terminal, or the program has one already.
        AttachConsole(PARENT_PROCESS);
    }
}
