//! The `--threads` flag.

#[derive(clap::Args, Clone, Copy)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.map_or_else(every_core, usize::from)
    }
}

pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
