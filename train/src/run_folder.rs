//! The files of a run of `grow`. Any of them may have been removed, to save room or by accident.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{TrainError, about};

/// What a generation leaves in the folder.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Games,
    /// Fitted, and yet to play its match.
    Candidate,
    /// The candidate's games with each colour, until the match is over.
    MatchAsWhite,
    MatchAsBlack,
    /// A network that won its match.
    Network,
    /// A network that did not win its match.
    Rejected,
}

impl Kind {
    fn extension(self) -> &'static str {
        match self {
            Kind::Games => "games",
            Kind::Candidate => "candidate",
            Kind::MatchAsWhite => "as-white",
            Kind::MatchAsBlack => "as-black",
            Kind::Network => "nnue",
            Kind::Rejected => "rejected",
        }
    }
}

pub(crate) struct RunFolder<'a>(pub(crate) &'a Path);

impl RunFolder<'_> {
    pub(crate) fn path(&self, generation: usize, kind: Kind) -> PathBuf {
        self.0.join(format!("{generation:03}.{}", kind.extension()))
    }

    pub(crate) fn latest(&self) -> PathBuf {
        self.0.join("latest.nnue")
    }

    /// The generations that have a file of this kind, in order.
    pub(crate) fn generations_with(&self, kind: Kind) -> Result<Vec<usize>, TrainError> {
        let mut numbers = Vec::new();
        for entry in fs::read_dir(self.0).map_err(about(self.0))? {
            let path = entry.map_err(about(self.0))?.path();
            let number = path.file_stem().and_then(|stem| stem.to_str()?.parse::<u32>().ok());
            numbers.extend(number.map(|number| number as usize).filter(|&number| self.path(number, kind) == path));
        }
        numbers.sort_unstable();
        Ok(numbers)
    }

    /// The generation to resume: the latest one that has begun, or the next if that one's match is over.
    pub(crate) fn open_generation(&self) -> Result<usize, TrainError> {
        let judged = [self.generations_with(Kind::Network)?, self.generations_with(Kind::Rejected)?].concat();
        let begun = self.generations_with(Kind::Games)?;
        Ok(judged.into_iter().map(|number| number + 1).chain(begun).max().unwrap_or(0))
    }

    /// The last network that won its match.
    pub(crate) fn champion(&self) -> Result<Option<PathBuf>, TrainError> {
        let numbered = self.generations_with(Kind::Network)?.pop().map(|number| self.path(number, Kind::Network));
        Ok(numbered.or(Some(self.latest()).filter(|path| path.exists())))
    }
}
