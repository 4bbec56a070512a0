//! The three tiers of x86-64, which differ only in the width of a vector.

use std::arch::x86_64::*;

use bytemuck::{Zeroable, must_cast as cast};

use crate::{Block, Cpu, HIDDEN_ONE};

macro_rules! tier {
    (
        $Tier:ident needs [$($feature:tt),+], $Vector:ty,
        $splat:ident, $max:ident, $min:ident, $multiply:ident, $multiply_and_add_pairs:ident, $add:ident,
        $saturating_add:ident, $shift_words_left:ident, $sign_bits:ident
    ) => {
        /// A token that can exist only if this CPU has the tier's instructions.
        #[derive(Clone, Copy, Debug)]
        pub struct $Tier(());

        impl $Tier {
            pub(super) fn detect() -> Option<$Tier> {
                ($(is_x86_feature_detected!($feature))&&+).then_some($Tier(()))
            }
        }

        impl Cpu for $Tier {
            type Vectors = [$Vector; size_of::<Block>() / size_of::<$Vector>()];

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: only `detect` makes a `self`, after it has found these features.
                unsafe { with_features(work) }
            }

            #[inline(always)]
            fn saturating_add(self, mut sum: Self::Vectors, block: &Block) -> Self::Vectors {
                let added: Self::Vectors = cast(*block);
                for vector in 0..sum.len() {
                    // SAFETY: as in `enter`. It touches no memory.
                    sum[vector] = unsafe { $saturating_add(sum[vector], added[vector]) };
                }
                sum
            }

            #[inline(always)]
            fn activated_dot(self, values: &[Block], weights: &[Block]) -> i32 {
                let mut sums = <$Vector>::zeroed();
                for block in 0..values.len() {
                    let [values, weights]: [Self::Vectors; 2] = cast([values[block], weights[block]]);
                    for vector in 0..values.len() {
                        let value = values[vector];
                        let weight = weights[vector];
                        // SAFETY: as in `enter`. None of these touches memory.
                        unsafe {
                            let clipped = $min($max(value, $splat(0)), $splat(HIDDEN_ONE));
                            // Multiply by the weight first: `clipped * weight` fits in 16 bits, and `clipped²` would
                            // not.
                            sums = $add(sums, $multiply_and_add_pairs($multiply(clipped, weight), clipped));
                        }
                    }
                }
                cast::<_, [i32; size_of::<$Vector>() / 4]>(sums).iter().sum()
            }

            #[inline(always)]
            fn bits_at(self, words: [u64; 8], place: usize) -> u8 {
                let vectors: Self::Vectors = cast(words);
                let mut bits = 0;
                for vector in 0..vectors.len() {
                    // SAFETY: as in `enter`. None of these touches memory.
                    let signs = unsafe {
                        $sign_bits(cast($shift_words_left(vectors[vector], _mm_cvtsi32_si128(63 - place as i32))))
                    };
                    bits |= (signs as u8) << (vector * 8 / vectors.len());
                }
                bits
            }
        }
    };
}

tier! {
    Sse2 needs ["sse2"], __m128i,
    _mm_set1_epi16, _mm_max_epi16, _mm_min_epi16, _mm_mullo_epi16, _mm_madd_epi16, _mm_add_epi32,
    _mm_adds_epi16, _mm_sll_epi64, _mm_movemask_pd
}

tier! {
    Avx2 needs ["avx2", "popcnt", "bmi1", "bmi2", "lzcnt", "fma"], __m256i,
    _mm256_set1_epi16, _mm256_max_epi16, _mm256_min_epi16, _mm256_mullo_epi16, _mm256_madd_epi16, _mm256_add_epi32,
    _mm256_adds_epi16, _mm256_sll_epi64, _mm256_movemask_pd
}

tier! {
    Avx512 needs ["avx512f", "avx512bw", "avx512dq", "avx512vl", "avx2", "popcnt", "bmi1", "bmi2", "lzcnt", "fma"], __m512i,
    _mm512_set1_epi16, _mm512_max_epi16, _mm512_min_epi16, _mm512_mullo_epi16, _mm512_madd_epi16, _mm512_add_epi32,
    _mm512_adds_epi16, _mm512_sll_epi64, _mm512_movepi64_mask
}

impl Default for Sse2 {
    fn default() -> Sse2 {
        Sse2::detect().expect("SSE2 is part of x86-64")
    }
}
