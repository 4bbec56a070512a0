//! A game with its judgements, in the form that all reports draw on.

use urok_engine::{Engine, Limits, Score};
use urok_movegen::{Color, Move, Position};
use urok_notation::{GameResult, Notation, Ply, Record, move_number};
use urok_words::Language;

use crate::judge::Judge;
use crate::words::Wording;
use crate::{Advantage, Judgement, Mark, Reason, Turn};

/// A move's accuracy halves with each such loss of winning chances.
const ACCURACY_HALF_LIFE: f64 = 0.10;

/// A move is judged again if the next search finds it worse by this share of the winning chances.
const LATE_NEWS: f64 = 0.10;

/// A judged game.
///
/// ```
/// use urok_engine::{Engine, Limits};
/// use urok_notation::{Notation, ReadOptions, Reader};
/// use urok_review::{Review, Turn};
/// use urok_words::Language;
///
/// let record = Reader::new(&b"1. f3 e5 2. g4 Qh4#"[..], ReadOptions::default()).next().unwrap()?;
/// let mut engine = Engine::new()?;
/// let judgements: Vec<_> = Turn::all_of(&record).map(|turn| turn.judge(&mut engine, &Limits::depth(4))).collect();
/// let review = Review::new(record, judgements).with_language(Language::Czech);
/// assert_eq!(review.record().plies().len(), review.judgements().count());
/// assert!(review.to_text(Notation::Czech).contains("2. g4?? dovoluje mat 1. tahem: 2... Dh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) record: Record,
    /// One for each move of the main line.
    pub(crate) steps: Vec<Step>,
    language: Language,
    /// Where and why the record stops short of the game that was written down.
    pub(crate) fault: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub before: Position,
    pub after: Position,
    /// `None` for a null move.
    pub played: Option<Move>,
    pub judgement: Option<Judgement>,
}

impl Review {
    /// Joins a record and the judgements of its [turns](crate::Turn::all_of), in any order. A move without one goes
    /// unmarked.
    pub fn new(record: Record, judgements: impl IntoIterator<Item = Judgement>) -> Review {
        let positions = record.positions().zip(record.positions().skip(1));
        let step = |(ply, (before, after)): (&Ply, _)| Step { before, after, played: ply.played(), judgement: None };
        let mut steps: Vec<Step> = record.plies().iter().zip(positions).map(step).collect();
        for judgement in judgements {
            if let Some(step) = steps.get_mut(judgement.ply) {
                step.judgement = Some(judgement);
            }
        }
        tell_each_mate_once(&mut steps);
        Review { record, steps, language: Language::English, fault: None }
    }

    /// Judges again, from the last move to the first, each move whose refutation only the next move's searches found.
    pub fn carry_back(&mut self, engine: &mut Engine, limits: &Limits) {
        for turn in Vec::from_iter(Turn::all_of(&self.record)).iter().rev() {
            let [step, next, ..] = &mut self.steps[turn.ply..] else { continue };
            let (Some(judgement), Some(next)) = (&mut step.judgement, &next.judgement) else { continue };
            let answer = if next.played.score > next.best.score { &next.played } else { &next.best };
            if judgement.loss.is_some() && answer.preceded_by(turn.played).loss_against(&judgement.played) >= LATE_NEWS
            {
                *judgement = Judge::new(turn, engine, limits).judge_knowing(answer);
            }
        }
        tell_each_mate_once(&mut self.steps);
    }

    /// Words its reports in this language, and not in English. The keys of JSON and the tags of PGN stay as they are.
    pub fn with_language(self, language: Language) -> Review {
        Review { language, ..self }
    }

    /// Has its page say that the moves stop at this fault.
    #[doc(hidden)]
    pub fn with_fault(self, fault: Option<String>) -> Review {
        Review { fault, ..self }
    }

