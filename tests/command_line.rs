//! The subcommands that measure and train.

use std::process::{Command, Output};

use urok_cpu::Tier;

fn urok(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_urok"));
    command.args(arguments);
    command
}

fn stdout(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn bench_gives_one_node_count_on_every_tier() {
    let nodes = |tier: &Tier| {
        assert!(stdout(urok(&["--version"]).env("UROK_CPU", tier.name())).contains(tier.name()));
        let line = stdout(urok(&["bench", "7"]).env("UROK_CPU", tier.name()));
        let [nodes, "nodes", _, "nps"] = Vec::from_iter(line.split_whitespace())[..] else { panic!("{line}") };
        nodes.parse::<u64>().unwrap()
    };
    let counts = Vec::from_iter(Tier::available().iter().map(nodes));
    assert!(counts.iter().all(|&count| count == counts[0] && count > 0));
    assert!(refusal(urok(&["bench"]).env("UROK_CPU", "z80")).contains("`z80`, but this CPU runs only: baseline"));
}

#[test]
fn perft_counts_alike_on_any_number_of_threads() {
    let fen = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -";
    for threads in ["1", "3"] {
        assert!(
            stdout(&mut urok(&["perft", "6", "--fen", fen, "--threads", threads]))
                .ends_with("Nodes searched: 11030083\n")
        );
    }
    assert!(refusal(&mut urok(&["perft", "1", "--fen", "8/8 w"])).contains("--fen: a FEN has 8 ranks"));
}

#[test]
fn genfens_gives_the_openings_of_its_seed() {
    let openings = |seed: u64| stdout(&mut urok(&[&format!("genfens 3 seed {seed} book None"), "quit"]));
    let fens = Vec::from_iter(
        openings(u64::MAX).lines().map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned()),
    );
    assert!(fens.len() == 3 && fens.iter().all(|fen| fen.parse::<urok_movegen::Position>().is_ok()));
    assert!(openings(1) == openings(1) && openings(1) != openings(2));
}

#[test]
fn the_loop_grows_a_network_that_plays_and_goes_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |arguments: &[&str]| stdout(urok(arguments).current_dir(&folder));
    for generation in ["000", "001"] {
        in_folder(&["train", "selfplay", &format!("{generation}.games"), "--nodes", "20", "--positions", "500"]);
        in_folder(&["train", "grow", ".", "--nodes", "20", "--minutes", "0"]);
        assert!(["nnue", "rejected"].iter().any(|kind| folder.path().join(generation).with_extension(kind).exists()));
    }
    assert!(in_folder(&["bench", "2", "--network", "latest.nnue"]).ends_with(" nps\n"));
    assert!(
        refusal(urok(&["train", "fit", "-o", "000.games", "001.games"]).current_dir(&folder))
            .contains("is not overwritten")
    );
}

#[test]
fn an_even_stride_is_a_usage_error() {
    let folder = tempfile::tempdir().unwrap();
    let output = urok(&["train", "selfplay", "a.games", "--stride", "2"]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("not an odd number"));
}

#[test]
fn completions_know_the_subcommands() {
    assert!(stdout(&mut urok(&["completions", "bash"])).contains("selfplay"));
}
