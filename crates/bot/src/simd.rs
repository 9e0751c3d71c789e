//! Four words at a time, and the choice of instructions at run time. All of the crate's `unsafe` is here.

#![allow(unsafe_code)]

use std::array::from_fn;

/// Four words as they are stored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Words(pub [u64; 4]);

/// Four words as they are computed with. A shift by 64 or more gives 0.
pub(crate) trait Lanes: Copy {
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

/// Hot code, compiled once for each instruction set. `run`, and all that it calls, must be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// The instruction set in use. The field is true only if the processor has all that `avx2::run` enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu(bool);

impl Cpu {
    #[cfg(test)]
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
            _ => run_portably(kernel),
        }
    }
}

#[inline(never)]
fn run_portably<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Words>()
}

impl Lanes for Words {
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

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Kernel, Lanes, Words};

    pub fn is_present() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline(never)]
    pub fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Vector>()
    }

    /// Private, so that only code called by [`run`] can use its methods.
    #[derive(Clone, Copy)]
    struct Vector(__m256i);

    macro_rules! with_avx2 {
        ($intrinsics:expr) => {
            // SAFETY: `Vector` is named only by `run`, which has AVX2, and these intrinsics touch no memory.
            unsafe { $intrinsics }
        };
    }

    impl Lanes for Vector {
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
        fn shl(self, counts: Self) -> Self {
            Self(with_avx2!(_mm256_sllv_epi64(self.0, counts.0)))
        }
        #[inline(always)]
        fn shr(self, counts: Self) -> Self {
            Self(with_avx2!(_mm256_srlv_epi64(self.0, counts.0)))
        }
        #[inline(always)]
        fn gather(self, from: [u8; 4]) -> Self {
            // The instruction moves half words: lane n is halves 2n and 2n + 1.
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
}
