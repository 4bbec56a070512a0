//! The baseline of all CPUs but x86-64, and the kernel that the others are tested against.

use crate::{Block, Cpu, HIDDEN_ONE};

/// No instructions beyond those of the build's target.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portable;

impl Cpu for Portable {
    type Vectors = Block;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn saturating_add(self, sum: Block, block: &Block) -> Block {
        sum.zip(*block, i16::saturating_add)
    }

    #[inline(always)]
    fn activated_dot(self, values: &[Block], weights: &[Block]) -> i32 {
        let pairs = bytemuck::cast_slice::<_, i16>(values).iter().zip(bytemuck::cast_slice::<_, i16>(weights));
        pairs.map(|(&value, &weight)| i32::from(value.clamp(0, HIDDEN_ONE)).pow(2) * i32::from(weight)).sum()
    }
}
