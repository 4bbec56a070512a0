//! The container format of networks and checkpoints: a magic number, a version, the body, and a CRC-32 of all three.
//!
//! This crate is internal to Urok. Only [`FileError`], which `urok-eval` exports, is a stable API.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Why a file of Urok's cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Urok {0}")]
    WrongKind(&'static str),
    #[error("it has format version {0}, which this version of Urok does not know")]
    UnknownVersion(u32),
    #[error("it is over the limit of {0} MB")]
    TooLarge(u64),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

/// Parses the body of a file, for one version of a format.
pub type BodyReader<T> = fn(&mut Fields) -> Result<T, FileError>;

/// A kind of file, which holds a `T`.
#[derive(Debug)]
pub struct Format<T: 'static> {
    /// The name of this kind of file in error messages.
    pub name: &'static str,
    /// Its first bytes.
    pub magic: [u8; 8],
    /// A reader for each version ever written, starting with version 1. The last one reads the current version.
    pub readers: &'static [BodyReader<T>],
}

/// The length of the header: the magic number and the version.
pub const HEADER_BYTES: usize = 12;
const MAX_MEGABYTES: u64 = 1024;

impl<T> Format<T> {
    /// The magic number and the newest version.
    pub fn header(&self) -> Vec<u8> {
        self.header_of(self.readers.len() as u32)
    }

    fn header_of(&self, version: u32) -> Vec<u8> {
        [&self.magic[..], &version.to_le_bytes()].concat()
    }

    /// The reader of the version that the header at the start of `bytes` names.
    pub fn reader_for(&self, bytes: &[u8]) -> Result<BodyReader<T>, FileError> {
        let mut fields = Fields(bytes.strip_prefix(&self.magic).ok_or(FileError::WrongKind(self.name))?);
        let version = fields.next(u32::from_le_bytes)?;
        let reader = self.readers.get((version as usize).wrapping_sub(1));
        reader.copied().ok_or(FileError::UnknownVersion(version))
    }

    /// Builds a whole file of the newest version: the header, `body` and the checksum.
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        self.seal_as(self.readers.len() as u32, body)
    }

    /// The same, for a body of any version.
    pub fn seal_as(&self, version: u32, body: &[u8]) -> Vec<u8> {
        let mut bytes = [&self.header_of(version), body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Checks the header and the checksum of a whole file of any version, and parses its body.
    pub fn unseal(&self, bytes: &[u8]) -> Result<T, FileError> {
        let reader = self.reader_for(bytes)?;
        let (body, checksum) = bytes[HEADER_BYTES..].split_last_chunk().ok_or(Fields::CUT_SHORT)?;
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(FileError::Damaged("the checksum does not match"));
        }
        let mut fields = Fields(body);
        let content = reader(&mut fields)?;
        fields.finish()?;
        Ok(content)
    }

    /// Reads a file, but no further than its header if it is of another kind or too large.
    pub fn load(&self, path: &Path) -> Result<T, FileError> {
        let file = File::open(path)?;
        let mut bytes = Vec::new();
        (&file).take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        self.reader_for(&bytes)?;
        if file.metadata()?.len() > MAX_MEGABYTES << 20 {
            return Err(FileError::TooLarge(MAX_MEGABYTES));
        }
        file.take(MAX_MEGABYTES << 20).read_to_end(&mut bytes)?;
        self.unseal(&bytes)
    }
}

/// Bytes, read field by field.
#[derive(Debug)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    const CUT_SHORT: FileError = FileError::Damaged("it ends too soon");

    /// The next `count` bytes.
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], FileError> {
        self.0.split_off(..count).ok_or(Fields::CUT_SHORT)
    }

    /// The next value.
    pub fn next<T, const N: usize>(&mut self, decode: fn([u8; N]) -> T) -> Result<T, FileError> {
        Ok(decode(self.bytes(N)?.as_chunks().0[0]))
    }

    /// The next `count` values.
    pub fn many<T, const N: usize>(
        &mut self,
        count: usize,
        decode: impl Fn([u8; N]) -> T,
    ) -> Result<Vec<T>, FileError> {
        Ok(self.bytes(count * N)?.as_chunks().0.iter().map(|&bytes| decode(bytes)).collect())
    }

    fn finish(self) -> Result<(), FileError> {
        if self.0.is_empty() { Ok(()) } else { Err(FileError::Damaged("it goes on past its end")) }
    }
}
