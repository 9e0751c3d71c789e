//! Sound devices. Each system has a `Speaker`, which plays a feed when woken and sleeps while that is silent.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod cpal_stream;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
mod other;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(target_os = "linux")]
mod socket;
#[cfg(not(target_family = "wasm"))]
mod thread;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(target_os = "linux")]
use linux::Devices;
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
use other::Devices;
#[cfg(not(target_family = "wasm"))]
pub(crate) use thread::Speaker;
#[cfg(target_family = "wasm")]
pub(crate) use web::Speaker;
