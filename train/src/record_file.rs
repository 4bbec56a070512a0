//! A file of games: a header, then for each game a sync marker, a length, the record and a CRC-32 of the record.
//!
//! The marker lets a reader find the next game after damage, so a file may be cut anywhere, or joined to another.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Take, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use urok_container::{BodyReader, Fields, Format, HEADER_BYTES};

use crate::error::{TrainError, about};
use crate::progress::{Listener, Progress};
use crate::record::ScoredGame;

const FORMAT: Format<ScoredGame> =
    Format { name: "file of games", magic: *b"UROKGAME", readers: &[ScoredGame::read_version_1] };
const MARK: [u8; 2] = [0xC7, 0x55];
const FRAME_BYTES: usize = 8;
const LONGEST_FRAME: usize = FRAME_BYTES + u16::MAX as usize;

/// How much a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Census {
    pub games: u64,
    pub positions: u64,
}

impl Census {
    pub(crate) fn count(&mut self, record: &ScoredGame) {
        self.games += 1;
        self.positions += record.stored_moves().len() as u64;
    }
}

/// A run of consecutive games in a file, which can be read without the rest.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    bytes: Range<u64>,
    read_record: BodyReader<ScoredGame>,
}

/// Reads the intact games of a file, and reports any damaged bytes between them to its listener.
pub struct RecordReader<'a> {
    path: &'a Path,
    listener: Listener<'a>,
    file: Take<File>,
    /// The record parser for the version that the last header named.
    read_record: BodyReader<ScoredGame>,
    buffer: Vec<u8>,
    /// The next byte to look at, in the buffer and in the file.
    cursor: usize,
    offset: u64,
    is_at_end: bool,
    /// Where the last intact game or header ended.
    sound_until: u64,
    /// Whether the bytes after `sound_until` are the start of a game whose write was interrupted.
    has_torn_end: bool,
}

impl<'a> RecordReader<'a> {
    /// Refuses a file of another kind.
    pub fn open(path: &'a Path, listener: Listener<'a>) -> Result<RecordReader<'a>, TrainError> {
        RecordReader::from_file(File::open(path).map_err(about(path))?, path, listener)
    }

    fn from_file(file: File, path: &'a Path, listener: Listener<'a>) -> Result<RecordReader<'a>, TrainError> {
        let whole = Stretch { bytes: 0..u64::MAX, read_record: ScoredGame::read_version_1 };
        let mut reader = RecordReader::at(file, &whole, path, listener);
        FORMAT.reader_for(reader.fill()?).map_err(about(path))?;
        Ok(reader)
    }

    /// Reads a stretch again. Damage is not reported, since the first reading has done so.
    pub(crate) fn open_stretch(path: &'a Path, stretch: &Stretch) -> Result<RecordReader<'a>, TrainError> {
        let mut file = File::open(path).map_err(about(path))?;
        file.seek(SeekFrom::Start(stretch.bytes.start)).map_err(about(path))?;
        Ok(RecordReader::at(file, stretch, path, &|_| {}))
    }

    /// `file` is at the start of `stretch`.
    fn at(file: File, stretch: &Stretch, path: &'a Path, listener: Listener<'a>) -> RecordReader<'a> {
        RecordReader {
            path,
            listener,
            file: file.take(stretch.bytes.end - stretch.bytes.start),
            read_record: stretch.read_record,
            buffer: Vec::new(),
            cursor: 0,
            offset: stretch.bytes.start,
            is_at_end: false,
            sound_until: stretch.bytes.start,
            has_torn_end: false,
        }
    }

    /// The next game and its checksum.
    pub fn next_game(&mut self) -> Result<Option<(ScoredGame, u32)>, TrainError> {
        loop {
            let is_after_sound = self.offset == self.sound_until;
            let read_record = self.read_record;
            let rest = self.fill()?;
            if rest.is_empty() {
                if !self.has_torn_end {
                    self.accept(0);
                }
                return Ok(None);
            } else if let Ok(read_record) = FORMAT.reader_for(rest) {
                self.read_record = read_record;
                self.accept(HEADER_BYTES);
            } else if let Some((record, checksum, length)) = read_frame(rest, read_record) {
                self.accept(length);
                return Ok(Some((record, checksum)));
            } else {
                self.has_torn_end = if is_after_sound { is_torn(rest) } else { self.has_torn_end };
                self.cursor += 1;
                self.offset += 1;
            }
        }
    }

    /// The next games, of about `bytes` in all, with their checksums. There are none at the end of the file.
    pub(crate) fn next_stretch(&mut self, bytes: u64) -> Result<(Stretch, Vec<(ScoredGame, u32)>), TrainError> {
        let mut stretch = Stretch { bytes: self.offset..self.offset, read_record: self.read_record };
        let mut games = Vec::new();
        while stretch.bytes.end - stretch.bytes.start < bytes
            && let Some(game) = self.next_game()?
        {
            games.push(game);
            stretch.bytes.end = self.offset;
        }
        Ok((stretch, games))
    }

    /// Counts the games that are left.
    pub fn census(&mut self) -> Result<Census, TrainError> {
        self.census_with(|_| {})
    }

    fn census_with(&mut self, mut visit: impl FnMut(&ScoredGame)) -> Result<Census, TrainError> {
        let mut census = Census::default();
        while let Some((record, _)) = self.next_game()? {
            visit(&record);
            census.count(&record);
        }
        Ok(census)
    }

    fn accept(&mut self, length: usize) {
        if self.offset > self.sound_until {
            let bytes = self.offset - self.sound_until;
            (self.listener)(Progress::Skipped { path: self.path, offset: self.sound_until, bytes });
        }
        self.cursor += length;
        self.offset += length as u64;
        self.sound_until = self.offset;
        self.has_torn_end = false;
    }

    /// Refills the buffer, and returns the unread bytes: the rest of the file, or at least the longest possible frame.
    fn fill(&mut self) -> Result<&[u8], TrainError> {
        if self.buffer.len() - self.cursor < LONGEST_FRAME && !self.is_at_end {
            self.buffer.drain(..std::mem::take(&mut self.cursor));
            let wanted = 16 * LONGEST_FRAME;
            let read = (&mut self.file).take(wanted as u64).read_to_end(&mut self.buffer).map_err(about(self.path))?;
            self.is_at_end = read < wanted;
        }
        Ok(&self.buffer[self.cursor..])
    }
}

