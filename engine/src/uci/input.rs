//! Lines from the client, however long and in whatever encoding.

use std::io::{BufRead, Read};

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) struct Line {
    pub(super) text: String,
    /// Whether the line exceeded `MAX_LINE_BYTES`, in which case `text` holds only its start.
    pub(super) is_too_long: bool,
}

/// `None` at the end of the input, or if it fails.
pub(super) fn read_line(input: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    let is_too_long = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_too_long {
        input.skip_until(b'\n').ok()?;
        bytes.truncate(80);
    }
    let text = String::from_utf8(bytes).unwrap_or_else(|error| decode_legacy(error.as_bytes()));
    Some(Line { text: text.trim_start_matches('\u{FEFF}').trim().into(), is_too_long })
}

/// Arena sends paths in the system's code page.
#[cfg(windows)]
fn decode_legacy(bytes: &[u8]) -> String {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetACP() -> u32;
    }
    let encoding = codepage::to_encoding(GetACP() as u16).unwrap_or(encoding_rs::WINDOWS_1252);
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

/// Cute Chess sends paths as Latin-1.
#[cfg(not(windows))]
fn decode_legacy(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
