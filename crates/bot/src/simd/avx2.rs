//! The AVX2 implementation, for x86-64 processors since about 2013.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use super::{Batch, Kernel, Lanes, Words};

pub(super) fn is_present() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Vector>()
}

/// Private, so that only code called by [`run`] can use its methods.
#[derive(Clone, Copy)]
struct Vector(__m256i);

macro_rules! with_avx2 {
    ($intrinsics:expr) => {
        // SAFETY: this file's types are reached only through `run`, which has AVX2, and these intrinsics touch no memory.
        unsafe { $intrinsics }
    };
}

impl Lanes for Vector {
    type Batch = Eight;
    const MUST_INLINE: bool = true;

    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: both types are 32 bytes, of which any pattern is valid.
        Self(unsafe { std::mem::transmute::<Words, __m256i>(*words) })
    }
    #[inline(always)]
    fn store(self) -> Words {
        // SAFETY: as in `load`.
        unsafe { std::mem::transmute::<__m256i, Words>(self.0) }
    }
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(with_avx2!(_mm256_set1_epi64x(word as i64)))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_or_si256(self.0, other.0)))
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_and_si256(self.0, other.0)))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_andnot_si256(other.0, self.0)))
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_add_epi64(self.0, other.0)))
    }
    #[inline(always)]
    fn shl(self, counts: Self) -> Self {
        Self(with_avx2!(_mm256_sllv_epi64(self.0, counts.0)))
    }
    #[inline(always)]
    fn shr(self, counts: Self) -> Self {
        Self(with_avx2!(_mm256_srlv_epi64(self.0, counts.0)))
    }
    #[inline(always)]
    fn gather(self, from: [u8; 4]) -> Self {
        // The instruction permutes 32-bit halves, so lane n becomes the indices 2n and 2n + 1.
        Self(with_avx2!({
            let lanes = _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(i32::from_le_bytes(from)));
            let both = _mm256_or_si256(_mm256_slli_epi64::<1>(lanes), _mm256_slli_epi64::<33>(lanes));
            _mm256_permutevar8x32_epi32(self.0, _mm256_or_si256(both, _mm256_set1_epi64x(1 << 32)))
        }))
    }
    #[inline(always)]
    fn is_zero(self) -> bool {
        with_avx2!(_mm256_testz_si256(self.0, self.0)) != 0
    }
}

/// A batch of eight boards. Private, as [`Vector`] is.
#[derive(Clone, Copy)]
struct Eight(__m256i);

macro_rules! binary {
    ($method:ident, $intrinsic:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(with_avx2!($intrinsic(self.0, other.0)))
        }
    };
}

macro_rules! operators {
    ($($name:ident $method:ident $intrinsic:ident,)*) => {$(
        impl $name for Eight {
            type Output = Self;
            binary!($method, $intrinsic);
        }
    )*};
}

operators! {
    Add add _mm256_add_epi32,
    Sub sub _mm256_sub_epi32,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
}

impl Mul<i32> for Eight {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(with_avx2!(_mm256_mullo_epi32(self.0, Self::of(factor).0)))
    }
}

impl Batch for Eight {
    const LEN: usize = 8;
    const ROWS: u32 = 30;

    binary!(up, _mm256_sllv_epi32);
    binary!(down, _mm256_srlv_epi32);
    binary!(min, _mm256_min_epi32);
    binary!(max, _mm256_max_epi32);
    binary!(above, _mm256_cmpgt_epi32);
    binary!(equals, _mm256_cmpeq_epi32);

    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(with_avx2!(_mm256_set1_epi32(number)))
    }
    #[inline(always)]
    fn of_column(column: u64) -> Self {
        Self::of(column as i32)
    }
    #[inline(always)]
    fn set(&mut self, lane: usize, bits: u64) {
        // SAFETY: the vector has the size of the array, is more aligned, and takes any bits.
        let lanes = unsafe { &mut *(&raw mut self.0).cast::<[u32; 8]>() };
        lanes[lane % 8] = bits as u32;
    }
    #[inline(always)]
    fn get(&self, lane: usize) -> i32 {
        // SAFETY: as in `set`.
        let lanes = unsafe { &*(&raw const self.0).cast::<[i32; 8]>() };
        lanes[lane % 8]
    }
    #[inline(always)]
    fn any(self) -> bool {
        !Vector(self.0).is_zero()
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self(with_avx2!(_mm256_andnot_si256(other.0, self.0)))
    }
    #[inline(always)]
    fn sixteenths(self) -> Self {
        Self(with_avx2!(_mm256_srai_epi32::<4>(self.0)))
    }
    #[inline(always)]
    fn abs(self) -> Self {
        Self(with_avx2!(_mm256_abs_epi32(self.0)))
    }
    #[inline(always)]
    fn pick(self, yes: Self, no: Self) -> Self {
        Self(with_avx2!(_mm256_blendv_epi8(no.0, yes.0, self.0)))
    }
    #[inline(always)]
    fn look_up(self, table: &[i32; 8]) -> Self {
        // SAFETY: both types are 32 bytes, of which any pattern is valid.
        let table = unsafe { std::mem::transmute::<[i32; 8], __m256i>(*table) };
        Self(with_avx2!(_mm256_permutevar8x32_epi32(table, self.0)))
    }
    #[inline(always)]
    fn pair(self, other: Self) -> Self {
        self & Self::of(0xffff) | other.up(Self::of(16))
    }
    #[inline(always)]
    fn dot(self, [low, high]: [i16; 2]) -> Self {
        Self(with_avx2!(_mm256_madd_epi16(self.0, Self::of(i32::from(low as u16) | i32::from(high) << 16).0)))
    }
    #[inline(always)]
    fn count(self) -> Self {
        let (low, high) = (self & Self::of(0x0f0f_0f0f), self.down(Self::of(4)) & Self::of(0x0f0f_0f0f));
        Self(with_avx2!({
            let of_nibble = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let bytes = _mm256_add_epi8(_mm256_shuffle_epi8(of_nibble, low.0), _mm256_shuffle_epi8(of_nibble, high.0));
            _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1))
        }))
    }
    #[inline(always)]
    fn height(self) -> Self {
        // Read the height from the column's exponent as a float. Clearing the bit below the top one prevents rounding
        // up.
        let thinned = self.minus(self.down(Self::of(1)));
        let float = Self(with_avx2!(_mm256_castps_si256(_mm256_cvtepi32_ps(thinned.0))));
        (float.down(Self::of(23)) - Self::of(126)).max(Self::of(0))
    }
}
