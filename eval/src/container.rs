//! The frame around networks and checkpoints: a magic number, a version, the body, and a CRC-32 of all three.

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

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What errors call it.
    pub name: &'static str,
    /// Its first bytes.
    pub magic: [u8; 8],
    /// The version that is written.
    pub version: u32,
}

impl Format {
    /// The bytes of the magic number and the version.
    pub const HEADER_BYTES: usize = 12;
    const MAX_MEGABYTES: u64 = 1024;

    /// The magic number and the version.
    pub fn header(&self) -> Vec<u8> {
        [&self.magic[..], &self.version.to_le_bytes()].concat()
    }

    /// What follows a good header.
    pub fn after_header<'a>(&self, bytes: &'a [u8]) -> Result<Fields<'a>, FileError> {
        let mut fields = Fields(bytes.strip_prefix(&self.magic).ok_or(FileError::WrongKind(self.name))?);
        match fields.next(u32::from_le_bytes)? {
            version if version == self.version => Ok(fields),
            version => Err(FileError::UnknownVersion(version)),
        }
    }

    /// A whole file with this body.
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let mut bytes = [&self.header(), body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The body of a whole file.
    pub fn unseal<'a>(&self, bytes: &'a [u8]) -> Result<Fields<'a>, FileError> {
        let (body, checksum) = self.after_header(bytes)?.0.split_last_chunk().ok_or(Fields::CUT_SHORT)?;
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(FileError::Damaged("the checksum does not match"));
        }
        Ok(Fields(body))
    }

    /// Reads a file, but no further than its header if it is of another kind or too large.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(Format::HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        self.after_header(&bytes)?;
        if file.metadata()?.len() > Format::MAX_MEGABYTES << 20 {
            return Err(FileError::TooLarge(Format::MAX_MEGABYTES));
        }
        file.take(Format::MAX_MEGABYTES << 20).read_to_end(&mut bytes)?;
        Ok(bytes)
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

    /// Checks that nothing is left.
    pub fn finish(self) -> Result<(), FileError> {
        if self.0.is_empty() { Ok(()) } else { Err(FileError::Damaged("it goes on past its end")) }
    }
}
