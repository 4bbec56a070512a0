//! Which of the moves in a text were played.
//!
//! After prose, a line of play goes on at the move number that is due. Where several moves have that number, it is the
//! one that stands most apart from the sentences around it. The board has no say, or an illegal move would give way to
//! a legal remark in silence.

use super::mention::{Lead, Mention, Mood, Tail};
use crate::read::note::NoteKind;
use crate::read::token::FIRST_PLY;

/// How many moves a remark may name before the game goes on.
const LONGEST_REMARK: usize = 200;
/// How many moves a run may have and still be the subject of a sentence.
const LONGEST_SUBJECT: usize = 8;

/// How much a move looks like one of the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// It is played only if the game cannot go on without it.
    InSentence,
    Doubtful,
    OpensSentence,
    Likely,
    Apart,
    Bold,
}

impl Mention {
    fn standing(&self) -> Standing {
        let ends_clean = self.tail == Tail::Nothing;
        let is_long = self.to_come >= 2 || self.leads_to_result;
        match (self.lead, self.mood) {
            (_, Mood::AfterTheEnd) if !ends_clean || matches!(self.lead, Lead::Words | Lead::Run) => {
                Standing::InSentence
            }
            _ if self.is_bold => Standing::Bold,
            (Lead::EndOfSentence | Lead::Break | Lead::Wrap, _) if ends_clean => Standing::Apart,
            (Lead::EndOfSentence, _) if self.tail == Tail::FullStop => Standing::Apart,
            (_, Mood::Supposed) if ends_clean && is_long => Standing::Doubtful,
            (_, Mood::Supposed) => Standing::InSentence,
            (Lead::Words | Lead::Break | Lead::Wrap, Mood::Narrated) => Standing::Likely,
            (Lead::EndOfSentence | Lead::Break, _) => Standing::OpensSentence,
            (Lead::Words, _) if ends_clean && self.is_numbered => Standing::Likely,
            _ if ends_clean && (self.is_numbered || !self.is_square && self.to_come > 0) => Standing::Doubtful,
            _ => Standing::InSentence,
        }
    }

    /// Whether it needs no later move to bear it out.
    fn speaks_for_itself(&self) -> bool {
        match self.standing() {
            Standing::Bold | Standing::Apart => true,
            Standing::Likely | Standing::OpensSentence => {
                self.follows_move || self.to_come + usize::from(self.tail == Tail::Nothing) >= 2
            }
            Standing::Doubtful | Standing::InSentence => false,
        }
    }

    fn is_numbered_past(&self, ply: i32) -> bool {
        self.is_numbered && self.ply > Some(ply)
    }
}

/// What was chosen of one line of play.
#[derive(Default)]
pub(super) struct Choice {
    /// The mentions that were played, each with its ply.
    pub played: Vec<(usize, i32)>,
    pub doubts: Vec<(usize, NoteKind)>,
}

pub(super) struct Chooser<'a> {
    mentions: &'a [Mention],
    is_variation: bool,
    has_numbers: bool,
    /// The ply of the next move.
    due: i32,
    choice: Choice,
}

/// `replaced` is the ply that a variation starts at, and `None` for the main line.
pub(super) fn choose(mentions: &[Mention], replaced: Option<i32>) -> Choice {
    let first_number = mentions.iter().find(|mention| mention.is_numbered).and_then(|mention| mention.ply);
    let mut chooser = Chooser {
        mentions,
        is_variation: replaced.is_some(),
        has_numbers: first_number.is_some(),
        due: replaced.or(mentions.first().and_then(|first| first.ply)).or(first_number).unwrap_or(FIRST_PLY),
        choice: Choice::default(),
    };
    let mut at = 0;
    while let Some(next) = chooser.next_played(at) {
        chooser.play(next);
        at = next + 1;
        if mentions[next].leads_to_result && mentions[next].to_come == 0 {
            break;
        }
    }
    chooser.choice
}

impl<'a> Chooser<'a> {
    fn play(&mut self, at: usize) {
        let mention = &self.mentions[at];
        // Some writers give Black's move a single dot too.
        let ply = mention.ply.filter(|&ply| mention.is_numbered && ply != self.due & !1).unwrap_or(self.due);
        self.choice.played.push((at, ply));
        self.due = ply + 1;
    }

    fn next_played(&mut self, at: usize) -> Option<usize> {
        if self.mentions.get(at)?.follows_move && !self.opens_remark(at) {
            return Some(at);
        }
        let next = self.resumption(at);
        let mut passed_over = at..next.unwrap_or(self.mentions.len());
        let doubt = passed_over.find(|&at| self.is_like_the_game(&self.mentions[at], next.is_none()));
        self.choice.doubts.extend(doubt.map(|at| (at, NoteKind::ReadAsComment)));
        next
    }

    /// Whether a reader might miss a move that is passed over. After the last one played, no later number settles it.
    fn is_like_the_game(&self, mention: &Mention, is_after_last: bool) -> bool {
        let may_go_on = if mention.is_numbered {
            mention.ply >= Some(self.due)
                && (mention.mood < Mood::Supposed || mention.tail == Tail::Nothing && mention.mood != Mood::AfterTheEnd)
        } else {
            mention.starts_line && !mention.is_square
        };
        is_after_last && may_go_on || mention.standing() >= Standing::Apart && mention.tail == Tail::Nothing
    }

