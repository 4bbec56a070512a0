//! `urok completions`.

use std::io::{Write, stdout};

use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<()> {
        // Through a buffer, since the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "urok", &mut script);
        Ok(stdout().write_all(&script)?)
    }
}
