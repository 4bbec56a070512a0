//! The `urok` command line.

fn main() {}
