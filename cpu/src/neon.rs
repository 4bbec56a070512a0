//! The vector tier of 64-bit Arm.

use std::arch::aarch64::*;

use bytemuck::{Zeroable, cast, cast_slice};

use crate::{Block, Cpu, HIDDEN_ONE};

/// A token that can exist only if this CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Neon> {
        cfg!(target_feature = "neon").then_some(Neon(()))
    }
}

impl Cpu for Neon {
    type Vectors = [int16x8_t; 4];

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn saturating_add(self, sum: Self::Vectors, block: &Block) -> Self::Vectors {
        let added: Self::Vectors = cast(*block);
        // SAFETY: only `detect` makes a `self`, in a build that has NEON. It touches no memory.
        std::array::from_fn(|vector| unsafe { vqaddq_s16(sum[vector], added[vector]) })
    }

    #[inline(always)]
    fn activated_dot(self, values: &[Block], weights: &[Block]) -> i32 {
        let mut sums = [int32x4_t::zeroed(); 2];
        for (&value, &weight) in cast_slice(values).iter().zip(cast_slice(weights)) {
            // SAFETY: only `detect` makes a `self`, in a build that has NEON. None of these touches memory.
            unsafe {
                let clipped = vminq_s16(vmaxq_s16(value, vdupq_n_s16(0)), vdupq_n_s16(HIDDEN_ONE));
                let weighted = vmulq_s16(clipped, weight);
                sums[0] = vmlal_s16(sums[0], vget_low_s16(weighted), vget_low_s16(clipped));
                sums[1] = vmlal_high_s16(sums[1], weighted, clipped);
            }
        }
        cast::<_, [i32; 8]>(sums).iter().sum()
    }
}