fn read_frame(bytes: &[u8], read_record: BodyReader<ScoredGame>) -> Option<(ScoredGame, u32, usize)> {
    let mut fields = Fields(bytes.strip_prefix(&MARK)?);
    let length = usize::from(fields.next(u16::from_le_bytes).ok()?);
    let body = fields.bytes(length).ok()?;
    let checksum = fields.next(u32::from_le_bytes).ok()?;
    let record = read_record(&mut Fields(body)).ok().filter(|_| crc32fast::hash(body) == checksum)?;
    Some((record, checksum, FRAME_BYTES + length))
}

fn is_torn(rest: &[u8]) -> bool {
    match *rest {
        [a, b, low, high, ..] => {
            [a, b] == MARK && rest.len() < FRAME_BYTES + usize::from(u16::from_le_bytes([low, high]))
        }
        _ => rest.iter().zip(MARK).all(|(&byte, mark)| byte == mark),
    }
}

/// Appends games, each in one write, so that killing the process can leave only the last one incomplete.
pub struct RecordWriter {
    path: PathBuf,
    file: File,
    census: Census,
}

impl RecordWriter {
    /// Creates the file, or opens it for appending after cutting off an incomplete last game.
    pub fn open(path: &Path, listener: Listener) -> Result<RecordWriter, TrainError> {
        RecordWriter::open_with(path, listener, |_| {})
    }

    /// Also shows each game that the file holds to `visit`.
    pub fn open_with(
        path: &Path,
        listener: Listener,
        visit: impl FnMut(&ScoredGame),
    ) -> Result<RecordWriter, TrainError> {
        let open = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = open.map_err(about(path))?;
        // A file system without locks is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(TrainError::Busy(path.into()));
        }
        if file.metadata().map_err(about(path))?.len() == 0 {
            file.write_all(&FORMAT.header()).and_then(|()| file.rewind()).map_err(about(path))?;
        }
        let mut reader = RecordReader::from_file(file, path, listener)?;
        let census = reader.census_with(visit)?;
        let end = reader.sound_until;
        let mut file = reader.file.into_inner();
        file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map_err(about(path))?;
        Ok(RecordWriter { path: path.into(), file, census })
    }

    /// Adds a game.
    pub fn append(&mut self, record: &ScoredGame) -> Result<(), TrainError> {
        let body = record.to_bytes();
        let frame =
            [&MARK[..], &(body.len() as u16).to_le_bytes(), &body, &crc32fast::hash(&body).to_le_bytes()].concat();
        self.file.write_all(&frame).map_err(about(&self.path))?;
        self.census.count(record);
        Ok(())
    }

    /// What the file holds now.
    pub fn census(&self) -> Census {
        self.census
    }
}
