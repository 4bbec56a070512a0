//! Records, self-play and fitting, through their files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use urok_eval::internal::Shape;
use urok_eval::{Evaluation, Network};
use urok_movegen::{Game, Position};
use urok_train::internal::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The sound games, and how many stretches were skipped.
fn read(path: &Path) -> Result<(Vec<ScoredGame>, usize), TrainError> {
    let skips = Mutex::new(0);
    let listener = |_: Progress| *skips.lock().unwrap() += 1;
    let mut reader = RecordReader::open(path, &listener)?;
    let mut games = Vec::new();
    while let Some((record, _)) = reader.next_game()? {
        games.push(record);
    }
    Ok((games, *skips.lock().unwrap()))
}

fn random_record(random: &mut fastrand::Rng) -> ScoredGame {
    let mut positions = vec![Position::chess960(random.u16(..960)).unwrap()];
    let mut moves = Vec::new();
    while let Some(&mv) = random.choice(&*positions[moves.len()].legal_moves()).filter(|_| moves.len() < 60) {
        positions.push(positions[moves.len()].play(mv).unwrap());
        moves.push((mv, (random.u8(..9) > 0).then(|| random.i16(-32_000..=32_000))));
    }
    let skipped = random.usize(..moves.len());
    let result = [Winner::White, Winner::Nobody, Winner::Black][random.usize(..3)];
    ScoredGame { start: positions[skipped].clone(), moves: moves.split_off(skipped), result }
}

fn write_random_games(path: &Path, count: usize) -> Vec<ScoredGame> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut writer = RecordWriter::open(path, &|_| {}).unwrap();
    (0..count).map(|_| random_record(&mut random)).inspect(|record| writer.append(record).unwrap()).collect()
}

fn fit_of_the_fixture(output: &Path) -> Fit {
    Fit {
        targets: Targets { result_weight: 0.25, td_lambda: 0.5 },
        epochs: 3,
        learning_rate: Some(0.01),
        weight_decay: Some(0.5),
        ..Fit::new(vec![fixture("format-1.games")], output.into(), Shape::new(32, 1, 1).unwrap(), None)
    }
}

/// The number and the loss of each epoch that was run.
fn epochs(fit: &Fit, mut on_third: impl FnMut() + Send) -> Result<Vec<(u32, f64)>, TrainError> {
    let seen = Mutex::new((Vec::new(), &mut on_third));
    fit.run(&|progress| {
        if let Progress::Epoch { number, training_loss, .. } = progress {
            let mut seen = seen.lock().unwrap();
            seen.0.push((number, training_loss));
            (number == 3).then(&mut seen.1);
        }
    })?;
    Ok(seen.into_inner().unwrap().0)
}

#[test]
fn games_survive_a_round_trip_and_joining_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.games");
    let games = write_random_games(&path, 200);
    fs::write(&path, fs::read(&path).unwrap().repeat(2)).unwrap();
    assert_eq!(read(&path).unwrap(), ([games.clone(), games].concat(), 0));
}

#[test]
fn a_kill_loses_only_the_torn_game_and_the_file_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.games");
    let games = write_random_games(&path, 3);
    let whole = fs::read(&path).unwrap();
    for lost in 1..41 + 4 * games[2].moves.len() {
        fs::write(&path, &whole[..whole.len() - lost]).unwrap();
        RecordWriter::open(&path, &|_| {}).unwrap().append(&games[2]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn a_damaged_byte_costs_one_game_and_a_foreign_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let path = folder.path().join("a.games");
    let games = write_random_games(&path, 10);
    let whole = fs::read(&path).unwrap();
    for _ in 0..std::env::var("UROK_FUZZ_FILES").map_or(500, |count| count.parse().unwrap()) {
        let mut bytes = whole.clone();
        bytes[random.usize(12..whole.len())] ^= random.u8(1..);
        fs::write(&path, bytes).unwrap();
        let (left, _) = read(&path).unwrap();
        assert!(left.len() == 9 && left.iter().all(|game| games.contains(game)));
    }
    fs::write(&path, "1. e4 e5").unwrap();
    assert!(RecordWriter::open(&path, &|_| {}).err().unwrap().to_string().ends_with("it is not a Urok file of games"));
    assert_eq!(fs::read(&path).unwrap(), b"1. e4 e5");
}

#[test]
fn two_writers_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let _first = RecordWriter::open(&folder.path().join("a.games"), &|_| {}).unwrap();
    assert!(matches!(RecordWriter::open(&folder.path().join("a.games"), &|_| {}), Err(TrainError::Busy(_))));
}

fn quick_self_play(positions: u64) -> SelfPlay {
    SelfPlay {
        evaluation: Evaluation::default(),
        nodes: 30,
        stride: 1,
        positions,
        deadline: None,
        seed: 7,
        threads: 1,
        only_endings: false,
    }
}

/// All the games of the file, once it holds that many positions.
fn play_into(path: &Path, positions: u64) -> Vec<ScoredGame> {
    quick_self_play(positions).run(path, &|_| {}).unwrap();
    read(path).unwrap().0
}

