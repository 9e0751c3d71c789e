//! From a scene's drawing calls to a list of quads, and from that list to pixels.

mod bakery;
mod canvas;
pub(crate) mod coverage;
mod damage;
mod list;
mod raster;
mod shapes;

pub(crate) use bakery::Bakery;
pub use canvas::Canvas;
pub(crate) use canvas::{Studio, Viewport};
pub(crate) use damage::Damage;
pub(crate) use list::{Area, Bitmap, DrawList, Pixels, Quad, fresh_id};
pub(crate) use raster::paint;
