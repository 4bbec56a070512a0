//! Any bytes as a network. One that loads must evaluate, and save as it came.
#![no_main]

use urok_eval::{Evaluation, Network};

const POSITIONS: [&str; 2] =
    ["r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 b - -"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(Network::from_bytes(bytes));
    // No mutation would get past the checksum by chance.
    let Some((content, _)) = bytes.split_last_chunk::<4>() else { return };
    let sealed = [content, &crc32fast::hash(content).to_le_bytes()].concat();
    let Ok(network) = Network::from_bytes(&sealed) else { return };
    assert!(network.to_bytes() == sealed);
    let evaluation = Evaluation::Learned(network.into());
    for position in POSITIONS.map(|fen| fen.parse().unwrap()) {
        evaluation.calibration().wdl(evaluation.breakdown(&position).total(), &position);
    }
});
