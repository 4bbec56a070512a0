//! The file of `--output`. Only a run that succeeds replaces it, and whatever a run has finished is kept.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use urok_words::internal::Words;

use super::draft::{Draft, cannot_write};

/// A disk without this much room is refused before any work is done.
const LEAST_ROOM: usize = 512;

pub struct ResultFile {
    path: PathBuf,
    /// `None` once the run has ended.
    draft: Option<Draft>,
    words: Words,
}

impl ResultFile {
    pub fn open(path: &Path, words: Words) -> Result<ResultFile> {
        let mut file = ResultFile { path: path.into(), draft: Some(Draft::for_path(path, words)?), words };
        file.edit(|draft| draft.reserve(LEAST_ROOM))?;
        Ok(file)
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<()> {
        self.draft.as_mut().map_or(Ok(()), change).map_err(|cause| self.failure(&cause))
    }

    pub fn is_open(&self) -> bool {
        self.draft.is_some()
    }

    pub fn complete(&mut self) -> Result<()> {
        self.draft.take().map(Draft::replace_target).transpose().map(drop).map_err(|cause| self.failure(&cause))
    }

    /// Ends a run that has failed, and says where its results are, if it has any.
    pub fn salvage(&mut self) -> Result<Option<String>> {
        let Some(draft) = self.draft.take().filter(|draft| !draft.is_empty()) else { return Ok(None) };
        let name = self.path.display().to_string();
        let place = if self.path.exists() {
            draft.set_aside().map(|aside| self.words.results_set_aside(&name, &aside.display().to_string()))
        } else {
            draft.replace_target().map(|_| self.words.results_so_far(&name))
        };
        place.map(Some).map_err(|cause| self.failure(&cause))
    }

    /// Ends a run that was interrupted, and says what became of its results.
    pub fn salvage_interrupted(&mut self) -> String {
        let nothing = self.words.nothing_written(&self.path.display().to_string());
        let outcome = self.salvage().map_or_else(|failure| failure.to_string(), |place| place.unwrap_or(nothing));
        self.words.interrupted(&outcome)
    }

    fn failure(&self, cause: &io::Error) -> anyhow::Error {
        cannot_write(&self.path, cause, self.words)
    }
}
