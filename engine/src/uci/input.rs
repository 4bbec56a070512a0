//! Lines from the client, however long and in whatever encoding.

use std::io::{BufRead, Read};

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) struct Line {
    pub(super) text: String,
    /// Whether the line exceeded `MAX_LINE_BYTES`, in which case `text` holds only its start.
    pub(super) is_too_long: bool,
}

/// The next line that is not empty. CR and LF both end one. `None` at the end of the input, or if it fails.
pub(super) fn read_line(input: &mut impl BufRead) -> Option<Line> {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let content = input.bytes().map_while(Result::ok).skip_while(is_line_end);
    let mut content = content.take_while(|byte| !is_line_end(byte));
    let mut bytes = Vec::from_iter(content.by_ref().take(MAX_LINE_BYTES + 1));
    if bytes.is_empty() {
        return None;
    }
    let is_too_long = bytes.len() > MAX_LINE_BYTES;
    if is_too_long {
        content.for_each(drop);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_mix_of_cr_and_lf_ends_a_line() {
        let mut input = &b"uci\risready\r\nd\n\rstop\r\rquit"[..];
        let lines = Vec::from_iter(std::iter::from_fn(|| read_line(&mut input)).map(|line| line.text));
        assert_eq!(lines, ["uci", "isready", "d", "stop", "quit"]);
    }
}
