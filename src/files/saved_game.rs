//! The file of `play --save`, which only one game at a time may have.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;
use urok_words::internal::Words;

use super::draft::{Draft, cannot_write, check_writable};

/// The lock is on the file itself, so that nothing is left behind. Each new version is locked before it takes the name.
pub struct SavedGame {
    path: PathBuf,
    locked: File,
    words: Words,
}

impl SavedGame {
    /// Creates the file if it is not there, and leaves its content alone.
    pub fn claim(path: &Path, words: Words) -> Result<SavedGame> {
        check_writable(path, words)?;
        match lock(path).map_err(|cause| cannot_write(path, &cause, words))? {
            Some(locked) => Ok(SavedGame { path: path.into(), locked: open_to_readers(locked), words }),
            None => bail!(words.save_in_use(&path.display().to_string())),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.locked.metadata().is_ok_and(|file| file.len() == 0)
    }

    pub fn write(&mut self, content: &str) -> Result<()> {
        let mut draft = Draft::for_path(&self.path, self.words)?;
        let written = draft.append(content).and_then(|()| draft.replace_target());
        self.locked = open_to_readers(written.map_err(|cause| cannot_write(&self.path, &cause, self.words))?);
        Ok(())
    }
}

/// `None` if another game has the file.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // A file system without locks is no reason to stop.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    let was_replaced = Handle::from_file(file.try_clone()?)? != Handle::from_path(path)?;
    Ok((!is_taken && !was_replaced).then_some(file))
}

/// On Windows an exclusive lock would keep other programs from showing the game.
fn open_to_readers(locked: File) -> File {
    if cfg!(windows) {
        locked.unlock().and_then(|()| locked.lock_shared()).ok();
    }
    locked
}
