//! Each move of an annotated line, with the way that it stands in the text.

use std::ops::Range;

use super::Text;
use super::vocabulary::{Cue, ends_sentence};
use crate::cursor::is_space;
use crate::read::markup::BOLD;
use crate::read::token::{Located, Token};

/// Text is not wrapped at fewer characters than this.
const FULL_LINE: usize = 50;

/// A move, be it played or only talked about. Moves that continue each other without a word between them are a *run*.
pub(super) struct Mention {
    /// Its number, the move, and the marks, comments and brackets that follow.
    pub tokens: Range<usize>,
    /// By its own number, or by another in its run.
    pub ply: Option<i32>,
    pub is_numbered: bool,
    pub is_square: bool,
    pub is_bold: bool,
    /// Whether no word stands between it and the move before it.
    pub follows_move: bool,
    pub starts_line: bool,
    /// Whether a result follows its run.
    pub leads_to_result: bool,
    pub lead: Lead,
    pub mood: Mood,
    pub tail: Tail,
    /// How many moves of its run follow it.
    pub to_come: usize,
    /// Whether it is in one run with the move before it.
    is_joined: bool,
}

/// What comes before a move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    EndOfSentence,
    /// A line's end or another line of play, but no full stop.
    Break,
    /// The end of a line that is so full that its sentence may go on.
    Wrap,
    Words,
    /// The move before it in its run.
    Run,
}

/// What comes after a run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tail {
    /// The end of the line, a new sentence, or another run.
    Nothing,
    FullStop,
    /// More of the same sentence.
    Words,
}

/// What its sentence says of a move. Where it says several things, the last of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mood {
    Plain,
    Narrated,
    Supposed,
    AfterTheEnd,
}

impl Mood {
    fn after(self, token: &Token) -> Mood {
        match token.word().and_then(Cue::of) {
            _ if matches!(token, Token::Result(_)) => Mood::AfterTheEnd,
            Some(Cue::Resignation) => Mood::AfterTheEnd,
            Some(Cue::Supposition | Cue::Conditional) => self.max(Mood::Supposed),
            Some(Cue::Narration) => self.max(Mood::Narrated),
            Some(Cue::Contrast) if self == Mood::Supposed => Mood::Plain,
            _ => self,
        }
    }
}

