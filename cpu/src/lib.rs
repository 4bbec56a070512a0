//! One binary for every CPU: hot code is generic over [`Cpu`], compiled once for each tier, and chosen at run time.
//!
//! This crate is internal to Urok. None of its items is a stable API.

#[cfg(target_arch = "aarch64")]
mod neon;
mod pages;
#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};

pub use self::pages::{HUGE_PAGE, Pages};

/// How many 16-bit numbers a block holds.
pub const LANES: usize = 32;

/// The quantised value of 1.0 in the accumulator, and so the point at which the activation clips.
pub const HIDDEN_ONE: i16 = 255;

/// The most blocks whose dot product is sure to fit in 32 bits, with each product at most 255 * 255 * 127.
pub const MAX_DOT_BLOCKS: usize = 8;

/// A cache line of weights or sums. Its arithmetic wraps, and is auto-vectorised for the CPU tier of the function that
/// it is inlined into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    /// All zeros.
    pub const ZERO: Block = Block([0; LANES]);

    #[inline(always)]
    fn zip(mut self, other: Block, operation: impl Fn(i16, i16) -> i16) -> Block {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Add for Block {
    type Output = Block;

    #[inline(always)]
    fn add(self, other: Block) -> Block {
        self.zip(other, i16::wrapping_add)
    }
}

impl Sub for Block {
    type Output = Block;

    #[inline(always)]
    fn sub(self, other: Block) -> Block {
        self.zip(other, i16::wrapping_sub)
    }
}

impl Mul<i16> for Block {
    type Output = Block;

    #[inline(always)]
    fn mul(self, factor: i16) -> Block {
        self.zip(Block([factor; LANES]), i16::wrapping_mul)
    }
}

/// An instruction set. A value of such a type can exist only if this CPU supports the set.
pub trait Cpu: Copy + Send + Sync {
    /// A [`Block`] as this set's vectors, which the compiler keeps in registers through a long run of other work.
    type Vectors: Pod;

    /// Calls `work` from a function compiled for this instruction set. Only code inlined into that function uses the
    /// set, so `work` must be `#[inline(always)]`, and a recursive function must call `enter` at each level.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Adds lane by lane, stopping at the limits of 16 bits.
    fn saturating_add(self, sum: Self::Vectors, block: &Block) -> Self::Vectors;

    /// The dot product after the squared clipped ReLU (SCReLU): the sum of `clamp(value, 0, 255)² * weight`, over at
    /// most 8 blocks.
    fn activated_dot(self, values: &[Block], weights: &[Block]) -> i32;

    /// Bit `n` of the result is the bit at `place`, which is below 64, of word `n`.
    #[inline(always)]
    fn bits_at(self, words: [u64; 8], place: usize) -> u8 {
        let mut bits = 0;
        for (number, word) in words.into_iter().enumerate() {
            bits |= (word >> place & 1) << number;
        }
        bits as u8
    }

    /// Bit `n` of the result is set if word `n` has a bit in common with `other`.
    #[inline(always)]
    fn words_that_meet(self, mut words: [u64; 8], other: u64) -> u8 {
        // A word that is not zero has the top bit set, either itself or once it is negated.
        for word in &mut words {
            *word = *word & other | (*word & other).wrapping_neg();
        }
        self.bits_at(words, 63)
    }
}

/// Asks the CPU to fetch the cache line in which `value` starts.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address: *const T = value;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

/// One of the tiers that this CPU can run.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Tier {
    #[cfg(target_arch = "x86_64")]
    Baseline(x86::Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(not(target_arch = "x86_64"))]
    Baseline(portable::Portable),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
}

/// `UROK_CPU` names a tier that is unknown, or that this CPU cannot run.
#[derive(Clone, Debug, thiserror::Error)]
#[error("UROK_CPU is `{asked}`, but this CPU runs only: {available}")]
pub struct TierError {
    asked: String,
    available: String,
}

