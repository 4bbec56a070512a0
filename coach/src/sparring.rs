//! The course of one game against Urok.

use std::time::Duration;

use urok_engine::{Clock, Engine, Level, Limits, Report, ResourceError, Score};
use urok_movegen::{Color, Game, IllegalMove, Move, Position};
use urok_notation::{GameResult, Record};
use urok_review::internal::{clock_comment, time_left};
use urok_review::{Chance, Judgement, Mark, Turn};
use urok_words::Language;

use crate::names::with_names_in;
use crate::{Ending, Hint, Terms, Threat};

/// The search at full strength behind a hint, a threat, a warning, or the answer to a draw offer.
const ADVICE_NODES: u64 = 200_000;

/// Urok takes a draw if it is not ahead by more than this, in centipawns. Early in the game it must be a pawn behind.
const DRAW_MARGIN: i32 = 30;
const EARLY_DRAW_MARGIN: i32 = -100;
const EARLY_MOVES: u16 = 20;

/// What the person does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Plays a move.
    Move(Move),
    /// Asks for the best move. In a coached game, each time it gets one more step.
    Hint,
    /// Asks what Urok threatens.
    Threat,
    /// Goes back to before the person's last move, or before the resignation or the agreed draw.
    TakeBack,
    /// Offers a draw.
    OfferDraw,
    /// Gives up.
    Resign,
}

/// What comes of a command, or of Urok's turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    PlayerMoved {
        before: Position,
        mv: Move,
    },
    UrokMoved {
        before: Position,
        mv: Move,
    },
    Illegal(IllegalMove),
    /// In a coached game, the move just played is a blunder. There is time to take it back before Urok answers.
    Blunder(Box<Judgement>),
    Hint(Hint),
    Threat(Threat),
    TakenBack,
    NothingToTakeBack,
    DrawDeclined,
    Ended(Ending),
    /// The command needs the person to be on move, and Urok is, or the game is over.
    OutOfTurn,
}

impl Event {
    /// Whether the record has changed, and is worth saving.
    pub fn changes_the_record(&self) -> bool {
        matches!(self, Event::PlayerMoved { .. } | Event::UrokMoved { .. } | Event::TakenBack | Event::Ended(_))
    }
}

/// A game between a person and Urok.
pub struct Sparring {
    terms: Terms,
    engine: Engine,
    advice: Limits,
    game: Game,
    /// The tags and annotations. It is brought up to date with the game after each change.
    record: Record,
    /// An ending that does not follow from the moves.
    other_ending: Option<Ending>,
    /// The time that the side to move has used on this move.
    thought: Duration,
    /// The hints that this position has had.
    hints_given: usize,
}

impl Sparring {
    /// Goes on from the end of a record, which for a new game is [`Record::default`].
    pub fn new(mut record: Record, terms: Terms) -> Result<Sparring, ResourceError> {
        let game = record.game();
        let other_ending = match record.result() {
            _ if game.outcome().is_some() => None,
            GameResult::Open => {
                terms.save_in(&mut record);
                None
            }
            result => Some(Ending::Recorded(result)),
        };
        let mut sparring = Sparring {
            terms,
            engine: Engine::new()?,
            advice: Limits::nodes(ADVICE_NODES),
            game,
            record,
            other_ending,
            thought: Duration::ZERO,
            hints_given: 0,
        };
        sparring.update_record();
        Ok(sparring)
    }

    /// With other limits for the search behind a hint, a threat, a warning, or the answer to a draw offer.
    #[doc(hidden)]
    pub fn with_advice(self, advice: Limits) -> Sparring {
        Sparring { advice, ..self }
    }

    /// What was settled at the start.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The moves so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game with its tags and its result, as it is saved.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record as the person should see it, with "Player" and "Urok" in their own language.
    pub fn record_in(&self, language: Language) -> Record {
        with_names_in(self.record.clone(), language)
    }