impl Text<'_> {
    /// The moves of one line of play, without those of its variations.
    pub(super) fn mentions(&self, line: Range<usize>) -> Vec<Mention> {
        let mut mentions: Vec<Mention> = Vec::new();
        let mut mood = Mood::Plain;
        let mut follows_move = true;
        let mut at = line.start;
        while at < line.end {
            let token = &self.tokens[at].token;
            if at > line.start && mood != Mood::AfterTheEnd && self.starts_sentence(at) && !follows_move {
                mood = Mood::Plain;
            }
            let Some(mut mention) = self.mention_at(at, &line) else {
                mood = mood.after(token);
                follows_move &= !matches!(token, Token::Word(_) | Token::Result(_));
                at = self.after(at);
                continue;
            };
            mention.follows_move = follows_move;
            self.relate(&mut mention, mentions.last().filter(|_| follows_move), at == line.start);
            if mention.lead == Lead::EndOfSentence && mood != Mood::AfterTheEnd {
                mood = Mood::Plain;
            }
            mention.mood = mention.mood.max(mood);
            // Moves that stand by themselves show that the game has not ended after all.
            if mention.lead != Lead::Words && mention.lead != Lead::Run && mention.tail == Tail::Nothing {
                mood = Mood::Plain;
            }
            follows_move = true;
            at = mention.tokens.end;
            mentions.push(mention);
        }
        share_within_runs(&mut mentions);
        mentions
    }

    /// The move that starts here, as far as it can be described without those around it.
    fn mention_at(&self, start: usize, line: &Range<usize>) -> Option<Mention> {
        let tokens = &self.tokens[..line.end];
        let ply = tokens[start].token.ply();
        let is_aside = |next: &&Located| matches!(next.token, Token::Comment(_) | Token::Sign);
        let asides = if ply.is_some() { 1 + tokens[start + 1..].iter().take_while(is_aside).count() } else { 0 };
        let Token::Move(written) = tokens.get(start + asides)?.token else { return None };
        let mut end = start + asides + 1;
        let belongs = |next: &Located, last: &Located| match next.token {
            Token::Open => !has_full_stop(last),
            _ => is_aside(&next) || matches!(next.token, Token::Nag(_)),
        };
        while tokens.get(end).is_some_and(|next| belongs(next, &tokens[end - 1])) {
            end = self.after(end);
        }
        let tail = tail_between(&tokens[end - 1], tokens.get(end));
        let mut rest_of_sentence =
            (end..line.end).take(3).take_while(|&at| tail == Tail::Words && !self.starts_sentence(at));
        let is_supposed =
            rest_of_sentence.any(|at| tokens[at].token.word().and_then(Cue::of) == Some(Cue::Conditional));
        Some(Mention {
            tokens: start..end,
            ply,
            is_numbered: ply.is_some(),
            is_square: written.is_square(),
            is_bold: tokens[start].span.before().ends_with(BOLD),
            follows_move: false,
            starts_line: start == 0 || !tokens[start - 1].span.shares_line_with(&tokens[start].span),
            leads_to_result: tokens.get(end).is_some_and(|next| matches!(next.token, Token::Result(_))),
            lead: Lead::Words,
            mood: if is_supposed { Mood::Supposed } else { Mood::Plain },
            tail,
            to_come: 0,
            is_joined: false,
        })
    }

    /// Finds the lead of a move. `previous` is the move before it, if no word is between them.
    fn relate(&self, mention: &mut Mention, previous: Option<&Mention>, is_first: bool) {
        let start = mention.tokens.start;
        let Some(previous) = previous.filter(|previous| previous.tail == Tail::Nothing) else {
            let is_after_sentence = is_first || mention.follows_move || self.starts_sentence(start);
            mention.lead = if is_after_sentence { Lead::EndOfSentence } else { self.lead_after_word(mention) };
            return;
        };
        let next_ply = previous.ply.map(|ply| ply + 1);
        mention.ply = mention.ply.or(next_ply);
        mention.is_joined = next_ply.is_none_or(|ply| mention.ply == Some(ply));
        mention.lead = match next_ply {
            _ if !mention.is_joined || mention.is_numbered && mention.starts_line => Lead::Break,
            // The square before it may be the last word of a remark.
            None if mention.is_numbered && self.tokens[start - 1].span.text().ends_with('!') => Lead::EndOfSentence,
            None if mention.is_numbered => Lead::Words,
            _ => Lead::Run,
        };
    }

    fn lead_after_word(&self, mention: &Mention) -> Lead {
        let previous = &self.tokens[mention.tokens.start - 1];
        match (mention.starts_line, &previous.token) {
            (_, Token::Close) | (true, Token::Comment(_)) => Lead::Break,
            (true, _) if previous.span.whole_line().chars().nth(FULL_LINE).is_some() => Lead::Wrap,
            (true, _) => Lead::Break,
            (false, _) => Lead::Words,
        }
    }

    fn starts_sentence(&self, at: usize) -> bool {
        let Some(previous) = at.checked_sub(1).map(|previous| &self.tokens[previous]) else { return true };
        let next = &self.tokens[at];
        if matches!(previous.token, Token::Stray) {
            true
        } else if previous.span.shares_line_with(&next.span) {
            ends_sentence(next.span.before())
        } else {
            let is_new_paragraph = next.line > previous.line + 1;
            is_new_paragraph || ends_sentence(previous.span.whole_line()) || previous.span.whole_line().starts_with('#')
        }
    }
}

fn tail_between(last: &Located, next: Option<&Located>) -> Tail {
    let has_comma = last.span.after().trim_start_matches(is_space).starts_with([',', ';']);
    match next.filter(|next| next.line <= last.line + 1).map(|next| &next.token) {
        _ if has_full_stop(last) => Tail::FullStop,
        Some(Token::Word(word)) if has_comma || word.starts_with(char::is_lowercase) => Tail::Words,
        Some(Token::Stray) => Tail::Words,
        _ => Tail::Nothing,
    }
}

/// The dot of `e.p.` is none.
fn has_full_stop(token: &Located) -> bool {
    let after = token.span.after().trim_start_matches(is_space);
    after.starts_with('.') && !after.starts_with("..") && !token.span.text().ends_with('p')
}

/// Gives each move what only the end of its run shows.
fn share_within_runs(mentions: &mut [Mention]) {
    for at in (1..mentions.len()).rev() {
        if let [previous, next] = &mut mentions[at - 1..=at]
            && next.is_joined
        {
            previous.ply = previous.ply.or(next.ply.map(|ply| ply - 1));
            previous.tail = next.tail;
            previous.leads_to_result = next.leads_to_result;
            previous.to_come = next.to_come + 1;
        }
    }
}