impl Tier {
    /// From the slowest to the fastest.
    pub fn available() -> Vec<Tier> {
        let tiers = [
            Some(Tier::Baseline(Default::default())),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Tier::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Tier::Avx512),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Tier::Neon),
        ];
        tiers.into_iter().flatten().collect()
    }

    /// The tier that `UROK_CPU` names, if it is set.
    pub fn requested() -> Result<Option<Tier>, TierError> {
        let Some(asked) = std::env::var_os("UROK_CPU").filter(|name| !name.is_empty()) else { return Ok(None) };
        let tiers = Tier::available();
        tiers.iter().copied().find(|tier| asked.eq_ignore_ascii_case(tier.name())).map(Some).ok_or_else(|| TierError {
            asked: asked.to_string_lossy().into(),
            available: Vec::from_iter(tiers.iter().map(|tier| tier.name())).join(", "),
        })
    }

    /// The requested tier, or else the fastest.
    pub fn current() -> Tier {
        static CURRENT: LazyLock<Option<Tier>> =
            LazyLock::new(|| Tier::requested().ok().flatten().or(Tier::available().pop()));
        CURRENT.unwrap_or(Tier::Baseline(Default::default()))
    }

    /// The tier's name, as written in `UROK_CPU`.
    pub fn name(self) -> &'static str {
        match self {
            Tier::Baseline(_) => "baseline",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Tier::Neon(_) => "neon",
        }
    }
}

/// Runs an expression compiled for a tier, with that tier's [`Cpu`] under the given name.
#[macro_export]
macro_rules! with_cpu {
    ($tier:expr, |$cpu:ident| $work:expr) => {
        match $tier {
            $crate::Tier::Baseline($cpu) => $crate::with_cpu!(@enter $cpu, $work),
            #[cfg(target_arch = "x86_64")]
            $crate::Tier::Avx2($cpu) => $crate::with_cpu!(@enter $cpu, $work),
            #[cfg(target_arch = "x86_64")]
            $crate::Tier::Avx512($cpu) => $crate::with_cpu!(@enter $cpu, $work),
            #[cfg(target_arch = "aarch64")]
            $crate::Tier::Neon($cpu) => $crate::with_cpu!(@enter $cpu, $work),
        }
    };
    (@enter $cpu:ident, $work:expr) => {
        $crate::Cpu::enter($cpu, #[inline(always)] || $work)
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dots(values: &[Block], weights: &[Block]) -> Vec<i32> {
        let on = |tier| with_cpu!(tier, |cpu| cpu.activated_dot(values, weights));
        Tier::available().into_iter().map(on).collect()
    }

    #[test]
    fn each_tier_equals_the_portable_kernel() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (1..=MAX_DOT_BLOCKS).cycle().take(200) {
            let mut blocks = |limit: i16| {
                Vec::from_iter((0..count).map(|_| Block(std::array::from_fn(|_| random.i16(-limit..=limit)))))
            };
            let values = blocks(400);
            let weights = blocks(127);
            let expected = portable::Portable.enter(|| portable::Portable.activated_dot(&values, &weights));
            assert!(dots(&values, &weights).iter().all(|&dot| dot == expected));
        }
    }

    #[test]
    fn each_tier_adds_up_to_the_limits() {
        let block = Block(std::array::from_fn(|lane| (lane as i16 - 16) * 2000));
        let doubled = Block(block.0.map(|value| value.saturating_mul(2)));
        for tier in Tier::available() {
            let sum: Block = with_cpu!(tier, |cpu| bytemuck::cast(cpu.saturating_add(bytemuck::cast(block), &block)));
            assert_eq!(sum, doubled);
        }
    }

    #[test]
    fn each_tier_picks_one_bit_from_each_word() {
        let mut random = fastrand::Rng::with_seed(2);
        for place in 0..64 {
            let bits = random.u8(..);
            let words = std::array::from_fn(|n| random.u64(..) & !(1 << place) | u64::from(bits >> n & 1) << place);
            assert_eq!(portable::Portable.bits_at(words, place), bits);
            assert!(Tier::available().into_iter().all(|tier| with_cpu!(tier, |cpu| cpu.bits_at(words, place)) == bits));
        }
    }

    #[test]
    fn each_tier_finds_the_words_that_share_a_bit() {
        let words = [0, 1, 2, 3, 1 << 63, u64::MAX, 1 << 62, !1];
        for tier in Tier::available() {
            let meeting = |other| with_cpu!(tier, |cpu| cpu.words_that_meet(words, other));
            assert_eq!([0, 1, 1 << 63, u64::MAX].map(meeting), [0, 0b0010_1010, 0b1011_0000, 0b1111_1110]);
        }
    }

    #[test]
    fn the_largest_sum_does_not_overflow() {
        for weight in [127, -127] {
            let expected = (MAX_DOT_BLOCKS * LANES) as i64 * 255 * 255 * i64::from(weight);
            let dots = dots(&[Block([i16::MAX; LANES]); MAX_DOT_BLOCKS], &[Block([weight; LANES]); MAX_DOT_BLOCKS]);
            assert!(dots.iter().all(|&dot| i64::from(dot) == expected));
        }
    }
}
