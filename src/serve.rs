//! `urok serve`: a board in the browser.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::ProjectDirs;
use urok_engine::Limits;
use urok_web::internal::{Server, Settings};

use crate::language::LanguageFlag;
use crate::review::DEFAULT_NODES;

#[derive(clap::Args)]
pub struct Args {
    /// Listen on this port of 127.0.0.1; 0 is any that is free [default: 8064, or else any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Keep games and exercises in this folder [default: `urok` in your data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Search each position for this many nodes, in reviews, exercises and hints
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    language: LanguageFlag,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let faults = self.language.for_standard_error().words();
        let usual_folder = || ProjectDirs::from("", "", "urok").map(|folders| folders.data_dir().into());
        let data = self.data.or_else(usual_folder).with_context(|| faults.no_data_folder())?;
        let settings =
            Settings { port: self.port, data, language: self.language.named(), limits: Limits::nodes(self.nodes) };
        let server = Server::bind(settings, faults)?;
        let address = server.address();
        writeln!(io::stdout(), "{}", self.language.for_standard_output().words().serving_at(&address))?;
        if !self.no_open && open::that_detached(&address).is_err() {
            writeln!(io::stderr(), "{}", faults.cannot_open_browser())?;
        }
        Ok(server.run()?)
    }
}
