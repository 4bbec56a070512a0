//! The commands beyond the protocol, for people and for test frameworks.

use urok_eval::Evaluation;
use urok_movegen::{Bitboard, Color, Piece, Position, Rank, Setup, Square, Variant};

use super::opening_file::OpeningFile;
use super::output::Output;
use crate::openings::random_opening;
use crate::perft::lines_after;
use crate::{Control, Engine};

pub(super) const HELP: &str = "\
position startpos moves e2e4 e7e5   set a position; also: position fen FEN [moves ...]
go depth 12                         search; also: movetime MS, nodes N, mate N, infinite (then stop)
d                                   draw the board
eval                                the evaluation, in centipawns from White's side
flip                                swap the colours of the position
go perft N                          count the lines of N half-moves
bench                               measure the search's speed
uci                                 list the options; setoption name NAME value VALUE sets one
quit                                leave; `urok --help` lists the other commands";

const JUDGING_NODES: u64 = 2000;
const LARGEST_OPENING_LEAD: i32 = 150;

/// The same position with the colours swapped, and the board turned over.
pub(super) fn flipped(position: &Position) -> Result<Position, String> {
    let mirror = |square: Square| square.relative_to(Color::Black);
    let mut setup = Setup::from(position);
    setup.board = std::array::from_fn(|index| {
        position.piece_at(mirror(Square::from_index(index))).map(|man| Piece::new(!man.color(), man.role()))
    });
    setup.turn = !setup.turn;
    setup.castling_rooks = Bitboard(setup.castling_rooks.0.swap_bytes());
    setup.en_passant = setup.en_passant.map(mirror);
    Position::try_from(&setup).map_err(|cause| cause.to_string())
}

pub(super) fn diagram(position: &Position) -> String {
    let row = |rank: Rank| {
        let men = urok_movegen::File::ALL.map(|file| position.piece_at(Square::new(file, rank)));
        format!("{rank} {}\n", String::from_iter(men.into_iter().flat_map(|man| [' ', man.map_or('.', Piece::letter)])))
    };
    let rows = String::from_iter(Rank::ALL.into_iter().rev().map(row));
    format!("{rows}\n   a b c d e f g h\n\nFen: {position}\nKey: {:016X}", position.key())
}

pub(super) fn breakdown(evaluation: &Evaluation, position: &Position) -> String {
    let parts = evaluation.breakdown(position);
    format!("material {}\ncorrection {}\ntotal {}", parts.material, parts.correction, parts.total())
}

pub(super) fn perft(position: &Position, depth: u8, variant: Variant, control: &Control, output: &Output) {
    let mut total = u64::from(depth == 0);
    for &mv in position.legal_moves().iter().filter(|_| depth > 0) {
        let count = lines_after(position, mv, depth, control);
        if control.is_stopped() || output.is_closed() {
            return output.note("perft was stopped");
        }
        output.send(format_args!("{}: {count}", mv.to_uci(variant)));
        total += count;
    }
    output.send(format_args!("\nNodes searched: {total}"));
}

pub(super) fn bench(evaluation: &Evaluation, depth: u32, control: &Control, output: &Output) -> Result<(), String> {
    output.send(crate::bench::bench(evaluation.clone(), depth, control).map_err(|cause| cause.to_string())?);
    Ok(())
}

/// Openings for OpenBench: a few random moves from the start, or from the positions of an EPD file.
pub(super) fn generate_fens(
    engine: &mut Engine,
    count: u64,
    seed: u64,
    book: Option<&str>,
    control: &Control,
    output: &Output,
) -> Result<(), String> {
    let about_book = |cause| format!("{:.300}: {cause}", book.unwrap_or_default());
    let mut starts = book.map(OpeningFile::open).transpose().map_err(about_book)?;
    let mut random = fastrand::Rng::with_seed(seed).fork();
    engine.new_game();
    for _ in (0..count).take_while(|_| !control.is_stopped() && !output.is_closed()) {
        let start = starts.as_mut().map(|starts| starts.pick(&mut random)).transpose().map_err(about_book)?;
        let start = start.unwrap_or_default();
        let opening = random_opening(engine, &mut random, &start, LARGEST_OPENING_LEAD, JUDGING_NODES);
        output.note(&format!("genfens {opening}"));
    }
    Ok(())
}

/// A line for each parameter, as OpenBench's form takes it.
#[cfg(feature = "tune")]
pub(super) fn spsa_input() -> String {
    let line = |crate::params::Parameter { name, default, range, .. }: &crate::params::Parameter| {
        let step = (f64::from(range.end() - range.start()) / 20.0).max(0.5);
        format!("{name}, int, {default}, {}, {}, {step}, 0.002", range.start(), range.end())
    };
    Vec::from_iter(crate::params::ALL.iter().map(line)).join("\n")
}
