//! Any text as a FEN, as a line of EPD, and as the operations of a sound position.
#![no_main]

use urok_fuzz::records_in;
use urok_movegen::{Position, Variant};

const POSITION: &str = "r3k2r/1P4p1/8/3pP3/8/2N2Q2/6p1/R3K2R w KQkq d6";

libfuzzer_sys::fuzz_target!(|text: &str| {
    for variant in [Variant::Standard, Variant::Chess960] {
        if let Ok(position) = Position::from_fen(text, variant) {
            assert_eq!(Position::from_fen(&position.to_x_fen(), Variant::Chess960).as_ref(), Ok(&position));
            position.legal_moves().iter().for_each(|&mv| assert!(position.play(mv).is_ok()));
        }
    }
    for line in [text.into(), format!("{POSITION} {text}")] {
        for record in records_in(line.as_bytes()) {
            record.epd().is_solved_by(record.start().legal_moves().first().copied(), Some(1));
            records_in(record.epd().to_line(record.start()).as_bytes());
        }
    }
});
