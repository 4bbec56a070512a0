//! The policy: a small network that tells, before any search, which quiet moves are likely to be best.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use urok_cpu::{Block, Cpu, HIDDEN_ONE, Tier, with_cpu};
use urok_movegen::internal::MAX_MOVES;
use urok_movegen::{Move, Position, Stage};

use crate::features::{POLICY_INPUTS, POLICY_MOTIVES, POLICY_PLACES, Post, Scene};
use crate::network::MAX_OUTPUT_WEIGHT;

/// The quantised value of 1.0 in a logit. A move whose logit is 1.0 higher is e times as likely to be best.
pub const LOGIT_ONE: i16 = 256;
/// The quantised value of 1.0 in the weights of the places.
pub const PLACE_ONE: i16 = 32;
/// The largest weight of a place. Two of them add up to one that a dot product can take.
pub const MAX_PLACE_WEIGHT: i16 = MAX_OUTPUT_WEIGHT / 2;
/// The largest weight of a motive.
pub const MAX_MOTIVE_WEIGHT: i16 = 8 * LOGIT_ONE;
/// Less likely moves are all alike.
const LEAST_LOGIT: i16 = -16 * LOGIT_ONE;
/// From the units of a dot product to those of a logit, within one percent. A division would take much longer.
const DOT_SHIFT: u32 = ((HIDDEN_ONE as u32 + 1).pow(2) * PLACE_ONE as u32 / LOGIT_ONE as u32).ilog2();

/// A move's logit is the sum of those of two posts: the one that it leaves, and the one that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Policy {
    /// The rows of the men on the board add up to the hidden layer.
    pub inputs: [Block; POLICY_INPUTS],
    /// The weights of the hidden layer in the logit of each place.
    pub places: [Block; POLICY_PLACES],
    /// What each motive adds to a logit.
    pub motives: [i16; POLICY_MOTIVES],
}

impl Policy {
    /// One that finds all moves alike.
    pub fn blank() -> Box<Policy> {
        bytemuck::zeroed_box()
    }

    /// All its weights, in the order of its fields.
    pub(crate) fn weights(&self) -> &[i16] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    pub(crate) fn weights_mut(&mut self) -> &mut [i16] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    /// The moves that a policy chooses among: the quiet ones.
    pub fn candidates(position: &Position) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        position.for_each_move(Stage::Quiet, |mv| moves.push(mv));
        moves
    }

    /// The position's quiet moves, each with its logit in natural units. The search calls [`Policy::judge`], which
    /// allocates nothing.
    pub fn logits(&self, position: &Position) -> Vec<(Move, f32)> {
        let moves = Policy::candidates(position);
        let mut logits = vec![0; moves.len()];
        with_cpu!(Tier::current(), |cpu| self.judge(cpu, position, &moves, &mut logits));
        moves.into_iter().zip(logits).map(|(mv, logit)| (mv, f32::from(logit) / f32::from(LOGIT_ONE))).collect()
    }

    /// Gives each of the position's quiet moves its logit, counted from that of the likeliest. So none is above zero.
    #[inline(always)]
    pub fn judge(&self, cpu: impl Cpu, position: &Position, moves: &[Move], logits: &mut [i16]) {
        let scene = Scene::of(position);
        let mut hidden = Block::ZERO;
        scene.for_each_input(
            #[inline(always)]
            |input| hidden = hidden + self.inputs[input],
        );
        // The posts are all found first, so that the sums, which take long, do not wait behind unpredictable branches.
        let mut posts = ArrayVec::<_, MAX_MOVES>::new();
        scene.for_each_pair_of_posts(
            cpu,
            moves,
            #[inline(always)]
            |pair| posts.push(pair),
        );
        let mut highest = i16::MIN;
        for (logit, pair) in logits.iter_mut().zip(&posts) {
            *logit = self.logit(cpu, hidden, pair);
            highest = highest.max(*logit);
        }
        for logit in &mut logits[..moves.len()] {
            *logit = logit.saturating_sub(highest).max(LEAST_LOGIT);
        }
    }

    #[inline(always)]
    fn logit(&self, cpu: impl Cpu, hidden: Block, [from, to]: &[Post; 2]) -> i16 {
        let weights = self.places[from.place] + self.places[to.place];
        let motives = |post: &Post| i32::from(self.motives[post.motives[0]]) + i32::from(self.motives[post.motives[1]]);
        let logit = (cpu.activated_dot(&[hidden], &[weights]) >> DOT_SHIFT) + motives(from) + motives(to);
        logit.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}
