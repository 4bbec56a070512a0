//! Bytes as numbered lines of text, a block at a time.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::encoding::{Encoding, Guesser, sniff_utf16};
use super::error::ReadErrorKind;
use super::{MAX_GAME_BYTES, ReadOptions};

const BLOCK_BYTES: usize = 64 * 1024;

type Source<'a> = Box<dyn Read + Send + 'a>;

pub(super) struct TextLine {
    pub number: usize,
    pub text: String,
}

pub(super) struct Lines<'a> {
    source: Source<'a>,
    encoding: Option<Encoding>,
    guesser: Guesser,
    /// Bytes that have been read, of a line that has not ended yet.
    unfinished: Vec<u8>,
    ready: VecDeque<TextLine>,
    next_number: usize,
    has_begun: bool,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>, options: ReadOptions) -> Lines<'a> {
        Lines {
            source,
            encoding: options.encoding,
            guesser: Guesser::new(options.notation.or(options.usual_notation).unwrap_or_default()),
            unfinished: Vec::new(),
            ready: VecDeque::new(),
            next_number: 1,
            has_begun: false,
            has_ended: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<TextLine>, ReadErrorKind> {
        while self.ready.is_empty() && !self.has_ended {
            self.read_block()?;
        }
        Ok(self.ready.pop_front())
    }

    pub fn guessed_encoding(&self) -> Option<Encoding> {
        self.guesser.guess
    }

    /// Makes a line the next one again.
    pub fn put_back(&mut self, line: TextLine) {
        self.ready.push_front(line);
    }

    /// Wraps the source in a decoder. The bytes pass through unchanged unless an encoding was named, or a byte-order
    /// mark or UTF-16 is detected.
    fn begin(&mut self) -> io::Result<()> {
        const HEAD_BYTES: u64 = 1024;
        let mut source = mem::replace(&mut self.source, Box::new(io::empty()));
        let mut head = Vec::new();
        if (source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)? as u64) < HEAD_BYTES {
            // The input has ended. Reading a terminal again would wait for a second end-of-file.
            source = Box::new(io::empty());
        }
        let encoding = self.encoding.or_else(|| sniff_utf16(&head)).map(|encoding| encoding.0);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        self.source = Box::new(decoder.build(io::Cursor::new(head).chain(source)));
        Ok(())
    }

    fn read_block(&mut self) -> Result<(), ReadErrorKind> {
        let is_first = !mem::replace(&mut self.has_begun, true);
        if is_first {
            self.begin()?;
        }
        let mut block = mem::take(&mut self.unfinished);
        self.has_ended = self.source.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block)? < BLOCK_BYTES;
        if is_first && is_binary(&block) {
            return Err(ReadErrorKind::NotText);
        }
        if !self.has_ended {
            self.unfinished = block.split_off(end_of_whole_lines(&block));
        }
        let text = self.guesser.decode(&block);
        let mut rest = &*text;
        while !rest.is_empty() {
            let length = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
            let (line, end) = rest.split_at(length);
            self.ready.push_back(TextLine { number: self.next_number, text: without_controls(line) });
            self.next_number += usize::from(!end.is_empty());
            rest = end.strip_prefix("\r\n").or(end.get(1..)).unwrap_or_default();
        }
        Ok(())
    }
}

/// Control characters become spaces, so that they cannot reach a terminal or another program.
fn without_controls(line: &str) -> String {
    // Unlike `all`, this looks at many bytes at once.
    let is_plain = line.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if is_plain { line.into() } else { line.replace(|sign: char| sign.is_control() && sign != '\t', " ") }
}

/// Where the block's last complete line ends. A line longer than any game is cut between words, to bound memory.
fn end_of_whole_lines(block: &[u8]) -> usize {
    let after_last = |bytes: &[u8], ends: &[u8]| bytes.iter().rposition(|byte| ends.contains(byte)).map(|at| at + 1);
    // A CR at the very end may be the first half of a CRLF.
    match after_last(block.strip_suffix(b"\r").unwrap_or(block), b"\n\r") {
        Some(end) => end,
        None if block.len() > MAX_GAME_BYTES => after_last(block, b" ").unwrap_or(block.len()),
        None => 0,
    }
}

/// Archives and documents are full of control bytes. Text may have a few, or be padded with zeros.
fn is_binary(block: &[u8]) -> bool {
    let controls = block.iter().filter(|&&byte| matches!(byte, 1..=8 | 14..=25 | 28..=31)).count();
    controls > 2 + block.len() / 50 || block.len() == BLOCK_BYTES && block.iter().all(|&byte| byte == 0)
}
