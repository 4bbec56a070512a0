//! Random games and random bytes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use urok_movegen::{Game, Position};
use urok_notation::*;

fn read(bytes: &[u8]) -> Vec<Result<Record, ReadError>> {
    Reader::new(bytes, ReadOptions::default()).collect()
}

fn play_randomly(start: Position, plies: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(start);
    while game.moves().len() < plies
        && let Some(&mv) = random.choice(&*game.position().legal_moves())
    {
        game.play(mv).unwrap();
    }
    game
}

fn record_of(game: &Game) -> Record {
    let mut record = Record::default();
    record.set_game(game);
    record
}

/// From the standard start, one of Chess960 or the middle of a game, with marks, comments and variations.
fn annotated_record(random: &mut fastrand::Rng) -> Record {
    let start = match random.u8(..3) {
        0 => Position::default(),
        1 => Position::chess960(random.u16(..960)).unwrap(),
        _ => play_randomly(Position::default(), random.usize(..200), random).position().clone(),
    };
    let mut record = record_of(&play_randomly(start, random.usize(1..250), random));
    let positions: Vec<Position> = record.positions().collect();
    for (ply, position) in record.plies_mut().iter_mut().zip(positions) {
        match random.u8(..20) {
            0 => ply.add_nag(Nag(random.u8(..20))),
            1 => ply.add_nag(Nag(random.u8(..))),
            2 => ply.add_comment(random.choice(["1. e4 (1-0)", "a ; b", "Белые: Крg1", "two\n\n% lines"]).unwrap()),
            3 => ply.add_variation(play_randomly(position, 4, random).moves()),
            _ => {}
        }
    }
    record
}

const FRAGMENTS: [&str; 52] = [
    "]",
    "**",
    "0-0",
    "0.",
    "N",
    "Sf3",
    ". ",
    "resigns",
    "1.",
    "2...",
    "1",
    "e4",
    "e5",
    "Nf3",
    "Кf3",
    "Jf6",
    "fg",
    "O-O",
    "--",
    "(",
    ")",
    "{",
    "}",
    ";",
    "\n",
    "\n\n",
    "\r",
    " ",
    " ",
    " ",
    "[",
    "[Event \"",
    "\"]",
    "\\",
    "[FEN \"",
    "4k3/8/8/8/8/8/8/4K3",
    " w - - ",
    "bm ",
    "Белые: ",
    "Черные: ",
    "Крe1",
    "Крe8",
    "пп. ",
    ",",
    "1-0",
    "*",
    "$",
    "!",
    "—",
    "%",
    "65536",
    "word",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn annotated_games_survive_pgn_and_every_notation_for_people(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let records = [annotated_record(&mut random), annotated_record(&mut random)];
        let for_people = Notation::ALL.iter().filter(|&&notation| notation != Notation::Uci);
        let texts = for_people.map(|&notation| records.each_ref().map(|record| record.to_text(notation)));
        for text in texts.chain([records.each_ref().map(Record::to_pgn)]).map(|texts| texts.join("\n")) {
            let read_back = read(text.as_bytes()).into_iter().map(|game| game.map(|record| record.to_pgn()).map_err(|error| error.to_string()));
            prop_assert_eq!(Vec::from_iter(read_back), records.each_ref().map(|record| Ok(record.to_pgn())), "{}", text);
        }
    }

    #[test]
    fn games_survive_uci_with_one_a_line(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let games = [(); 3].map(|()| play_randomly(Position::default(), random.usize(10..250), &mut random));
        let text: String = games.iter().map(|game| record_of(game).to_text(Notation::Uci)).collect();
        prop_assert_eq!(Vec::from_iter(read(text.as_bytes()).into_iter().map(|game| game.unwrap().game())), games);
    }

    #[test]
    fn every_legal_move_reads_back_in_every_notation(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for position in annotated_record(&mut random).positions().step_by(25) {
            for (&notation, &mv) in Notation::ALL.iter().cycle().zip(position.legal_moves().iter()) {
                prop_assert_eq!(notation.read_move(&position, &notation.spell(&position, mv)), Ok(mv));
            }
        }
    }

    #[test]
    fn any_bytes_give_records_or_errors(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut damaged = annotated_record(&mut random).to_text(*random.choice(Notation::ALL).unwrap()).into_bytes();
        for _ in 0..3 {
            *random.choice(&mut damaged).unwrap() = random.u8(..);
        }
        let noise = (0..random.usize(..300)).map(|_| random.u8(..)).collect();
        let jumbles = (0..100).map(|length| (0..length).flat_map(|_| random.choice(FRAGMENTS).unwrap().bytes()).collect());
        for bytes in [damaged, noise].into_iter().chain(jumbles) {
            let games = read(&bytes);
            prop_assert!(!games.is_empty());
            Notation::San.read_move(&Position::default(), &String::from_utf8_lossy(&bytes)).ok();
            // Whatever was understood makes PGN with the same moves.
            for record in games.into_iter().filter_map(|game| game.map_or_else(ReadError::into_readable_part, Some)) {
                let again = read(record.to_pgn().as_bytes()).into_iter().map(|game| game.ok().map(|again| again.game()));
                prop_assert_eq!(Vec::from_iter(again), [Some(record.game())], "{}", record.to_pgn());
            }
        }
    }
}
