//! Each motif in a position that holds little else, and the truth of every claim in random games.

use urok_engine::{Engine, Limits};
use urok_eval::{Evaluation, material};
use urok_movegen::Game;
use urok_notation::Notation;
use urok_review::{Chance, Reason, Turn};
use urok_words::Language;

fn engine() -> Engine {
    let mut engine = Engine::new().unwrap();
    engine.set_hash(1).unwrap();
    engine.set_evaluation(Evaluation::Material);
    engine
}

/// What the side to move has.
fn motifs(fen: &str) -> Vec<String> {
    let chance = Chance::find(&Game::new(fen.parse().unwrap()), &mut engine(), &Limits::depth(10)).unwrap();
    let text = |motif: &urok_review::Motif| {
        format!("{}: {}", motif.kind().key(), motif.to_text(Language::English, Notation::San))
    };
    chance.motifs.iter().map(text).collect()
}

#[test]
fn each_motif_names_its_men() {
    for (fen, expected) in [
        ("6k1/5pp1/7p/3b4/8/7P/5PP1/3R2K1 w", "hanging_piece: Rxd5 takes the bishop on d5, which nothing defends"),
        (
            "2q3k1/5pp1/7p/3N4/8/7P/5PP1/6K1 w",
            "fork: Ne7+ forks the king on g8 and the queen on c8, and wins the queen (9)",
        ),
        ("4k3/pp6/3p4/4n3/8/8/PP3PPP/4R1K1 w", "pin: f4 attacks the knight on e5, which is pinned to the king on e8"),
        ("8/p7/8/1q2k3/8/8/P5P1/6KR w", "skewer: Rh5+ skewers the king on e5, and the queen on b5 behind it falls"),
        (
            "3q2k1/5ppp/8/8/8/3B4/5PPP/3RR1K1 w",
            "discovered_attack: Bxh7+ uncovers an attack by the rook on d1 on the queen on d8",
        ),
        (
            "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w",
            "back_rank_mate: Rxe8# mates on the back rank, where the king's own men shut it in",
        ),
        (
            "6rk/6pp/8/6N1/8/8/8/6K1 w",
            "smothered_mate: Nf7# is a smothered mate: the king's own men fill every square around it",
        ),
        ("6k1/5pp1/7p/p7/8/1P6/b1P3PP/2K5 w", "trapped_piece: After Kb2, the bishop on a2 has no safe square"),
        (
            "6k1/5pp1/5n1p/3b4/6N1/7P/5PP1/3R2K1 w",
            "removes_defender: Nxf6+ takes the knight on f6, the defender of the bishop on d5",
        ),
        (
            "3qkb2/3p1p2/8/8/4N3/8/8/4R1K1 w",
            "double_check: Nf6# is a double check, which only a move of the king can answer",
        ),
    ] {
        let found = motifs(fen);
        assert!(found.first().is_some_and(|first| first == expected), "{fen}: {found:?}");
    }
}

#[test]
fn a_pinned_piece_cannot_block_the_mate() {
    let found = motifs("6k1/5rpp/8/8/8/1B6/6PP/3R2K1 w");
    assert_eq!(found[1], "pin: Rd8# works because the rook on f7 is pinned to the king on g8");
}

#[test]
fn a_fork_that_wins_nothing_is_not_named() {
    assert_eq!(motifs("2r1r1k1/5pp1/7p/3N4/8/7P/5PP1/3R1RK1 w"), [] as [&str; 0]);
}

#[test]
fn in_random_games_every_claim_is_borne_out_by_its_line() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut engine = engine();
    let mut claims = 0;
    for _ in 0..4 {
        let mut game = Game::default();
        while let Some(&mv) = random.choice(&*game.position().legal_moves()).filter(|_| game.moves().len() < 70) {
            let judgement = Turn::new(&game, mv).unwrap().judge(&mut engine, &Limits::nodes(500));
            let mover = game.position().turn();
            let balance = |game: &Game| material(game.position(), mover) - material(game.position(), !mover);
            let before = balance(&game);
            game.play(mv).unwrap();
            let mut end = game.clone();
            judgement.refutation().iter().for_each(|&reply| end.play(reply).unwrap());
            match judgement.reason() {
                Some(Reason::AllowsMate(_)) => assert!(end.position().is_checkmate(), "{}", game.position()),
                Some(Reason::Loses(_)) => assert!(balance(&end) < before, "{}", game.position()),
                _ => continue,
            }
            claims += 1;
            for motif in judgement.motifs() {
                let after = motif.position().play(motif.key_move()).unwrap();
                let stands = |man: &urok_review::Man| {
                    [motif.position(), &after]
                        .iter()
                        .any(|position| position.piece_at(man.square).is_some_and(|piece| piece.role() == man.role))
                };
                assert!(motif.men().iter().all(stands), "{motif:?}");
            }
        }
    }
    assert!(claims > 30, "{claims}");
}
