//! A file of games: a header, then for each game a mark, a length, the record and a CRC-32 of the record.
//!
//! The mark lets a reader find the next game after damage, so a file may be cut anywhere, or joined to another.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use urok_eval::internal::{Fields, Format};

use crate::error::{TrainError, about};
use crate::progress::{Listener, Progress};
use crate::record::Record;

const FORMAT: Format = Format { name: "file of games", magic: *b"UROKGAME", version: 1 };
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
    fn count(&mut self, record: &Record) {
        self.games += 1;
        self.positions += record.moves.len() as u64;
    }
}

/// Reads the sound games of a file, and tells its listener of any bytes between them.
pub struct RecordReader<'a> {
    path: &'a Path,
    listener: Listener<'a>,
    file: File,
    buffer: Vec<u8>,
    /// The next byte to look at, in the buffer and in the file.
    cursor: usize,
    offset: u64,
    is_at_end: bool,
    /// Where the last sound game or header ended.
    sound_until: u64,
    /// Whether the bytes from there on are the start of a game that was never written to its end.
    has_torn_end: bool,
}

impl<'a> RecordReader<'a> {
    /// Refuses a file of another kind.
    pub fn open(path: &'a Path, listener: Listener<'a>) -> Result<RecordReader<'a>, TrainError> {
        RecordReader::from_file(File::open(path).map_err(about(path))?, path, listener)
    }

    fn from_file(file: File, path: &'a Path, listener: Listener<'a>) -> Result<RecordReader<'a>, TrainError> {
        let mut reader = RecordReader {
            path,
            listener,
            file,
            buffer: Vec::new(),
            cursor: 0,
            offset: 0,
            is_at_end: false,
            sound_until: 0,
            has_torn_end: false,
        };
        FORMAT.after_header(reader.fill()?).map_err(about(path))?;
        Ok(reader)
    }

    /// The next game and its checksum.
    pub fn next_game(&mut self) -> Result<Option<(Record, u32)>, TrainError> {
        loop {
            let is_after_sound = self.offset == self.sound_until;
            let rest = self.fill()?;
            if rest.is_empty() {
                if !self.has_torn_end {
                    self.accept(0);
                }
                return Ok(None);
            } else if FORMAT.after_header(rest).is_ok() {
                self.accept(Format::HEADER_BYTES);
            } else if let Some((record, checksum, length)) = read_frame(rest) {
                self.accept(length);
                return Ok(Some((record, checksum)));
            } else {
                self.has_torn_end = if is_after_sound { is_torn(rest) } else { self.has_torn_end };
                (self.cursor, self.offset) = (self.cursor + 1, self.offset + 1);
            }
        }
    }

    /// Counts the games that are left.
    pub fn census(&mut self) -> Result<Census, TrainError> {
        let mut census = Census::default();
        while let Some((record, _)) = self.next_game()? {
            census.count(&record);
        }
        Ok(census)
    }

    fn accept(&mut self, length: usize) {
        if self.offset > self.sound_until {
            let (offset, bytes) = (self.sound_until, self.offset - self.sound_until);
            (self.listener)(Progress::Skipped { path: self.path, offset, bytes });
        }
        (self.cursor, self.offset) = (self.cursor + length, self.offset + length as u64);
        (self.sound_until, self.has_torn_end) = (self.offset, false);
    }

    /// The unread bytes: all of them, or more than any frame has.
    fn fill(&mut self) -> Result<&[u8], TrainError> {
        if self.buffer.len() - self.cursor < LONGEST_FRAME && !self.is_at_end {
            self.buffer.drain(..std::mem::take(&mut self.cursor));
            let wanted = 16 * LONGEST_FRAME;
            let read = (&self.file).take(wanted as u64).read_to_end(&mut self.buffer).map_err(about(self.path))?;
            self.is_at_end = read < wanted;
        }
        Ok(&self.buffer[self.cursor..])
    }
}

fn read_frame(bytes: &[u8]) -> Option<(Record, u32, usize)> {
    let mut fields = Fields(bytes.strip_prefix(&MARK)?);
    let length = usize::from(fields.next(u16::from_le_bytes).ok()?);
    let (body, checksum) = (fields.bytes(length).ok()?, fields.next(u32::from_le_bytes).ok()?);
    Some((Record::from_bytes(body).filter(|_| crc32fast::hash(body) == checksum)?, checksum, FRAME_BYTES + length))
}

fn is_torn(rest: &[u8]) -> bool {
    match *rest {
        [a, b, low, high, ..] => {
            [a, b] == MARK && rest.len() < FRAME_BYTES + usize::from(u16::from_le_bytes([low, high]))
        }
        _ => rest.iter().zip(MARK).all(|(&byte, mark)| byte == mark),
    }
}

/// Appends games, each in one write, so that a kill can tear only the last.
pub struct RecordWriter {
    path: PathBuf,
    file: File,
    census: Census,
}

impl RecordWriter {
    /// Creates the file, or goes on with it after cutting off a torn game.
    pub fn open(path: &Path, listener: Listener) -> Result<RecordWriter, TrainError> {
        use std::io::{Seek, SeekFrom};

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
        let census = reader.census()?;
        let (mut file, end) = (reader.file, reader.sound_until);
        file.set_len(end).and_then(|()| file.seek(SeekFrom::Start(end))).map_err(about(path))?;
        Ok(RecordWriter { path: path.into(), file, census })
    }

    /// Adds a game.
    pub fn append(&mut self, record: &Record) -> Result<(), TrainError> {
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
