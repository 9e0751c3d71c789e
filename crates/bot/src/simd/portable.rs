//! The portable implementation, for any processor.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::{Batch, Kernel, Lanes, Words};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Words>()
}

impl Lanes for Words {
    type Batch = One;
    const MUST_INLINE: bool = false;

    #[inline]
    fn load(words: &Words) -> Self {
        *words
    }
    #[inline]
    fn store(self) -> Words {
        self
    }
    #[inline]
    fn splat(word: u64) -> Self {
        Self([word; 4])
    }
    #[inline]
    fn or(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] | other.0[lane]))
    }
    #[inline]
    fn and(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & other.0[lane]))
    }
    #[inline]
    fn minus(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & !other.0[lane]))
    }
    #[inline]
    fn wrapping_add(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
    #[inline]
    fn shl(self, counts: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].unbounded_shl(counts.0[lane] as u32)))
    }
    #[inline]
    fn shr(self, counts: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].unbounded_shr(counts.0[lane] as u32)))
    }
    #[inline]
    fn gather(self, from: [u8; 4]) -> Self {
        Self(from.map(|lane| self.0[usize::from(lane % 4)]))
    }
    #[inline]
    fn is_zero(self) -> bool {
        self.0 == [0; 4]
    }
}

/// A batch of one board, of any height.
#[derive(Clone, Copy)]
pub(crate) struct One(i64);

macro_rules! operators {
    ($($name:ident $method:ident $inner:ident,)*) => {$(
        impl $name for One {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$inner(other.0))
            }
        }
    )*};
}

operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
}

impl Mul<i32> for One {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor.into()))
    }
}

impl Batch for One {
    const LEN: usize = 1;
    const ROWS: u32 = u64::BITS;

    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(number.into())
    }
    #[inline(always)]
    fn of_column(column: u64) -> Self {
        Self(column as i64)
    }
    #[inline(always)]
    fn set(&mut self, _: usize, bits: u64) {
        self.0 = bits as i64;
    }
    #[inline(always)]
    fn get(&self, _: usize) -> i32 {
        self.0 as i32
    }
    #[inline(always)]
    fn any(self) -> bool {
        self.0 != 0
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
    #[inline(always)]
    fn up(self, rows: Self) -> Self {
        Self(self.0.unbounded_shl(rows.0 as u32))
    }
    #[inline(always)]
    fn down(self, rows: Self) -> Self {
        Self((self.0 as u64).unbounded_shr(rows.0 as u32) as i64)
    }
    #[inline(always)]
    fn sixteenths(self) -> Self {
        Self(self.0 >> 4)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }
    #[inline(always)]
    fn above(self, other: Self) -> Self {
        Self(-i64::from(self.0 > other.0))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Self(-i64::from(self.0 == other.0))
    }
    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        self & yes | no.minus(self)
    }
    #[inline(always)]
    fn look_up(self, table: &[i32; 8]) -> Self {
        Self::of(table[self.0 as usize % 8])
    }
    #[inline(always)]
    fn pair(self, other: Self) -> Self {
        Self(self.0 & 0xffff | other.0 << 16)
    }
    #[inline(always)]
    fn dot(self, [low, high]: [i16; 2]) -> Self {
        Self(i64::from(self.0 as i16) * i64::from(low) + (self.0 >> 16) * i64::from(high))
    }
    #[inline(always)]
    fn count(self) -> Self {
        Self(self.0.count_ones().into())
    }
    #[inline(always)]
    fn height(self) -> Self {
        Self((i64::BITS - self.0.leading_zeros()).into())
    }
}
