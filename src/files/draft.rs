//! A file that appears in one step, so that a reader or a crash finds the old content or the new.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use atomic_write_file::AtomicWriteFile;
use urok_words::InWords;
use urok_words::internal::Words;

/// In the name of every draft that has one. On Linux, a draft mostly has none until it is done.
const DRAFT_MARK: &str = ".urok-draft-";
/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// It is locked for as long as its writer lives, which tells it from one that a killed run has left.
pub struct Draft {
    file: AtomicWriteFile,
    /// Its name from when it is done until it takes its place.
    staged: PathBuf,
    /// The file that it is meant to replace, behind any links.
    target: PathBuf,
    /// How many bytes are text. Any others only hold room.
    length: u64,
}

impl Draft {
    pub fn for_path(path: &Path, words: Words) -> anyhow::Result<Draft> {
        check_writable(path, words)?;
        Draft::open(path).map_err(|cause| cannot_write(path, &cause, words))
    }

    fn open(path: &Path) -> io::Result<Draft> {
        let target = behind_links(path)?;
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        clear_abandoned_drafts(folder);
        let staged = folder.join(format!("{DRAFT_MARK}{:016x}", fastrand::u64(..)));
        let file = AtomicWriteFile::open(&staged)?;
        // A file system without locks is no reason to stop.
        file.try_lock().ok();
        if let Ok(old) = target.metadata() {
            // Not every file system has owners and permissions, and only root may give a file away.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                fchown(file.as_file(), Some(old.uid()), Some(old.gid())).ok();
            }
            file.set_permissions(old.permissions()).ok();
        }
        Ok(Draft { file, staged, target, length: 0 })
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Adds all of the text, or none of it.
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(text.as_bytes())?;
        self.length += text.len() as u64;
        Ok(())
    }

    /// Takes room on the disk for text that comes later, so that a full disk shows now.
    pub fn reserve(&mut self, bytes: usize) -> io::Result<()> {
        self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(&vec![b' '; bytes])
    }

    /// Puts it in its target's place, and returns it still locked.
    pub fn replace_target(self) -> io::Result<File> {
        let target = self.target.clone();
        self.commit_as(&target)
    }

    /// Puts it beside its target under a new name, and returns that.
    pub fn set_aside(self) -> io::Result<PathBuf> {
        let named = |number: u32| {
            let mut name = OsString::from(if number == 1 { "partial-".into() } else { format!("partial-{number}-") });
            name.push(self.target.file_name().unwrap_or_default());
            self.target.with_file_name(name)
        };
        let aside = (1..).map(named).find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.commit_as(&aside).map(|_| aside)
    }

    fn commit_as(self, path: &Path) -> io::Result<File> {
        self.file.set_len(self.length)?;
        let locked = self.file.as_file().try_clone()?;
        self.file.commit()?;
        fs::rename(&self.staged, path).inspect_err(|_| drop(fs::remove_file(&self.staged)))?;
        Ok(locked)
    }
}

/// Renaming would get round a file's own protection, and would fail only after the work if the name is no file's.
pub fn check_writable(path: &Path, words: Words) -> anyhow::Result<()> {
    let names_a_folder = path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
    match path.metadata() {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cannot_write(path, &cause, words)),
        old if names_a_folder || old.as_ref().is_ok_and(|old| old.permissions().readonly() || !old.is_file()) => {
            Err(anyhow!(words.cannot_write(&path.display().to_string(), &words.not_writable())))
        }
        _ => Ok(()),
    }
}

/// Unlike `canonicalize`, it also follows a link to a file that is not there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.is_symlink() {
            path = path.parent().unwrap_or(Path::new("")).join(path.read_link()?);
        }
    }
    Ok(path)
}

fn clear_abandoned_drafts(folder: &Path) {
    let is_draft = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.starts_with('.') && name.contains(DRAFT_MARK) && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for draft in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_draft) {
        if File::open(draft.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(draft.path()).ok();
        }
    }
}

pub fn cannot_write(path: &Path, cause: &io::Error, words: Words) -> anyhow::Error {
    anyhow!(words.cannot_write(&path.display().to_string(), &cause.in_words(words.language)))
}
