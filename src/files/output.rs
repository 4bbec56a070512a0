//! Results, complaints and progress. A file is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

pub struct Output {
    sink: Sink,
    progress: ProgressBar,
    has_text: bool,
    has_complained: bool,
}

enum Sink {
    /// Standard output, or a device or pipe that `--output` names.
    Stream { stream: Box<dyn Write + Send>, is_terminal: bool },
    /// The draft has no name, so an interrupted run leaves nothing behind.
    File { path: PathBuf, draft: BufWriter<File> },
}

impl Output {
    pub(super) fn new(path: Option<&Path>, unit: &str) -> Result<Output> {
        let sink = match path {
            None => Sink::Stream { stream: Box::new(io::stdout()), is_terminal: io::stdout().is_terminal() },
            Some(path) => Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?,
        };
        Ok(Output { sink, progress: progress(unit)?, has_text: false, has_complained: false })
    }

    pub fn progress(&self) -> &ProgressBar {
        &self.progress
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        self.has_text = true;
        let written = match &mut self.sink {
            Sink::Stream { stream, is_terminal: true } => self.progress.suspend(|| stream.write_all(text.as_bytes())),
            Sink::Stream { stream, .. } => stream.write_all(text.as_bytes()),
            Sink::File { draft, .. } => draft.write_all(text.as_bytes()),
        };
        written.with_context(|| self.cannot_write())
    }

    /// Writes with an empty line between it and what came before.
    pub fn paragraph(&mut self, text: &str) -> Result<()> {
        self.write(&[if self.has_text { "\n" } else { "" }, text].concat())
    }

    /// Lets good input through, and reports bad input. Then the run goes on, and fails at its end.
    pub fn accept<T>(&mut self, input: Result<T>) -> Option<T> {
        self.has_complained |= input.is_err();
        input.inspect_err(|fault| self.remark(&format!("urok: {fault:#}"))).ok()
    }

    /// Tells the user something that is no part of the results.
    pub fn remark(&self, remark: &str) {
        // Where nobody listens to the remarks, the results still count.
        self.progress.suspend(|| writeln!(io::stderr(), "{remark}").ok());
    }

    /// Ends the run, given how it went. A file is written only now.
    pub fn finish(mut self, run: Result<()>) -> Result<ExitCode> {
        self.progress.finish_and_clear();
        run?;
        self.deliver().with_context(|| self.cannot_write())?;
        Ok(if self.has_complained { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn cannot_write(&self) -> String {
        match &self.sink {
            Sink::Stream { .. } => "cannot write the output".into(),
            Sink::File { path, .. } => format!("cannot write {}", path.display()),
        }
    }

    fn deliver(&mut self) -> io::Result<()> {
        let (path, draft) = match &mut self.sink {
            Sink::Stream { stream, .. } => return stream.flush(),
            Sink::File { .. } if self.has_complained && !self.has_text => return Ok(()),
            Sink::File { path, draft } => (path, draft),
        };
        draft.rewind()?;
        if !self.has_complained || !path.exists() {
            return write_atomically(path, draft.get_ref());
        }
        let (_, aside) = write_beside(path, draft.get_ref())?.keep()?;
        let remark = format!("{} is left as it was; the results are in {}", path.display(), aside.display());
        self.remark(&remark);
        Ok(())
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Sink> {
        // These may lead to a file that the shell has opened, which must be written and not replaced.
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
        if is_descriptor || path.exists() && !path.is_file() {
            let stream = File::options().append(true).open(path)?;
            return Ok(Sink::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) });
        }
        refuse_read_only(path)?;
        Ok(Sink::File { path: path.into(), draft: BufWriter::new(tempfile::tempfile_in(folder_of(path))?) })
    }
}

/// A count of the work done so far, which shows at a terminal only.
pub fn progress(unit: &str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{human_pos}} {unit} in {{elapsed}}"))?;
    let progress = ProgressBar::no_length().with_style(style);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    Ok(progress)
}

/// Replaces a file in one step, so that a reader or a crash finds the old content or the new.
pub fn write_atomically(path: &Path, content: impl Read) -> io::Result<()> {
    refuse_read_only(path)?;
    let behind_links = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    write_beside(&behind_links, content)?.persist(&behind_links)?;
    Ok(())
}

/// Renaming would get round the file's own protection.
fn refuse_read_only(path: &Path) -> io::Result<()> {
    let is_protected = path.metadata().is_ok_and(|old| old.permissions().readonly() || !old.is_file());
    if is_protected {
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is not a writable file"))
    } else {
        Ok(())
    }
}

/// Writes a new file with a name like `path`'s, and with its permissions if it exists.
fn write_beside(path: &Path, mut content: impl Read) -> io::Result<NamedTempFile> {
    let extension = path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    let mut file = tempfile::Builder::new()
        .prefix("partial-")
        .suffix(&extension)
        .make_in(folder_of(path), |name| File::create_new(name))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut content, file.as_file_mut())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