    /// `None` while the game goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.game.outcome().map(Ending::ByRule).or(self.other_ending)
    }

    /// Whether the game waits for [`Sparring::answer`].
    pub fn is_uroks_turn(&self) -> bool {
        self.ending().is_none() && self.game.position().turn() != self.terms.player
    }

    /// What a side has on its clock, if the game has one.
    pub fn time_left(&self, side: Color) -> Option<Duration> {
        let is_to_move = self.game.position().turn() == side;
        let own_moves = self.record.plies().iter().rev().skip(usize::from(is_to_move)).step_by(2);
        let after_last_move = own_moves.filter_map(time_left).next().unwrap_or(self.terms.clock?.base);
        Some(after_last_move.saturating_sub(if is_to_move { self.thought } else { Duration::ZERO }))
    }

    /// Charges the side to move with this time. Urok charges its own.
    pub fn spend(&mut self, time: Duration) -> Vec<Event> {
        self.thought = self.thought.saturating_add(time);
        let position = self.game.position();
        let side = position.turn();
        if self.ending().is_some() || self.time_left(side) != Some(Duration::ZERO) {
            return Vec::new();
        }
        let can_mate = position.by_color(!side).has_several();
        vec![self.end(if can_mate { Ending::OutOfTime(side) } else { Ending::OutOfTimeAgainstBareKing })]
    }

    /// Makes Urok's move, if it is its turn.
    pub fn answer(&mut self) -> Vec<Event> {
        if !self.is_uroks_turn() {
            return Vec::new();
        }
        let mut limits =
            Limits::level(Level::new(self.terms.elo, self.terms.seed).with_human_pace(self.terms.is_paced));
        let clock = self.time_left(!self.terms.player).zip(self.terms.clock);
        limits.clock = clock.map(|(left, control)| Clock::new(left, control.increment));
        let report = self.search(&limits);
        let flag = self.spend(report.time);
        report.best_move().filter(|_| flag.is_empty()).map_or(flag, |mv| self.play(mv))
    }

    /// Does what the person asks, and tells what came of it.
    pub fn obey(&mut self, command: Command) -> Vec<Event> {
        let mut events = self.obey_at_once(command);
        if let [Event::PlayerMoved { .. }] = events[..] {
            events.extend(self.warning());
        }
        events
    }

    /// Leaves out the coach's [warning](Sparring::warning), so that a move can be shown and saved before that search.
    #[doc(hidden)]
    pub fn obey_at_once(&mut self, command: Command) -> Vec<Event> {
        match command {
            Command::TakeBack => vec![self.take_back()],
            _ if self.ending().is_some() => vec![Event::OutOfTurn],
            Command::Resign => vec![self.end(Ending::Resignation(self.terms.player))],
            _ if self.is_uroks_turn() => vec![Event::OutOfTurn],
            Command::Move(mv) => self.play(mv),
            Command::Hint => self.hint().map(Event::Hint).into_iter().collect(),
            Command::Threat => {
                vec![Event::Threat(Threat::find(self.game.position(), &mut self.engine, &self.advice))]
            }
            Command::OfferDraw if self.accepts_draw() => vec![self.end(Ending::Agreement)],
            Command::OfferDraw => vec![Event::DrawDeclined],
        }
    }

    /// Of the person's last move, if the game is coached and Urok has yet to answer.
    #[doc(hidden)]
    pub fn warning(&mut self) -> Option<Event> {
        let mut earlier = (self.terms.is_coached && self.is_uroks_turn()).then(|| self.game.clone())?;
        let mv = earlier.undo()?;
        let turn = Turn::new(&earlier, mv)?;
        let judgement = turn.judge(&mut self.engine, &self.advice);
        (judgement.mark() == Some(Mark::Blunder)).then(|| Event::Blunder(judgement.into()))
    }

    fn hint(&mut self) -> Option<Hint> {
        let chance = Chance::find(&self.game, &mut self.engine, &self.advice)?;
        let steps = Hint::steps(self.game.position(), &chance);
        self.hints_given += 1;
        steps.get(self.hints_given - 1).filter(|_| self.terms.is_coached).or(steps.last()).copied()
    }

    fn play(&mut self, mv: Move) -> Vec<Event> {
        let before = self.game.position().clone();
        let clock = self.time_left(before.turn()).zip(self.terms.clock);
        if let Err(rule) = self.game.play(mv) {
            return vec![Event::Illegal(rule)];
        }
        self.begin_turn();
        if let (Some((left, control)), Some(ply)) = (clock, self.record.plies_mut().last_mut()) {
            ply.add_comment(&clock_comment(left + control.increment));
        }
        let is_players = before.turn() == self.terms.player;
        let moved = if is_players { Event::PlayerMoved { before, mv } } else { Event::UrokMoved { before, mv } };
        [moved].into_iter().chain(self.ending().map(Event::Ended)).collect()
    }

    fn take_back(&mut self) -> Event {
        if self.other_ending.take().is_none() {
            let plies = if self.game.position().turn() == self.terms.player { 2 } else { 1 };
            if self.game.moves().len() < plies {
                return Event::NothingToTakeBack;
            }
            for _ in 0..plies {
                self.game.undo();
            }
        }
        self.begin_turn();
        Event::TakenBack
    }

    fn begin_turn(&mut self) {
        self.thought = Duration::ZERO;
        self.hints_given = 0;
        self.update_record();
    }

    fn accepts_draw(&mut self) -> bool {
        let margin = if self.game.position().fullmove_number() < EARLY_MOVES { EARLY_DRAW_MARGIN } else { DRAW_MARGIN };
        self.search(&self.advice.clone()).score() >= Score::Centipawns(-margin)
    }

    fn end(&mut self, ending: Ending) -> Event {
        self.other_ending = Some(ending);
        self.update_record();
        Event::Ended(ending)
    }

    fn search(&mut self, limits: &Limits) -> Report {
        // What a hint has found must not make a weak level stronger, nor change a seeded game.
        self.engine.new_game();
        self.engine.search(&self.game, limits)
    }

    fn update_record(&mut self) {
        self.record.set_game(&self.game);
        self.record.set_result(self.ending().map_or(GameResult::Open, Ending::result));
    }
}
