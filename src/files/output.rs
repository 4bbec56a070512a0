//! Results and complaints.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use urok_words::InWords;
use urok_words::internal::Words;

use super::draft::cannot_write;
use super::interrupt::on_interrupt;
use super::remark;
use super::result_file::ResultFile;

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
    Stream { stream: Box<dyn Write + Send>, is_terminal: bool },
    /// Shared with the thread that saves it on an interruption.
    File(Arc<Mutex<Kept>>),
}

struct Kept {
    file: ResultFile,
    withheld: Option<Box<dyn FnOnce() -> String + Send>>,
}

impl Kept {
    fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
        kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn append(&mut self, text: &str) -> Result<()> {
        self.file.edit(|draft| draft.append(text))?;
        self.withheld = None;
        Ok(())
    }

    /// Called when the run is cut short. If even this fails, the results before it are still worth keeping.
    fn write_withheld(&mut self) {
        let text = self.withheld.take().map(|withheld| withheld()).unwrap_or_default();
        self.file.edit(|draft| draft.append(&text)).ok();
    }
}

impl Output {
    pub(super) fn new(path: Option<&Path>, progress: ProgressBar, words: Words) -> Result<Output> {
        let sink = match path {
            None => Sink::Stream { stream: Box::new(io::stdout()), is_terminal: io::stdout().is_terminal() },
            Some(path) if is_stream(path) => open_stream(path).map_err(|cause| cannot_write(path, &cause, words))?,
            Some(path) => open_file(path, progress.clone(), words)?,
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
            Sink::File(kept) => return Kept::lock(kept).append(text),
        };
        written.map_err(|cause| self.stream_failure(cause))
    }

    /// Writes with an empty line between it and what came before.
    pub fn paragraph(&mut self, text: &str) -> Result<()> {
        self.write(&[if self.has_text { "\n" } else { "" }, text].concat())
    }

    /// For results that are written only at the end, such as a page. If the run is cut short before anything is
    /// written, a file gets those that `so_far` gives.
    pub fn withhold(&mut self, so_far: impl FnOnce() -> String + Send + 'static) {
        if let Sink::File(kept) = &self.sink {
            Kept::lock(kept).withheld = Some(Box::new(so_far));
        }
    }

    /// Takes room in a file for withheld results, so that a full disk shows before the end.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        let Sink::File(kept) = &self.sink else { return Ok(()) };
        Kept::lock(kept).file.edit(|draft| draft.reserve(bytes))
    }

    /// Lets good input through, and reports bad input. Then the run goes on, and fails at its end.
    pub fn accept<T>(&mut self, input: Result<T>) -> Option<T> {
        self.has_complained |= input.is_err();
        input.inspect_err(|fault| remark(&format!("urok: {fault:#}"))).ok()
    }

    /// Tells the user something that is no part of the results.
    pub fn remark(&self, text: &str) {
        remark(text);
    }

    /// Ends the run, given how it went. A file appears only now.
    pub fn finish(mut self, run: Result<()>) -> Result<ExitCode> {
        self.progress.finish_and_clear();
        let kept = match &mut self.sink {
            Sink::Stream { stream, .. } => {
                run?;
                stream.flush().map_err(|cause| self.stream_failure(cause))?;
                return Ok(if self.has_complained { ExitCode::FAILURE } else { ExitCode::SUCCESS });
            }
            Sink::File(kept) => kept.clone(),
        };
        let mut kept = Kept::lock(&kept);
        if self.accept(run).is_none() {
            kept.write_withheld();
        }
        if !self.has_complained {
            return kept.file.complete().map(|()| ExitCode::SUCCESS);
        }
        kept.file.salvage()?.iter().for_each(|place| remark(place));
        Ok(ExitCode::FAILURE)
    }

    fn stream_failure(&self, cause: io::Error) -> anyhow::Error {
        match cause.kind() {
            // A reader that has had enough is no failure, which `main` must be able to tell.
            io::ErrorKind::BrokenPipe => cause.into(),
            _ => anyhow!(self.words.cannot_write_output(&cause.in_words(self.words.language))),
        }
    }
}

fn is_stream(path: &Path) -> bool {
    // These may lead to a file that the shell has opened, which must be written and not replaced.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
    is_descriptor || path.exists() && !path.is_file()
}

fn open_stream(path: &Path) -> io::Result<Sink> {
    let mut stream = File::options().append(true).open(path)?;
    // A device that is full says so even to a write of nothing.
    stream.write(&[]).map(drop)?;
    Ok(Sink::Stream { is_terminal: stream.is_terminal(), stream: Box::new(stream) })
}

fn open_file(path: &Path, progress: ProgressBar, words: Words) -> Result<Sink> {
    let kept = Arc::new(Mutex::new(Kept { file: ResultFile::open(path, words)?, withheld: None }));
    let shared = Arc::downgrade(&kept);
    on_interrupt(move |end_program| {
        // The lock is held to the end, so that the run cannot report a success meanwhile.
        let kept = shared.upgrade();
        let mut kept = kept.as_deref().map(Kept::lock);
        if let Some(kept) = kept.as_mut().filter(|kept| kept.file.is_open()) {
            progress.finish_and_clear();
            kept.write_withheld();
            remark(&format!("urok: {}", kept.file.salvage_interrupted()));
        }
        end_program();
    })?;
    Ok(Sink::File(kept))
}
