//! Replacing a file in one step, so that a reader or a crash finds the old content or the new.

use std::io::{self, Write};
use std::path::Path;

use anyhow::anyhow;
use atomic_write_file::AtomicWriteFile;
use urok_words::InWords;
use urok_words::internal::Words;

pub fn write_atomically(path: &Path, content: &str, words: Words) -> anyhow::Result<()> {
    let mut draft = draft_for(path, words)?;
    draft.write_all(content.as_bytes()).and_then(|()| draft.commit()).map_err(|cause| cannot_write(path, &cause, words))
}

/// A file that takes the place of `path` when it is committed, or of the file behind it if `path` is a link.
pub(super) fn draft_for(path: &Path, words: Words) -> anyhow::Result<AtomicWriteFile> {
    // Renaming would get round the file's own protection.
    if path.metadata().is_ok_and(|old| old.permissions().readonly() || !old.is_file()) {
        return Err(anyhow!(words.cannot_write(&path.display().to_string(), &words.not_writable())));
    }
    let behind_links = path.canonicalize().unwrap_or_else(|_| path.into());
    AtomicWriteFile::options().read(true).open(behind_links).map_err(|cause| cannot_write(path, &cause, words))
}

pub(super) fn cannot_write(path: &Path, cause: &io::Error, words: Words) -> anyhow::Error {
    anyhow!(words.cannot_write(&path.display().to_string(), &cause.in_words(words.language)))
}