#[test]
fn a_seed_decides_the_games_and_appending_plays_new_ones() {
    let folder = tempfile::tempdir().unwrap();
    let play = |name: &str, positions| play_into(&folder.path().join(name), positions);
    let first = play("a", 1);
    assert_eq!(first, play("b", 1));
    let more = play("a", 600);
    assert!(more[0] == first[0] && more[1..].iter().all(|game| game.start != first[0].start) && more.len() > 1);
}

#[test]
fn no_game_begins_where_another_of_its_file_did() {
    let folder = tempfile::tempdir().unwrap();
    let [free, taken] = ["a", "b"].map(|name| folder.path().join(name));
    let drawn = play_into(&free, 1).remove(0);
    // A game without moves leaves the seed as it is, so the same start is drawn first.
    let unplayed = ScoredGame { moves: Vec::new(), ..drawn.clone() };
    RecordWriter::open(&taken, &|_| {}).unwrap().append(&unplayed).unwrap();
    assert_ne!(play_into(&taken, 1)[1].start, drawn.start);
}

#[test]
fn a_stride_plays_on_along_each_line_and_scores_only_the_searched_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.games");
    let (census, _) = SelfPlay { nodes: 100, stride: 3, ..quick_self_play(3000) }.run(&path, &|_| {}).unwrap();
    let mut scored = 0;
    for record in read(&path).unwrap().0 {
        let mut game = Game::new(record.start);
        for &(mv, _) in &record.moves {
            assert_eq!(game.outcome(), None);
            game.play(mv).unwrap();
        }
        assert!(record.moves[0].1.is_some());
        assert!(record.moves.windows(3).all(|moves| moves.iter().any(|(_, score)| score.is_some())));
        scored += record.moves.iter().filter(|(_, score)| score.is_some()).count() as u64;
    }
    assert!(scored < census.positions / 2, "{scored} of {}", census.positions);
}

#[test]
fn a_fit_learns_and_a_resumed_one_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let [output, checkpoint, copy] = ["a.nnue", "a.nnue.checkpoint", "copy"].map(|name| folder.path().join(name));
    let fit = fit_of_the_fixture(&output);
    let all = epochs(&fit, || assert!(fs::copy(&checkpoint, &copy).unwrap() > 0)).unwrap();
    assert!(all[2].1 < all[0].1 && !checkpoint.exists());
    let network = fs::read(&output).unwrap();
    fs::rename(&copy, &checkpoint).unwrap();
    assert!(matches!(epochs(&Fit { epochs: 4, ..fit.clone() }, || {}), Err(TrainError::OtherRun(_))));
    assert_eq!(epochs(&fit, || {}).unwrap(), all[2..]);
    assert_eq!(fs::read(&output).unwrap(), network);
}

#[test]
fn games_of_format_1_still_open_whole() {
    let (games, skips) = read(&fixture("format-1.games")).unwrap();
    assert_eq!((games.len(), games.iter().map(|game| game.moves.len()).sum::<usize>(), skips), (12, 1586, 0));
}

#[test]
fn checkpoints_of_every_format_still_resume() {
    for (name, epochs_left) in
        [("format-1.checkpoint", &[2, 3][..]), ("format-2.checkpoint", &[3]), ("format-3.checkpoint", &[3])]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(fixture(name), folder.path().join("a.nnue.checkpoint")).unwrap();
        let run = epochs(&fit_of_the_fixture(&folder.path().join("a.nnue")), || {}).unwrap();
        assert_eq!(Vec::from_iter(run.iter().map(|&(number, _)| number)), epochs_left);
    }
}

#[test]
fn a_fit_of_the_shipped_shape_resumes_to_the_same_network() {
    let folder = tempfile::tempdir().unwrap();
    let [output, checkpoint, copy] = ["a.nnue", "a.nnue.checkpoint", "copy"].map(|name| folder.path().join(name));
    let shipped = Network::embedded();
    let fit = Fit { shape: *shipped.shape(), from: Some(shipped), ..fit_of_the_fixture(&output) };
    epochs(&fit, || assert!(fs::copy(&checkpoint, &copy).unwrap() > 0)).unwrap();
    let network = fs::read(&output).unwrap();
    fs::rename(&copy, &checkpoint).unwrap();
    assert_eq!(epochs(&fit, || {}).unwrap().len(), 1);
    assert!(fs::read(&output).unwrap() == network);
}

#[test]
fn a_fit_ends_its_kept_share_of_the_way_back_to_the_old_network() {
    let folder = tempfile::tempdir().unwrap();
    let old = Network::embedded();
    let fit = Fit { shape: *old.shape(), from: Some(old.clone()), ..fit_of_the_fixture(&folder.path().join("a.nnue")) };
    let [new, blended] = [0.0, 0.75].map(|kept_share| {
        Fit { kept_share, epochs: 1, learning_rate: Some(0.5), ..fit.clone() }.run(&|_| {}).unwrap().weights().hidden
    });
    let changes = Vec::from_iter(
        old.weights().hidden.iter().zip(new).zip(blended).map(|((old, new), blended)| (new - old, blended - old)),
    );
    assert!(changes.iter().any(|(whole, _)| whole.abs() > 4));
    assert!(changes.iter().all(|(whole, part)| (whole - 4 * part).abs() <= 2));
}

