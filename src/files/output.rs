//! Results, complaints and progress. A file is written whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use atomic_write_file::AtomicWriteFile;
use indicatif::{ProgressBar, ProgressStyle};
use urok_words::InWords;
use urok_words::internal::Words;

use super::replace::{cannot_write, draft_for};

pub struct Output {
    sink: Sink,
    progress: ProgressBar,
    /// For its complaints.
    words: Words,
    has_text: bool,
    has_complained: bool,
}

enum Sink {
    /// Standard output, or a device or pipe that `--output` names.
    Stream {
        stream: Box<dyn Write + Send>,
        is_terminal: bool,
    },
    File {
        path: PathBuf,
        draft: BufWriter<AtomicWriteFile>,
    },
}

impl Output {
    pub(super) fn new(path: Option<&Path>, progress: ProgressBar, words: Words) -> Result<Output> {
        let sink = match path {
            None => Sink::Stream { stream: Box::new(io::stdout()), is_terminal: io::stdout().is_terminal() },
            Some(path) => Sink::open(path, words)?,
        };
        Ok(Output { sink, progress, words, has_text: false, has_complained: false })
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
        written.map_err(|cause| self.failure(cause))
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
        let flushed = match &mut self.sink {
            Sink::Stream { stream, .. } => stream.flush(),
            Sink::File { draft, .. } => draft.flush(),
        };
        flushed.map_err(|cause| self.failure(cause))?;
        let status = if self.has_complained { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        let Sink::File { path, draft } = self.sink else { return Ok(status) };
        let (mut draft, _) = draft.into_parts();
        let failure = |cause| cannot_write(&path, &cause, self.words);
        match self.has_complained {
            true if !self.has_text => {}
            true if path.exists() => {
                let aside = set_aside(&mut draft, &path).map_err(failure)?;
                let remark = self.words.results_set_aside(&path.display().to_string(), &aside.display().to_string());
                writeln!(io::stderr(), "{remark}").ok();
            }
            _ => draft.commit().map_err(failure)?,
        }
        Ok(status)
    }

    fn failure(&self, cause: io::Error) -> anyhow::Error {
        match &self.sink {
            // A reader that has had enough is no failure, which `main` must be able to tell.
            Sink::Stream { .. } if cause.kind() == io::ErrorKind::BrokenPipe => cause.into(),
            Sink::Stream { .. } => anyhow!(self.words.cannot_write_output(&cause.in_words(self.words.language))),
            Sink::File { path, .. } => cannot_write(path, &cause, self.words),
        }
    }
}

impl Sink {
    fn open(path: &Path, words: Words) -> Result<Sink> {
        // These may lead to a file that the shell has opened, which must be written and not replaced.
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
        if is_descriptor || path.exists() && !path.is_file() {
            let stream = File::options().append(true).open(path).map_err(|cause| cannot_write(path, &cause, words))?;
            return Ok(Sink::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) });
        }
        Ok(Sink::File { path: path.into(), draft: BufWriter::new(draft_for(path, words)?) })
    }
}

/// Copies the draft to a new file beside `path`, and returns that one's name.
fn set_aside(draft: &mut AtomicWriteFile, path: &Path) -> io::Result<PathBuf> {
    let extension = path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut aside = tempfile::Builder::new()
        .prefix("partial-")
        .suffix(&extension)
        .permissions(path.metadata()?.permissions())
        .tempfile_in(folder)?;
    draft.rewind()?;
    io::copy(draft, &mut aside)?;
    let (_, name) = aside.keep()?;
    Ok(name)
}

/// The sentence that shows a count of work and the time that it took.
pub type ProgressText = fn(Words, &str, &str) -> String;

/// A count of the work done so far, which shows at a terminal only.
pub fn progress(words: Words, text: ProgressText) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {}", text(words, "{human_pos}", "{elapsed}")))?;
    let progress = ProgressBar::no_length().with_style(style);
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(200));
    }
    Ok(progress)
}
