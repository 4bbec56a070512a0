//! cozy-chess's perft with bulk counting, for `bench.sh` to time beside Urok's: `cozy_perft DEPTH FEN`.

use cozy_chess::Board;

fn perft(board: &Board, depth: u8) -> u64 {
    let mut lines = 0;
    board.generate_moves(|moves| {
        if depth <= 1 {
            lines += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                lines += perft(&next, depth - 1);
            }
        }
        false
    });
    lines
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, depth, fen] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: cozy_perft DEPTH FEN".into());
    };
    let board: Board = fen.parse().map_err(|_| "bad FEN")?;
    println!("Nodes searched: {}", perft(&board, depth.parse()?));
    Ok(())
}
