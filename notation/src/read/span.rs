//! A token's place in its line, which tells what stands around it.

use std::ops::Range;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Span {
    line: Arc<str>,
    range: Range<usize>,
}

impl Span {
    pub fn whole(text: &str) -> Span {
        Span { line: text.into(), range: 0..text.len() }
    }

    /// Another part of the same line.
    pub fn at(&self, range: Range<usize>) -> Span {
        Span { line: self.line.clone(), range }
    }

    /// The place where it starts, without any text.
    pub fn start(&self) -> Span {
        self.at(self.range.start..self.range.start)
    }

    pub fn text(&self) -> &str {
        &self.line[self.range.clone()]
    }

    pub fn before(&self) -> &str {
        &self.line[..self.range.start]
    }

    pub fn after(&self) -> &str {
        &self.line[self.range.end..]
    }

    pub fn whole_line(&self) -> &str {
        &self.line
    }

    pub fn shares_line_with(&self, other: &Span) -> bool {
        Arc::ptr_eq(&self.line, &other.line)
    }

    /// The line from the end of `previous`, or else from its start, through this span.
    pub fn text_since(&self, previous: Option<&Span>) -> &str {
        let start =
            previous.filter(|previous| previous.shares_line_with(self)).map_or(0, |previous| previous.range.end);
        &self.line[start.min(self.range.end)..self.range.end]
    }

    /// What stands between this span and `next`, if they share a line.
    pub fn gap_to(&self, next: &Span) -> Option<&str> {
        self.shares_line_with(next).then(|| self.line.get(self.range.end..next.range.start).unwrap_or_default())
    }
}
