//! Several numbers at a time, and the choice of instructions at run time. All of the crate's `unsafe` is in here.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

/// Four words as they are stored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Words(pub [u64; 4]);

/// Four words as they are computed with. A shift by 64 or more gives 0.
pub(crate) trait Lanes: Copy {
    /// The batches of the same instruction set.
    type Batch: Batch;

    fn load(words: &Words) -> Self;
    fn store(self) -> Words;
    fn splat(word: u64) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    /// Lane `i` of the result is lane `from[i]`.
    fn gather(self, from: [u8; 4]) -> Self;
    fn is_zero(self) -> bool;
}

/// A signed number, or a column of cells, for each of several boards. A comparison gives all ones or all zeros.
pub(crate) trait Batch:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<i32, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// How many boards.
    const LEN: usize;
    /// The tallest column that it can hold.
    const ROWS: u32;

    fn of(number: i32) -> Self;
    fn of_column(column: u64) -> Self;
    /// Sets one lane. A negative number is given as `number as u64`.
    fn set(&mut self, lane: usize, bits: u64);
    fn get(&self, lane: usize) -> i32;
    fn any(self) -> bool;
    fn minus(self, other: Self) -> Self;
    fn up(self, rows: Self) -> Self;
    fn down(self, rows: Self) -> Self;
    /// Divides by 16, rounding down.
    fn sixteenths(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn above(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// For a mask: `yes` where it is set, and `no` elsewhere.
    fn pick(self, yes: Self, no: Self) -> Self;
    /// For an index from 0 to 7.
    fn look_up(self, table: &[i32; 8]) -> Self;
    fn count(self) -> Self;
    /// The rows up to the highest filled cell.
    fn height(self) -> Self;
}

/// Hot code, compiled once for each instruction set.
///
/// `run`, and all that it calls with vectors, must be `#[inline(always)]`, and must not compute with them in a closure:
/// code that is not inlined is compiled without the vector instructions.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// The instruction set in use. The field is true only if the processor has all that `avx2::run` enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu(bool);

impl Cpu {
    pub const PORTABLE: Self = Self(false);

    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self(avx2::is_present());
        #[cfg(not(target_arch = "x86_64"))]
        Self(false)
    }

    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: only `detect` sets the field, after finding every feature that `run` enables.
            #[cfg(target_arch = "x86_64")]
            true => unsafe { avx2::run(kernel) },
            _ => portable::run(kernel),
        }
    }
}
