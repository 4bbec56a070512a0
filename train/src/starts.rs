//! Where games of self-play begin. Level openings alone would never show the network a rare ending, or a side that
//! gives odds.

use urok_engine::internal::{is_level, random_opening};
use urok_engine::{Engine, Limits, Score};
use urok_eval::Evaluation;
use urok_eval::internal::Policy;
use urok_movegen::{Color, Game, Move, Piece, Position, Role, Setup, Square};

const LARGEST_OPENING_LEAD: i32 = 250;
const SOUND_PLIES: std::ops::RangeInclusive<u32> = 8..=13;
/// Flattens the policy's chances, or the same few openings would come again and again.
const TEMPERATURE: f32 = 1.4;
const CHESS960_ONE_IN: u32 = 8;
/// An ending with a larger lead is over before it teaches anything.
const LARGEST_ENDING_LEAD: i32 = 600;
const JUDGING_NODES: u64 = 200;
/// The men of an ending are drawn from these.
const ENDING_ROLES: [Role; 10] = {
    use Role::*;
    [Pawn, Pawn, Pawn, Knight, Knight, Bishop, Bishop, Rook, Rook, Queen]
};

/// A kind of start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// A few random moves that leave the game about level.
    Opening,
    /// A longer opening of plausible moves. Random ones mostly spoil the pawns, as sound play seldom does.
    SoundOpening,
    /// A start position that lacks some men.
    Odds,
    /// A few men on random squares.
    Ending,
}

impl Start {
    pub(crate) fn random(random: &mut fastrand::Rng) -> Start {
        match random.u32(..16) {
            0 => Start::Odds,
            1..=2 => Start::Ending,
            3..=7 => Start::Opening,
            _ => Start::SoundOpening,
        }
    }

    /// A position of this kind, in which the game goes on.
    pub(crate) fn position(self, engine: &mut Engine, random: &mut fastrand::Rng) -> Position {
        let chess960 = Position::chess960(random.u16(..960)).filter(|_| random.u32(..CHESS960_ONE_IN) == 0);
        let first = chess960.unwrap_or_default();
        let special = match self {
            Start::Opening => None,
            Start::SoundOpening => (0..100).find_map(|_| sound_opening(engine, &first, random)),
            Start::Odds => (0..100).find_map(|_| odds(&first, random)),
            Start::Ending => (0..1000).find_map(|_| ending(random).filter(|ending| is_in_doubt(engine, ending))),
        };
        special.unwrap_or_else(|| random_opening(engine, random, &first, LARGEST_OPENING_LEAD, JUDGING_NODES))
    }
}

/// Each move is a capture or an answer to a check that a glance finds best, or else a quiet move that the policy draws.
fn sound_opening(engine: &mut Engine, first: &Position, random: &mut fastrand::Rng) -> Option<Position> {
    let Evaluation::Learned(network) = engine.evaluation().clone() else { return None };
    let mut game = Game::new(first.clone());
    for _ in 0..random.u32(SOUND_PLIES) {
        let position = game.position();
        let best = engine.search(&game, &Limits::depth(1)).best_move()?;
        let is_forced = position.in_check() || position.captured(best).is_some();
        game.play(if is_forced { best } else { drawn_move(network.policy(), position, random)? }).ok()?;
    }
    is_level(engine, game.position(), LARGEST_OPENING_LEAD, JUDGING_NODES).then(|| game.position().clone())
}

/// A quiet move, drawn by the chances that the policy gives.
fn drawn_move(policy: &Policy, position: &Position, random: &mut fastrand::Rng) -> Option<Move> {
    // The highest logit after adding Gumbel noise is a draw from the softmax.
    let mut noise = || -TEMPERATURE * (-random.f32().ln()).ln();
    let noisy = policy.logits(position).into_iter().map(|(mv, logit)| (mv, logit + noise()));
    noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(mv, _)| mv)
}

fn odds(first: &Position, random: &mut fastrand::Rng) -> Option<Position> {
    let men = Vec::from_iter(first.occupied() & !first.by_role(Role::King));
    let mut setup = Setup::from(first);
    for _ in 0..random.u32(1..=3) {
        setup.board[random.choice(&men)?.index()] = None;
    }
    let mut position = Position::try_from(&setup).ok()?;
    for _ in 0..random.u32(..=4) {
        position = position.play(*random.choice(&*position.legal_moves())?).ok()?;
    }
    position.outcome().is_none().then_some(position)
}

fn ending(random: &mut fastrand::Rng) -> Option<Position> {
    let mut men = Vec::from(Color::ALL.map(|color| Piece::new(color, Role::King)));
    for _ in 0..random.choice([2, 2, 2, 3, 3, 4, 5, 6])? {
        men.push(Piece::new(random.choice(Color::ALL)?, random.choice(ENDING_ROLES)?));
    }
    let mut setup = Setup::default();
    setup.turn = random.choice(Color::ALL)?;
    for man in men {
        let square = Square::from_index(random.usize(..64));
        if setup.board[square.index()].replace(man).is_some() {
            return None;
        }
    }
    Position::try_from(&setup).ok().filter(|position| position.outcome().is_none())
}

/// Whether an ending is worth playing: its best move is no capture, and its score is neither zero nor clearly won.
fn is_in_doubt(engine: &mut Engine, position: &Position) -> bool {
    let report = engine.search(&Game::new(position.clone()), &Limits::nodes(JUDGING_NODES));
    let is_quiet = report.best_move().is_some_and(|mv| position.captured(mv).is_none());
    is_quiet && matches!(report.score(), Score::Centipawns(lead) if (1..=LARGEST_ENDING_LEAD).contains(&lead.abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_start_has_its_men_and_a_game_to_play() {
        let mut engine = Engine::new().unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        for (start, men) in
            [(Start::Opening, 26..=32), (Start::SoundOpening, 22..=32), (Start::Odds, 26..=31), (Start::Ending, 4..=8)]
        {
            for _ in 0..30 {
                let position = start.position(&mut engine, &mut random);
                assert!(men.contains(&position.occupied().count()) && position.outcome().is_none(), "{position}");
            }
        }
    }

    #[test]
    fn sound_openings_vary_and_develop_more_pieces_than_random_ones() {
        let mut engine = Engine::new().unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        let first = Position::default();
        let sound = Vec::from_iter((0..200).filter_map(|_| sound_opening(&mut engine, &first, &mut random)));
        let keys = std::collections::HashSet::<u64>::from_iter(sound.iter().map(Position::key));
        assert!(keys.len() > 150, "{}", keys.len());

        let minors = |position: &Position| position.by_role(Role::Knight) | position.by_role(Role::Bishop);
        let developed = |position: &Position| (minors(position) & !minors(&first)).count();
        let by_chance: u32 = (0..sound.len())
            .map(|_| developed(&random_opening(&mut engine, &mut random, &first, LARGEST_OPENING_LEAD, JUDGING_NODES)))
            .sum();
        assert!(sound.iter().map(developed).sum::<u32>() > by_chance * 3 / 2);
    }
}
