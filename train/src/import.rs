//! Games from a match runner's PGN, where each move's comment gives its score: `{+0.35/12 0.1s}`.

use urok_engine::Score;
use urok_eval::internal::Calibration;
use urok_movegen::{Color, Outcome};
use urok_notation::{GameResult, Ply, Record};

use crate::record::{ScoredGame, Winner};

/// Ways to end that say nothing about the position, as runners word them in the tag `Termination` or the last comment.
const ACCIDENTS: [&str; 8] =
    ["time forfeit", "on time", "timeout", "illegal move", "abandoned", "stall", "disconnect", "unterminated"];
/// No usual adjudication calls a game won with a smaller lead, in centipawns.
const WINNING_LEAD: i32 = 300;

/// The game as a record, or why it is of no use. `calibration` is that of the network which reported the scores.
pub fn import(game: &Record, calibration: &Calibration) -> Result<ScoredGame, &'static str> {
    if names_an_accident(game) {
        return Err("was not played to its end");
    }
    let winner = match game.result() {
        GameResult::Won(winner) => Some(winner),
        GameResult::Drawn => None,
        GameResult::Open => return Err("has no result"),
    };
    let scored = |ply: &Ply| {
        let score = score_of(ply).map(|score| ScoredGame::stored_score(score, calibration));
        Ok((ply.played().ok_or("has a null move")?, score))
    };
    let moves: Vec<_> = game.plies().iter().map(scored).collect::<Result<_, &str>>()?;
    if moves.iter().all(|(_, score)| score.is_none()) {
        return Err("has no scores");
    }
    // OpenBench strips the tag and the last comment, so only the game itself can show a loss on time.
    if game.tag("Termination").is_none() && !bears_out(game, winner) {
        return Err("has a result that neither its last position nor its scores bear out");
    }
    Ok(ScoredGame { start: game.start().clone(), moves, result: Winner::of(winner) })
}

fn names_an_accident(game: &Record) -> bool {
    let last_comments = game.plies().last().into_iter().flat_map(Ply::comments).map(String::as_str);
    let mut accounts = game.tag("Termination").into_iter().chain(last_comments).map(str::to_lowercase);
    accounts.any(|account| ACCIDENTS.iter().any(|accident| account.contains(accident)))
}

/// Whether the rules give this result, or the last scores of both sides agree with it.
fn bears_out(record: &Record, winner: Option<Color>) -> bool {
    let game = record.game();
    if let Some(by_the_rules) = game.outcome().map(Outcome::winner) {
        return by_the_rules == winner;
    }
    let end = game.position();
    // Each side's last score, as a lead of the side that moved last.
    let last_moves = record.plies().iter().rev().zip([1, -1]);
    let leads = Vec::from_iter(last_moves.filter_map(|(ply, sign)| Some(sign * lead_of(score_of(ply)?))));
    let is_winning = |sign: i32| !leads.is_empty() && leads.iter().all(|lead| sign * lead >= WINNING_LEAD);
    match winner {
        Some(winner) => is_winning(if winner == end.turn() { -1 } else { 1 }),
        // Running out of time draws against a side that cannot mate. Other draws are adjudicated, perhaps by tables.
        None => !(is_winning(-1) && end.by_color(!end.turn()).count() <= 2),
    }
}

fn lead_of(score: Score) -> i32 {
    match score {
        Score::Centipawns(lead) => lead.clamp(-WINNING_LEAD, WINNING_LEAD),
        Score::Mate(moves) => moves.signum() * WINNING_LEAD,
    }
}

fn score_of(ply: &Ply) -> Option<Score> {
    ply.comments().iter().find_map(|comment| read_score(comment))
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
            scores("e4 {book} e5 {-0.35/12 0.1s} Nf3 {1/2 a pawn} Nc6 {-M4/9} Bb5 {+9e99.0/1} a6 {999999999.00/1} 0-1");
        assert_eq!(found.unwrap(), [None, Some(-70), None, Some(-32_000), None, Some(32_000)]);
    }

    #[test]
    fn a_game_without_scores_or_a_true_result_is_of_no_use() {
        assert_eq!(scores("1. e4 e5 1-0"), Err("has no scores"));
        assert_eq!(scores("1. e4 {0.10/3} *"), Err("has no result"));
        assert_eq!(scores("[Termination \"time forfeit\"]\n1. e4 {0.10/3} 1-0"), Err("was not played to its end"));
        assert_eq!(scores("1. e4 {9.00/3, Black loses on time} 1-0"), Err("was not played to its end"));
    }

    #[test]
    fn without_its_termination_a_result_must_follow_from_the_game() {
        let queen_up = "[FEN \"4k3/8/8/8/8/8/8/Q3K3 w\"] Qa2 {+9.00/9} Kd8 {-9.00/9}";
        let games = [
            ("e4 {+0.30/9} e5 {-0.30/9}", [false, true, false]),
            ("e4 {+4.30/9} e5 {-4.30/9}", [true, true, false]),
            ("e4 {-4.30/9} e5 {+M5/9} d4 {-M4/9}", [false, true, true]),
            ("e4 {+4.30/9} e5 {-0.30/9}", [false, true, false]),
            ("e4 {+4.30/9} e5 {unknown}", [true, true, false]),
            ("f3 {0.00/1} e5 {0.00/1} g4 {0.00/1} Qh4# {0.00/1}", [false, false, true]),
            (queen_up, [true, false, false]),
            ("[Termination \"adjudication\"] e4 {+0.30/9}", [true; 3]),
        ];
        for (moves, kept) in games {
            assert_eq!(["1-0", "1/2-1/2", "0-1"].map(|end| scores(&format!("{moves} {end}")).is_ok()), kept, "{moves}");
        }
    }
}
