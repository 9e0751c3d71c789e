//! Keeps baked pictures for as long as they are drawn.

use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Bitmap;

/// Unused pictures are dropped once this much was baked since the last sweep.
const SWEEP_BYTES: usize = 1 << 20;
/// What an entry costs besides its pixels.
const ENTRY_BYTES: usize = 128;

#[derive(Default)]
pub struct Bakery {
    bitmaps: FxHashMap<u64, Rc<Bitmap>>,
    hasher: std::hash::BuildHasherDefault<std::hash::DefaultHasher>,
    baked_bytes: usize,
}

impl Bakery {
    /// The picture that `key` stands for, baked if it is not at hand.
    pub fn get(&mut self, key: impl Hash, bake: impl FnOnce() -> Bitmap) -> Rc<Bitmap> {
        let bitmap = self.bitmaps.entry(self.hasher.hash_one(key)).or_insert_with(|| {
            let bitmap = bake();
            self.baked_bytes += bitmap.bytes() + ENTRY_BYTES;
            Rc::new(bitmap)
        });
        Rc::clone(bitmap)
    }

    /// Call while the newest frame still holds its pictures.
    pub fn sweep(&mut self) {
        if self.baked_bytes > SWEEP_BYTES {
            self.bitmaps.retain(|_, bitmap| Rc::strong_count(bitmap) > 1);
            self.baked_bytes = 0;
        }
    }
}
