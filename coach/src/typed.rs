//! Moves as people type them.

/// Without the number and the spaces of `1. e4` or `e2 e4`.
pub fn bare_move(line: &str) -> String {
    let after_digits = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let text =
        if after_digits.starts_with(['.', '…']) { after_digits.trim_start_matches(['.', '…']) } else { line };
    text.split_whitespace().collect()
}