    /// Whether a move that follows the game's last without a word between is the subject of a sentence, as in
    /// `3. Bc4 f7 is weak`.
    fn opens_remark(&self, at: usize) -> bool {
        let mention = &self.mentions[at];
        let is_first = self.choice.played.is_empty();
        let is_last = mention.to_come == 0;
        if mention.tail != Tail::Words || mention.to_come >= LONGEST_SUBJECT || is_first && !self.is_variation {
            return false;
        }
        if mention.is_numbered && mention.ply != Some(self.due) {
            return mention.ply < Some(self.due) || self.is_variation;
        }
        let is_bare = is_last && !mention.is_numbered;
        if is_bare && (is_first || self.needs_number() || mention.starts_line && mention.is_square) {
            return true;
        }
        let to_beat = if is_bare { Standing::Doubtful } else { mention.standing().max(Standing::Likely) };
        let is_rival = |other: &Mention| {
            other.is_numbered
                && other.ply == Some(self.due)
                && other.standing() > to_beat
                && (other.is_bold || other.lead != Lead::Words)
        };
        let is_set_off = is_last || mention.starts_line || mention.lead != Lead::Run;
        is_set_off && self.remark_from(at + 1).any(|(_, other)| is_rival(other))
    }

    /// White's moves have numbers, if any have.
    fn needs_number(&self) -> bool {
        self.has_numbers && self.due % 2 == 0
    }

    /// The moves from `start` on, through the first that shows the game to have gone past the one that is due.
    fn remark_from(&self, start: usize) -> impl Iterator<Item = (usize, &'a Mention)> + use<'a> {
        let due = self.due;
        let mentions = (start..).zip(&self.mentions[start..]).take(LONGEST_REMARK);
        mentions.scan(false, move |has_ended, (at, mention)| {
            let ends = mention.is_numbered_past(due) && mention.standing() >= Standing::Apart;
            (!std::mem::replace(has_ended, ends)).then_some((at, mention))
        })
    }

    /// Where the line goes on after prose.
    fn resumption(&mut self, start: usize) -> Option<usize> {
        let favourites = self.favourites(start);
        if self.is_variation {
            return favourites.first().copied();
        }
        let later = self.remark_from(start).filter(|(_, next)| next.is_numbered_past(self.due));
        let sequel = later.filter(|(_, next)| next.standing() >= Standing::OpensSentence).last();
        let (at, is_sure) = match favourites.first().map(|&at| (at, &self.mentions[at])) {
            Some((at, first)) if first.standing() > Standing::InSentence => {
                let is_borne_out = sequel.is_some() && (first.is_numbered || first.lead != Lead::Words);
                (at, favourites.len() == 1 && (is_borne_out || first.speaks_for_itself()))
            }
            _ if let Some((at, mention)) = self.unnumbered(start).find(|(_, next)| self.stands_free(next)) => {
                (at, mention.standing() >= Standing::Apart)
            }
            _ => {
                let (sequel_at, sequel) = sequel?;
                let stopgap = self.unnumbered(start).find(|(_, next)| next.lead != Lead::Words).map(|(at, _)| at);
                match favourites.last().copied().or(stopgap) {
                    Some(at) => (
                        at,
                        favourites.len() == 1 && self.mentions[at].is_numbered && self.mentions[at].mood == Mood::Plain,
                    ),
                    // A move is missing, which the board will report.
                    None => return sequel.speaks_for_itself().then_some(sequel_at),
                }
            }
        };
        self.choice.doubts.extend((!is_sure).then_some((at, NoteKind::ReadAsMove)));
        Some(at)
    }

    /// The moves of the best standing, among those with the ply that is due.
    fn favourites(&self, start: usize) -> Vec<usize> {
        let is_due = |mention: &Mention| {
            mention.ply == Some(self.due) && (mention.is_numbered || mention.starts_line || mention.lead != Lead::Run)
        };
        let candidates = || self.remark_from(start).filter(|(_, mention)| is_due(mention));
        let best = candidates().map(|(_, mention)| mention.standing()).max();
        candidates().filter(|(_, mention)| Some(mention.standing()) == best).map(|(at, _)| at).collect()
    }

    /// The runs without any number, if the move that is due may lack one.
    fn unnumbered(&self, start: usize) -> impl Iterator<Item = (usize, &'a Mention)> {
        let starts_run = |mention: &Mention| mention.ply.is_none() && mention.lead != Lead::Run;
        self.remark_from(start).filter(move |(_, mention)| starts_run(mention) && !self.needs_number())
    }

    fn stands_free(&self, unnumbered: &Mention) -> bool {
        match unnumbered.standing() {
            Standing::Apart | Standing::Bold => unnumbered.tail == Tail::Nothing || !unnumbered.is_square,
            Standing::InSentence => false,
            _ => !self.has_numbers && !unnumbered.is_square,
        }
    }
}
