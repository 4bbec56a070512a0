//! Games from a match runner's PGN, where each move's comment gives its score: `{+0.35/12 0.1s}`.

use urok_engine::Score;
use urok_eval::internal::Calibration;
use urok_notation::{GameResult, Ply, Record};

use crate::record::{ScoredGame, Winner};

/// Ways to lose that say nothing about the position.
const ACCIDENTS: [&str; 5] = ["time forfeit", "illegal move", "abandoned", "stalled connection", "unterminated"];

/// The game as a record, or why it is of no use. `calibration` is that of the network which reported the scores.
pub fn import(game: &Record, calibration: &Calibration) -> Result<ScoredGame, &'static str> {
    if game.tag("Termination").is_some_and(|how| ACCIDENTS.iter().any(|accident| accident.eq_ignore_ascii_case(how))) {
        return Err("was not played to its end");
    }
    let result = match game.result() {
        GameResult::Won(winner) => Winner::of(Some(winner)),
        GameResult::Drawn => Winner::Nobody,
        GameResult::Open => return Err("has no result"),
    };
    let scored = |ply: &Ply| {
        let score = ply.comments().iter().find_map(|comment| read_score(comment));
        Ok((ply.played().ok_or("has a null move")?, score.map(|score| ScoredGame::stored_score(score, calibration))))
    };
    let moves: Vec<_> = game.plies().iter().map(scored).collect::<Result<_, &str>>()?;
    if moves.iter().all(|(_, score)| score.is_none()) {
        return Err("has no scores");
    }
    Ok(ScoredGame { start: game.start().clone(), moves, result })
}

/// Reads a comment such as `+0.35/12` or `-M4/9`: the mover's score in pawns or as a mate, a slash, and the depth.
fn read_score(comment: &str) -> Option<Score> {
    let (score, _) = comment
        .trim_start()
        .split_once('/')
        .filter(|(_, depth)| depth.starts_with(|sign: char| sign.is_ascii_digit()))?;
    match score.split_once('M') {
        Some(("" | "+", _)) => Some(Score::Mate(1)),
        Some(("-", _)) => Some(Score::Mate(-1)),
        _ if !score.contains('.') => None,
        _ => score.parse::<f32>().ok().map(|pawns| Score::Centipawns((100.0 * pawns).round() as i32)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(pgn: &str) -> Result<Vec<Option<i16>>, &'static str> {
        let game = urok_notation::Reader::new(pgn.as_bytes(), Default::default()).next().unwrap().unwrap();
        let record = import(&game, &Calibration { pawn: 200.0, ..Calibration::default() })?;
        Ok(record.moves.into_iter().map(|(_, score)| score).collect())
    }

    #[test]
    fn scores_go_back_to_the_searchs_scale() {
        let found =
            scores("e4 {book} e5 {-0.35/12 0.1s} Nf3 {1/2 a pawn} Nc6 {-M4/9} Bb5 {+9e99.0/1} a6 {999999999.00/1} 1-0");
        assert_eq!(found.unwrap(), [None, Some(-70), None, Some(-32_000), None, Some(32_000)]);
    }

    #[test]
    fn a_game_without_scores_or_a_true_result_is_of_no_use() {
        assert_eq!(scores("1. e4 e5 1-0"), Err("has no scores"));
        assert_eq!(scores("1. e4 {0.10/3} *"), Err("has no result"));
        assert_eq!(scores("[Termination \"time forfeit\"]\n1. e4 {0.10/3} 1-0"), Err("was not played to its end"));
    }
}
