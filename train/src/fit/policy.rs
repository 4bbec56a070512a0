//! Fits the policy to the quiet moves that the search chose, by stochastic gradient descent on their cross-entropy.

use urok_cpu::{Block, Cpu, HIDDEN_ONE, Tier, with_cpu};
use urok_eval::internal::{
    LOGIT_ONE, MAX_HIDDEN_WEIGHT, MAX_MOTIVE_WEIGHT, MAX_PLACE_WEIGHT, PLACE_ONE, Policy, Post, Scene,
};
use urok_movegen::{Move, Position};

use super::corpus::{Corpus, Window};
use super::lanes::Lanes;
use crate::error::TrainError;

/// The policy is small, and gains little from more. So many take about half a minute, and need no checkpoint.
const MOST_SAMPLES: usize = 16_000_000;
/// The learning rates at the start, from which they fall to zero in a straight line.
const INPUT_RATE: f32 = 0.003;
const PLACE_RATE: f32 = 0.04;
const MOTIVE_RATE: f32 = 0.02;

/// Goes on from the policy `from`, in one pass over the games.
pub(super) fn fitted(from: &Policy, corpus: &Corpus, seed: u64) -> Result<Box<Policy>, TrainError> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut learner = Learner::new(from, &mut random);
    let total = corpus.training_samples.min(MOST_SAMPLES);
    let mut left = total;
    for number in 0..corpus.windows() {
        let window = corpus.window(number, seed)?;
        let mut samples = Vec::from_iter(window.iter().flatten());
        random.shuffle(&mut samples);
        for sample in samples.into_iter().take(left) {
            if let Some(position) = sample.position() {
                let share_of_rate = left as f32 / total as f32;
                with_cpu!(Tier::current(), |cpu| learner.learn(cpu, &position, sample.played, share_of_rate));
            }
            left -= 1;
        }
        if left == 0 {
            break;
        }
    }
    Ok(learner.quantise())
}

/// The mean cross-entropy of the moves played. `None` if there are none.
pub(super) fn mean_loss(policy: &Policy, window: &Window) -> Option<f64> {
    let losses = window.iter().flatten().filter_map(|sample| loss(policy, &sample.position()?, sample.played));
    let (count, sum) = losses.fold((0, 0.0), |(count, sum), loss| (count + 1, sum + loss));
    (count > 0).then(|| sum / f64::from(count))
}

fn loss(policy: &Policy, position: &Position, played: Move) -> Option<f64> {
    let logits = policy.logits(position);
    let &(_, logit_of_played) = logits.iter().find(|&&(mv, _)| mv == played)?;
    let total_odds: f64 = logits.iter().map(|&(_, logit)| f64::from(logit).exp()).sum();
    Some(total_odds.ln() - f64::from(logit_of_played))
}

/// A quiet move of the position in hand.
struct Choice {
    posts: [Post; 2],
    logit: f32,
}

/// The policy in floats.
struct Learner {
    inputs: Vec<Lanes>,
    places: Vec<Lanes>,
    motives: Vec<f32>,
}

impl Learner {
    /// A blank policy gets random input weights, without which its neurons would have no gradient.
    fn new(from: &Policy, random: &mut fastrand::Rng) -> Learner {
        let floats = |rows: &[Block], one: i16| {
            Vec::from_iter(rows.iter().map(|row| Lanes(row.0.map(|weight| f32::from(weight) / f32::from(one)))))
        };
        let mut inputs = floats(&from.inputs, HIDDEN_ONE);
        if inputs.iter().all(|&row| row == Lanes::ZERO) {
            inputs.fill_with(|| Lanes(std::array::from_fn(|_| 0.01 + (random.f32() - 0.5) * 0.15)));
        }
        let motives = from.motives.iter().map(|&weight| f32::from(weight) / f32::from(LOGIT_ONE)).collect();
        Learner { inputs, places: floats(&from.places, PLACE_ONE), motives }
    }

