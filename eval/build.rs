//! Chooses the network to embed: the shipped one, unless `UROK_EVALFILE` gives the absolute path of another.

use std::env;

fn main() {
    println!("cargo::rerun-if-env-changed=UROK_EVALFILE");
    let shipped = format!("{}/networks/urok.nnue", env::var("CARGO_MANIFEST_DIR").unwrap_or_default());
    let chosen = env::var("UROK_EVALFILE").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=UROK_EMBEDDED_NETWORK={}", chosen.unwrap_or(shipped));
}
