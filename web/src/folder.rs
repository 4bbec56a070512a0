//! The data folder. Nothing else in this crate touches a file, and no name that reaches it can lead outside.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use urok_words::InWords;
use urok_words::internal::Words;

use crate::refusal::{Refusal, Result};

const GAMES: &str = "games";
const PRACTICE: &str = "practice.json";
const LOCK: &str = "lock";

/// No file that Urok writes here comes near it.
const MAX_FILE_BYTES: u64 = 50_000_000;
const MAX_NAME_BYTES: usize = 100;

/// The name of a game's file, without `.pgn`. It has only letters, digits, `-` and `_`, and so is no path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(String);

impl TryFrom<String> for GameName {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<GameName, &'static str> {
        let is_plain = name.chars().all(|sign| sign.is_ascii_alphanumeric() || "-_".contains(sign));
        let fits = (1..=MAX_NAME_BYTES).contains(&name.len());
        if is_plain && fits { Ok(GameName(name)) } else { Err("this is not the name of a game") }
    }
}

impl GameName {
    /// Such as `2026-03-14-183005-k3x9`.
    pub fn new(begun: chrono::NaiveDateTime) -> GameName {
        let suffix = String::from_iter((0..4).map(|_| fastrand::digit(36)));
        GameName(format!("{}-{suffix}", begun.format("%Y-%m-%d-%H%M%S")))
    }

    pub fn file_name(&self) -> String {
        format!("{}.pgn", self.0)
    }
}

pub struct Folder {
    root: PathBuf,
    /// Two servers would overwrite each other's moves. The system lets go of the lock however the process ends.
    _lock: File,
}

impl Folder {
    pub fn open(root: PathBuf, words: Words) -> Result<Folder> {
        let lock = fs::create_dir_all(root.join(GAMES))
            .and_then(|()| File::options().create(true).write(true).truncate(false).open(root.join(LOCK)))
            .map_err(|cause| cannot_write(&root, &cause, words))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Refusal::failure(words.folder_in_use(&root.display().to_string()))),
            // A file system that has no locks still keeps games.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Folder { root, _lock: lock }),
        }
    }

    pub fn games_path(&self) -> PathBuf {
        self.root.join(GAMES)
    }

    pub fn game(&self, name: &GameName) -> OwnFile {
        OwnFile(self.games_path().join(name.file_name()))
    }

    pub fn practice(&self) -> OwnFile {
        OwnFile(self.root.join(PRACTICE))
    }

    /// The one that was last played in comes first.
    pub fn game_names(&self, words: Words) -> Result<Vec<GameName>> {
        let game = |entry: fs::DirEntry| -> Option<(SystemTime, GameName)> {
            let name = entry.file_name().to_str()?.strip_suffix(".pgn")?.to_owned().try_into().ok()?;
            Some((entry.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?, name))
        };
        let path = self.games_path();
        let entries =
            fs::read_dir(&path).map_err(|cause| cannot_read(&path, &cause.in_words(words.language), words))?;
        let mut games = Vec::from_iter(entries.flatten().filter_map(game));
        games.sort();
        Ok(games.into_iter().rev().map(|(_, name)| name).collect())
    }
}

/// A file in the folder, which need not exist yet.
pub struct OwnFile(PathBuf);

impl OwnFile {
    /// `None` if there is none. A link counts as none, since it may lead out of the folder.
    pub fn read(&self, words: Words) -> Result<Option<Vec<u8>>> {
        let mut content = Vec::new();
        let read = self.0.symlink_metadata().and_then(|found| match found.len() {
            _ if !found.is_file() => Err(io::ErrorKind::NotFound.into()),
            MAX_FILE_BYTES.. => Err(io::ErrorKind::FileTooLarge.into()),
            _ => File::open(&self.0)?.read_to_end(&mut content),
        });
        match read {
            Ok(_) => Ok(Some(content)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(self.unreadable(&cause.in_words(words.language), words)),
        }
    }

    /// A kill at any moment leaves the old content or the new.
    pub fn write(&self, content: &str) -> io::Result<()> {
        let mut draft = AtomicWriteFile::open(&self.0)?;
        draft.write_all(content.as_bytes())?;
        draft.commit()
    }

    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(&self.0)
    }

    pub fn unreadable(&self, cause: &str, words: Words) -> Refusal {
        cannot_read(&self.0, cause, words)
    }

    pub fn unwritable(&self, cause: &io::Error, words: Words) -> Refusal {
        cannot_write(&self.0, cause, words)
    }
}

fn cannot_read(path: &Path, cause: &str, words: Words) -> Refusal {
    Refusal::failure(words.cannot_read(&path.display().to_string(), cause))
}

fn cannot_write(path: &Path, cause: &io::Error, words: Words) -> Refusal {
    Refusal::failure(words.cannot_write(&path.display().to_string(), &cause.in_words(words.language)))
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use super::*;

    #[test]
    fn a_name_that_is_accepted_is_one_plain_file_name() {
        let mut random = fastrand::Rng::with_seed(1);
        let texts = (0..2000).map(|_| {
            String::from_iter((0..3).filter_map(|_| random.choice(['a', '1', '-', '.', '/', '\\', ':', '"', '\n'])))
        });
        let names = Vec::from_iter(texts.filter_map(|text| GameName::try_from(text).ok()).map(|name| name.file_name()));
        assert!(names.len() > 10);
        for name in names {
            assert!(matches!(Vec::from_iter(Path::new(&name).components())[..], [Component::Normal(_)]));
            assert!(!name.contains(['\\', ':', '"', '\n']), "{name}");
        }
    }
}