    #[inline(always)]
    fn learn(&mut self, cpu: impl Cpu, position: &Position, played: Move, share_of_rate: f32) {
        let scene = Scene::of(position);
        let mut hidden = Lanes::ZERO;
        scene.for_each_input(
            #[inline(always)]
            |input| hidden += self.inputs[input],
        );
        let activated = hidden.map(|sum| sum.clamp(0.0, 1.0).powi(2));
        let moves = Policy::candidates(position);
        let mut choices = Vec::with_capacity(moves.len());
        scene.for_each_pair_of_posts(
            cpu,
            &moves,
            #[inline(always)]
            |posts| choices.push(Choice { posts, logit: self.logit(activated, posts) }),
        );

        let mut pull = Lanes::ZERO;
        for ((choice, chance), mv) in choices.iter().zip(softmax(&choices)).zip(moves) {
            let step = (f32::from(mv == played) - chance) * share_of_rate;
            for Post { place, motives } in choice.posts {
                pull += self.places[place] * step;
                self.places[place] += activated * (step * PLACE_RATE);
                for motive in motives {
                    self.motives[motive] += step * MOTIVE_RATE;
                }
            }
        }
        let slope = hidden.map(|sum| if 0.0 < sum && sum < 1.0 { 2.0 * sum } else { 0.0 });
        scene.for_each_input(
            #[inline(always)]
            |input| self.inputs[input] += pull * slope * INPUT_RATE,
        );
    }

    #[inline(always)]
    fn logit(&self, activated: Lanes, [from, to]: [Post; 2]) -> f32 {
        let mut sums = [0.0; 8];
        (activated * (self.places[from.place] + self.places[to.place])).add_to(&mut sums);
        let motives = |post: Post| self.motives[post.motives[0]] + self.motives[post.motives[1]];
        sums.iter().sum::<f32>() + motives(from) + motives(to)
    }

    fn quantise(&self) -> Box<Policy> {
        let round = |weight: f32, one: i16, limit: i16| ((weight * f32::from(one)).round() as i16).clamp(-limit, limit);
        let mut policy = Policy::blank();
        for (row, floats) in policy.inputs.iter_mut().zip(&self.inputs) {
            row.0 = floats.0.map(|weight| round(weight, HIDDEN_ONE, MAX_HIDDEN_WEIGHT));
        }
        for (row, floats) in policy.places.iter_mut().zip(&self.places) {
            row.0 = floats.0.map(|weight| round(weight, PLACE_ONE, MAX_PLACE_WEIGHT));
        }
        for (weight, &float) in policy.motives.iter_mut().zip(&self.motives) {
            *weight = round(float, LOGIT_ONE, MAX_MOTIVE_WEIGHT);
        }
        policy
    }
}

/// The chance of each choice.
fn softmax(choices: &[Choice]) -> impl Iterator<Item = f32> {
    let highest = choices.iter().map(|choice| choice.logit).fold(f32::MIN, f32::max);
    let odds = Vec::from_iter(choices.iter().map(|choice| (choice.logit - highest).exp()));
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(move |odds| odds / total)
}

#[cfg(test)]
mod tests {
    use urok_movegen::Role;

    use super::*;

    /// Positions of random games in which a knight can move, each with the knight's move to the highest square.
    fn lessons(random: &mut fastrand::Rng) -> Vec<(Position, Move)> {
        let mut lessons = Vec::new();
        for _ in 0..100 {
            let next = |position: &Position| position.play(*random.choice(&*position.legal_moves())?).ok();
            for position in std::iter::successors(Some(Position::default()), next).take(40) {
                let knights = position.by_role(Role::Knight);
                let jumps = Policy::candidates(&position).into_iter().filter(|mv| knights.contains(mv.from()));
                let furthest = jumps.max_by_key(|mv| mv.to().relative_to(position.turn()).index());
                lessons.extend(furthest.map(|mv| (position, mv)));
            }
        }
        lessons
    }

    #[test]
    fn a_habit_is_learned_and_holds_in_new_positions_and_a_warm_start_keeps_it() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut learner = Learner::new(&Policy::blank(), &mut random);
        for (position, mv) in lessons(&mut random) {
            with_cpu!(Tier::current(), |cpu| learner.learn(cpu, &position, mv, 1.0));
        }
        let policy = learner.quantise();
        let unseen = lessons(&mut random);
        let total =
            |policy: &Policy| unseen.iter().map(|(position, mv)| loss(policy, position, *mv).unwrap()).sum::<f64>();
        assert!(total(&policy) < total(&Policy::blank()) / 3.0);
        assert!(Learner::new(&policy, &mut random).quantise() == policy);
    }
}