#[test]
fn on_the_way_back_a_new_neuron_keeps_its_inputs_and_only_its_output_fades() {
    let folder = tempfile::tempdir().unwrap();
    let narrow = Fit { shape: Shape::new(32, 1, 1).unwrap(), ..fit_of_the_fixture(&folder.path().join("a.nnue")) };
    let from = Some(Arc::new(narrow.run(&|_| {}).unwrap()));
    let wide = Fit { shape: Shape::new(64, 1, 1).unwrap(), from, learning_rate: Some(0.5), ..narrow };
    let [fitted, blended] =
        [0.0, 0.75].map(|kept_share| Fit { kept_share, ..wide.clone() }.run(&|_| {}).unwrap().weights());
    let of_new_neurons = |rows: &[i16]| Vec::from_iter(rows.chunks(64).flat_map(|row| &row[32..]).copied());
    assert!(of_new_neurons(&fitted.hidden) == of_new_neurons(&blended.hidden));
    let outputs = Vec::from_iter(of_new_neurons(&fitted.output).into_iter().zip(of_new_neurons(&blended.output)));
    assert!(outputs.iter().any(|(whole, _)| whole.abs() > 4));
    assert!(outputs.iter().all(|(whole, part)| (whole - 4 * part).abs() <= 2));
}

#[test]
fn a_fit_that_goes_all_the_way_back_reports_the_loss_that_it_started_with() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("random.games");
    write_random_games(&games, 200);
    let old = Network::embedded();
    let plain = Fit::new(vec![games], folder.path().join("a.nnue"), *old.shape(), Some(old));
    let losses = Mutex::new(Vec::new());
    let listener = |progress: Progress| match progress {
        Progress::WarmStart { validation_loss }
        | Progress::Epoch { validation_loss, .. }
        | Progress::Blended { validation_loss } => losses.lock().unwrap().push(validation_loss.unwrap()),
        _ => {}
    };
    Fit { kept_share: 1.0, epochs: 1, learning_rate: Some(0.5), ..plain }.run(&listener).unwrap();
    let [before, fitted, blended] = losses.into_inner().unwrap().try_into().unwrap();
    assert!((blended - before).abs() < (fitted - before).abs() / 100.0, "{before} {fitted} {blended}");
}

fn grow_without_playing(folder: &Path) -> Grow {
    let deadline = Some(Instant::now());
    Grow { folder: folder.into(), from: None, nodes: 10, deadline, seed: 1, threads: 1 }
}

#[test]
fn the_loop_resumes_a_fit_that_was_killed() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("format-1.games"), folder.path().join("000.games")).unwrap();
    let die_in_second_epoch = |progress: Progress| assert!(!matches!(progress, Progress::Epoch { number: 2, .. }));
    assert!(std::panic::catch_unwind(|| grow_without_playing(folder.path()).run(&die_in_second_epoch)).is_err());
    let games = fs::read(folder.path().join("000.games")).unwrap();
    let never_the_first_epoch = |progress: Progress| assert!(!matches!(progress, Progress::Epoch { number: 1, .. }));
    grow_without_playing(folder.path()).run(&never_the_first_epoch).unwrap();
    assert!(folder.path().join("000.nnue").exists());
    assert!(games == fs::read(folder.path().join("000.games")).unwrap());
}

#[test]
fn the_loop_takes_up_only_a_network_that_wins_its_match() {
    let strong = Network::embedded();
    let scratch = tempfile::tempdir().unwrap();
    let weak = Arc::new(fit_of_the_fixture(&scratch.path().join("a.nnue")).run(&|_| {}).unwrap());
    for (champion, candidate, verdict) in [(&strong, &weak, "000.rejected"), (&weak, &strong, "000.nnue")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("000.candidate"), candidate.to_bytes()).unwrap();
        Grow { from: Some(champion.clone()), ..grow_without_playing(folder.path()) }.run(&|_| {}).unwrap();
        assert!(folder.path().join(verdict).exists());
        assert!(fs::read(folder.path().join("latest.nnue")).unwrap() == strong.to_bytes());
    }
}

#[test]
fn the_loop_goes_on_from_its_network_when_the_games_are_gone() {
    let folder = tempfile::tempdir().unwrap();
    let network = Network::embedded();
    fs::write(folder.path().join("004.nnue"), network.to_bytes()).unwrap();
    // The new generation's own games, so that the test need not wait for any.
    fs::copy(fixture("format-1.games"), folder.path().join("005.games")).unwrap();
    let widths = Mutex::new(Vec::new());
    let note_width = |progress: Progress| {
        if let Progress::Generation { number, width, .. } = progress {
            widths.lock().unwrap().push((number, width));
        }
    };
    grow_without_playing(folder.path()).run(&note_width).unwrap();
    assert_eq!(widths.into_inner().unwrap(), [(5, network.shape().width())]);
}
