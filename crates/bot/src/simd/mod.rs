//! SIMD types, and run-time selection of the instruction set. All of the crate's `unsafe` code is in this module.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

/// Four 64-bit words in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Words(pub [u64; 4]);

/// Four 64-bit words in a SIMD register. A shift by 64 or more gives 0.
pub(crate) trait Lanes: Copy {
    /// The batch type of the same instruction set.
    type Batch: Batch;
    /// Whether code that uses these must be inlined into its [`Kernel`]. Otherwise a call keeps the program smaller.
    const MUST_INLINE: bool;

    fn load(words: &Words) -> Self;
    fn store(self) -> Words;
    fn splat(word: u64) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    /// Lane `i` of the result is lane `from[i]`.
    fn gather(self, from: [u8; 4]) -> Self;
    fn is_zero(self) -> bool;
}

/// One signed number or column bitmask for each of several boards. A comparison gives all ones or all zeros per lane.
pub(crate) trait Batch:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<i32, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// The number of boards.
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
    /// With `self` as a mask: `yes` where it is set, and `no` elsewhere.
    fn pick(self, yes: Self, no: Self) -> Self;
    /// Uses each lane, from 0 to 7, as an index into `table`.
    fn look_up(self, table: &[i32; 8]) -> Self;
    /// Packs two numbers of 16 bits into each lane, for [`Batch::dot`].
    fn pair(self, other: Self) -> Self;
    /// The sum of the products of a [pair](Batch::pair) and two factors.
    fn dot(self, factors: [i16; 2]) -> Self;
    fn count(self) -> Self;
    /// The height of each column.
    fn height(self) -> Self;
}

/// Hot code, compiled once for each instruction set.
///
/// `run`, and everything that it passes vectors to, must be `#[inline(always)]` and must not use them in a closure.
/// Code that is not inlined is compiled without the vector instructions.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// The instruction set in use. The field is true only if the processor has every feature that `avx2::run` enables.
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
