//! The arguments of `position`.

use urok_movegen::{Game, Position, Variant};

use super::words::{Words, number};

/// A start and moves, still as text. They get their meaning when the command runs, since `UCI_Chess960` affects it.
#[derive(Debug, PartialEq)]
pub(super) struct Placement {
    /// `None` is the standard start.
    fen: Option<String>,
    moves: Vec<String>,
}

impl Placement {
    /// As the protocol asks, unknown words are passed over. A faulty move is no unknown word: without it, the position
    /// would be another than the client's.
    pub(super) fn parse(mut words: Words) -> Result<Placement, String> {
        let is_start = |word: &&str| word.eq_ignore_ascii_case("startpos") || word.eq_ignore_ascii_case("fen");
        let start = words.find(is_start).ok_or("`position` is followed by `startpos` or `fen`")?;
        let fen = start.eq_ignore_ascii_case("fen").then(|| take_fen(&mut words));
        Ok(Placement { fen, moves: words.filter(|word| is_meant_as_move(word)).map(Into::into).collect() })
    }

    pub(super) fn to_game(&self, variant: Variant) -> Result<Game, String> {
        let start = self.fen.as_ref().map(|fen| Position::from_fen(fen, variant));
        let start = start.transpose().map_err(|cause| format!("bad position: {cause}"))?;
        let mut game = Game::new(start.unwrap_or_default());
        for (text, number) in self.moves.iter().zip(1..) {
            let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
            played.map_err(|cause| format!("move {number} of the list, `{text:.20}`, is illegal: {cause}"))?;
        }
        Ok(game)
    }
}

fn take_fen(words: &mut Words) -> String {
    const FIELDS_BEFORE_COUNTERS: usize = 4;
    if words.clone().any(|word| word.contains('/')) {
        while words.next_if(|word| !word.contains('/')).is_some() {}
    }
    let mut fields = Vec::new();
    while let Some(field) = words.next_if(|word| match fields.len() {
        ..FIELDS_BEFORE_COUNTERS => !word.eq_ignore_ascii_case("moves"),
        _ => number(word).is_some() || word == "-" || word.starts_with(|sign: char| sign.is_ascii_digit()),
    }) {
        fields.push(field.trim_end_matches(';'));
    }
    fields.join(" ")
}

/// Whether a word is castling, a null move, or has something like a square in it.
fn is_meant_as_move(word: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair[0].to_ascii_lowercase(), b'a'..=b'h') && pair[1].is_ascii_digit();
    let is_castling_or_null = word.len() > 1 && word.bytes().all(|byte| b"Oo0-+#".contains(&byte));
    is_castling_or_null || word.as_bytes().windows(2).any(is_square)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FEN: &str = "4k3/P7/8/8/8/8/8/4K2R w K -";

    fn game(text: &str) -> Result<Game, String> {
        Placement::parse(Words(text))?.to_game(Variant::Standard)
    }

    #[test]
    fn a_position_is_its_start_and_its_moves() {
        assert_eq!(game("startpos"), Ok(Game::default()));
        let end = game(&format!("fen {FEN} 3 9; moves O-O e8e7 a7a8q")).unwrap();
        assert_eq!(end.position().to_string(), "Q7/4k3/8/8/8/8/8/5RK1 b - - 0 10");
    }

    #[test]
    fn unknown_words_are_passed_over_anywhere() {
        let clean = game("startpos moves e2e4 e7e5").unwrap();
        assert_eq!(game("joho startpos joho moves 1. e2e4 joho e7e5 joho"), Ok(clean));
        for counters in ["", "3", "3 9"] {
            let clean = game(&format!("fen {FEN} {counters} moves a7a8q")).unwrap();
            assert_eq!(game(&format!("joho fen joho {FEN} {counters} joho moves joho a7a8q")), Ok(clean));
        }
    }

    #[test]
    fn a_faulty_move_is_no_unknown_word() {
        for text in ["e2e9", "e2", "E2-E5", "Nf3", "0000", "O-O"] {
            assert!(game(&format!("startpos moves {text}")).is_err_and(|cause| cause.contains(text)), "{text}");
        }
    }
}