    /// The game as it was given.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// In the order of the moves.
    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.steps.iter().filter_map(|step| step.judgement.as_ref())
    }

    pub(crate) fn wording(&self, notation: Notation) -> Wording {
        Wording { words: self.language.words(), notation }
    }

    /// From 0 to 100: the mean over a side's moves, where the best move counts 100, and each tenth of the winning
    /// chances that a move gives up halves that. `None` for a side that never had a choice.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        accuracy_of(&Vec::from_iter(self.judgements_of(side).filter_map(|judgement| judgement.loss)))
    }

    pub(crate) fn count(&self, side: Color, mark: Mark) -> usize {
        self.judgements_of(side).filter(|judgement| judgement.mark == Some(mark)).count()
    }

    pub(crate) fn judgements_of(&self, side: Color) -> impl Iterator<Item = &Judgement> {
        self.steps.iter().filter(move |step| step.before.turn() == side).filter_map(|step| step.judgement.as_ref())
    }

    /// The event, the date and the result, as far as they are known and not its name already.
    pub(crate) fn details(&self) -> String {
        let result = Some(self.record.result()).filter(|&result| result != GameResult::Open);
        let result = result.map(|result| self.language.words().result(result.token()));
        let name = self.record.name();
        let date = self.record.tag("Date").map(|date| date.trim_end_matches(['?', '.']));
        let details = [self.record.tag("Event"), date, result.as_deref()];
        Vec::from_iter(details.into_iter().flatten().filter(|&detail| Some(detail) != name.as_deref())).join(" · ")
    }
}

/// A mate that was told at a side's last move is not told again at each move up to the end.
fn tell_each_mate_once(steps: &mut [Step]) {
    let mut is_told = [false; 2];
    for judgement in steps.iter_mut().filter_map(|step| step.judgement.as_mut()) {
        let is_told = &mut is_told[judgement.before.turn().index()];
        let is_mated = matches!(judgement.reason(), Some(Reason::AllowsMate(_) | Reason::FacesMate(_)));
        if *is_told && judgement.mark.is_none() {
            judgement.proofs.clear();
        }
        *is_told = is_mated || *is_told && matches!(judgement.played.score, Score::Mate(..=0));
    }
}

/// Of moves that gave up these winning chances.
pub(crate) fn accuracy_of(losses: &[f64]) -> Option<f64> {
    let sum: f64 = losses.iter().map(|loss| 100.0 * (-loss / ACCURACY_HALF_LIFE).exp2()).sum();
    (!losses.is_empty()).then(|| sum / losses.len() as f64)
}

pub(crate) fn percent(accuracy: Option<f64>) -> String {
    accuracy.map_or("–".into(), |accuracy| format!("{accuracy:.0}%"))
}

impl Step {
    pub fn mark(&self) -> Option<Mark> {
        self.judgement.as_ref()?.mark
    }

    /// The score after the move.
    pub fn advantage(&self) -> Option<Advantage> {
        Some(Advantage::after_move(self.judgement.as_ref()?.played.score, self.before.turn()))
    }

    pub fn spelled(&self, notation: Notation) -> String {
        self.played.map_or("--".into(), |mv| notation.spell(&self.before, mv))
    }

    /// `fxg5??`
    pub fn marked(&self, notation: Notation) -> String {
        self.spelled(notation) + self.mark().map_or("", Mark::sign)
    }

    /// `3... fxg5??`
    pub fn label(&self, notation: Notation) -> String {
        format!("{} {}", move_number(&self.before), self.marked(notation))
    }

    pub fn remark(&self, wording: Wording) -> Option<String> {
        self.judgement.as_ref()?.remark(wording)
    }

    pub fn lessons(&self, wording: Wording) -> Vec<String> {
        self.judgement.iter().flat_map(|judgement| judgement.lessons(wording)).collect()
    }

    pub fn advice(&self, wording: Wording) -> Option<String> {
        self.judgement.as_ref()?.advice(wording)
    }
}
