//! The course of one game against Urok.

use urok_engine::{Engine, Level, Limits, Report, ResourceError, Score};
use urok_movegen::{Color, Game, IllegalMove, Move, Position};
use urok_notation::{GameResult, Record, side_tag};
use urok_words::Language;

use crate::terms::{ENGINE_NAME, PLAYER_NAME};
use crate::{Ending, Terms};

/// The search at full strength behind a hint, or the answer to a draw offer.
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
    /// Asks for the best move.
    Hint,
    /// Goes back to before the person's last move, or before the resignation or the agreed draw.
    TakeBack,
    /// Offers a draw.
    OfferDraw,
    /// Gives up.
    Resign,
}

/// What comes of a command, or of Urok's turn.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    Hint(Move),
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
    game: Game,
    /// The tags and annotations. It is brought up to date with the game after each change.
    record: Record,
    /// An ending that the players chose, and not the rules.
    chosen_ending: Option<Ending>,
}

impl Sparring {
    /// Goes on from the end of a record, which for a new game is [`Record::default`].
    pub fn new(mut record: Record, terms: Terms) -> Result<Sparring, ResourceError> {
        let game = record.game();
        let chosen_ending = match record.result() {
            _ if game.outcome().is_some() => None,
            GameResult::Open => {
                terms.save_in(&mut record);
                None
            }
            result => Some(Ending::Recorded(result)),
        };
        let mut sparring = Sparring { terms, engine: Engine::new()?, game, record, chosen_ending };
        sparring.update_record();
        Ok(sparring)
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
        let words = language.words();
        let mut record = self.record.clone();
        for name_tag in Color::ALL.map(side_tag) {
            match record.tag(name_tag) {
                Some(PLAYER_NAME) => record.set_tag(name_tag, &words.player_name()),
                Some(ENGINE_NAME) => record.set_tag(name_tag, &words.engine_name()),
                _ => {}
            }
        }
        record
    }

    /// `None` while the game goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.game.outcome().map(Ending::ByRule).or(self.chosen_ending)
    }

    /// Whether the game waits for [`Sparring::answer`].
    pub fn is_uroks_turn(&self) -> bool {
        self.ending().is_none() && self.game.position().turn() != self.terms.player
    }

    /// Makes Urok's move, if it is its turn.
    pub fn answer(&mut self) -> Vec<Event> {
        let level = Limits::level(Level::new(self.terms.elo, self.terms.seed));
        let mv = self.is_uroks_turn().then(|| self.search(&level).best_move());
        mv.flatten().map_or(Vec::new(), |mv| self.play(mv))
    }

    /// Does what the person asks, and tells what came of it.
    pub fn obey(&mut self, command: Command) -> Vec<Event> {
        match command {
            Command::TakeBack => vec![self.take_back()],
            _ if self.ending().is_some() => vec![Event::OutOfTurn],
            Command::Resign => vec![self.end(Ending::Resignation(self.terms.player))],
            _ if self.is_uroks_turn() => vec![Event::OutOfTurn],
            Command::Move(mv) => self.play(mv),
            Command::Hint => self.advise().best_move().map(Event::Hint).into_iter().collect(),
            Command::OfferDraw if self.accepts_draw() => vec![self.end(Ending::Agreement)],
            Command::OfferDraw => vec![Event::DrawDeclined],
        }
    }

    fn play(&mut self, mv: Move) -> Vec<Event> {
        let before = self.game.position().clone();
        if let Err(rule) = self.game.play(mv) {
            return vec![Event::Illegal(rule)];
        }
        self.update_record();
        let is_players = before.turn() == self.terms.player;
        let moved = if is_players { Event::PlayerMoved { before, mv } } else { Event::UrokMoved { before, mv } };
        [moved].into_iter().chain(self.ending().map(Event::Ended)).collect()
    }

    fn take_back(&mut self) -> Event {
        if self.chosen_ending.take().is_none() {
            let plies = if self.game.position().turn() == self.terms.player { 2 } else { 1 };
            if self.game.moves().len() < plies {
                return Event::NothingToTakeBack;
            }
            for _ in 0..plies {
                self.game.undo();
            }
        }
        self.update_record();
        Event::TakenBack
    }

    fn accepts_draw(&mut self) -> bool {
        let margin = if self.game.position().fullmove_number() < EARLY_MOVES { EARLY_DRAW_MARGIN } else { DRAW_MARGIN };
        self.advise().score() >= Score::Centipawns(-margin)
    }

    fn end(&mut self, ending: Ending) -> Event {
        self.chosen_ending = Some(ending);
        self.update_record();
        Event::Ended(ending)
    }

    fn advise(&mut self) -> Report {
        self.search(&Limits::nodes(ADVICE_NODES))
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
