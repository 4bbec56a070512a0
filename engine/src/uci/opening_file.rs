//! Random positions from a file of EPD. Only the lines that are picked are read, since such files have millions.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::iter;

use urok_movegen::{FenError, Position, Variant};

use super::input::read_line;

#[derive(Debug, thiserror::Error)]
pub(super) enum OpeningFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it holds no position")]
    Empty,
    #[error("line {line}: {cause}")]
    Fen { line: usize, cause: FenError },
}

pub(super) struct OpeningFile {
    file: BufReader<File>,
    bytes: u64,
}

impl OpeningFile {
    pub(super) fn open(path: &str) -> Result<OpeningFile, OpeningFileError> {
        let file = File::open(path)?;
        Ok(OpeningFile { bytes: file.metadata()?.len(), file: BufReader::new(file) })
    }

    /// The first position that starts after a random byte, or else the first of the file.
    pub(super) fn pick(&mut self, random: &mut fastrand::Rng) -> Result<Position, OpeningFileError> {
        self.file.seek(SeekFrom::Start(random.u64(..self.bytes.max(1))))?;
        (&mut self.file).bytes().map_while(Result::ok).find(|byte| matches!(byte, b'\n' | b'\r'));
        let mut fen = self.next_fen();
        if fen.is_none() {
            self.file.rewind()?;
            fen = self.next_fen();
        }
        match Position::from_fen(&fen.ok_or(OpeningFileError::Empty)?, Variant::Chess960) {
            Ok(position) => Ok(position),
            Err(cause) => Err(OpeningFileError::Fen { line: self.number_of_last_line()?, cause }),
        }
    }

    fn next_fen(&mut self) -> Option<String> {
        let line = iter::from_fn(|| read_line(&mut self.file)).find(|line| !line.text.is_empty())?;
        let fields = line.text.split([' ', '\t', ';']).filter(|field| !field.is_empty());
        Some(Vec::from_iter(fields.take(4)).join(" "))
    }

    fn number_of_last_line(&mut self) -> io::Result<usize> {
        let last_byte = self.file.stream_position()?.saturating_sub(1);
        self.file.rewind()?;
        let before = (&mut self.file).take(last_byte).bytes().map_while(Result::ok);
        Ok(1 + before.filter(|&byte| byte == b'\n').count())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const FIRST: &str = "4k3/8/8/8/8/8/8/4K2R w K -";
    const LAST: &str = "4k3/8/8/8/8/8/8/R3K3 b Q -";

    /// All that many picks give.
    fn picks(text: &str) -> Vec<String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut openings = OpeningFile::open(file.path().to_str().unwrap()).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let pick = || openings.pick(&mut random).map_or_else(|cause| cause.to_string(), |start| start.to_string());
        Vec::from_iter(BTreeSet::from_iter(iter::repeat_with(pick).take(100)))
    }

    #[test]
    fn every_line_may_be_picked() {
        for text in [format!("{FIRST}\n{LAST}"), format!("\u{FEFF}{FIRST}; id \"a\";\r\n \r\n{LAST} 0 1\r\n\r\n")] {
            assert_eq!(picks(&text), [FIRST, LAST].map(|fen| format!("{fen} 0 1")));
        }
    }

    #[test]
    fn a_line_is_read_only_when_it_is_picked() {
        let fault = "line 3: a FEN has 8 ranks, and this one has 1";
        assert_eq!(picks(&format!("{FIRST}\n\nno position\n")), [&format!("{FIRST} 0 1"), fault]);
        assert_eq!([picks(""), picks("\n \n")], [["it holds no position"]; 2]);
    }
}
