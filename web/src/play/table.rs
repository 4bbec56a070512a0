//! A game that is open in some tab. One thread owns it, so any number of tabs see the same moves in the same order.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{io, mem};

use serde::Deserialize;
use tokio::sync::watch;
use urok_coach::{Command, Ending, Event, Sparring, Terms};
use urok_movegen::Color;
use urok_notation::Record;
use urok_words::internal::Words;

use super::saved::{SavedGame, save};
use crate::folder::{GameName, OwnFile};
use crate::refusal::{Refusal, Result};
use crate::server::{App, lock};

/// An answer that comes at once is easily missed.
const PAUSE_BEFORE_ANSWER: Duration = Duration::from_millis(400);
/// On the clock, the pause takes no more than this part of Urok's time.
const PAUSE_DIVISOR: u32 = 100;
/// How often a waiting table looks at the clock, and at whether anyone is left.
const TICK: Duration = Duration::from_millis(100);
/// A table outlasts a reload, which would otherwise give back the time spent on this move.
const LINGER: Duration = Duration::from_secs(2);

/// What a page asks of its table.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Order {
    /// `ply` counts the moves that the page has seen, since another tab may have been quicker.
    Move {
        uci: String,
        ply: usize,
    },
    Hint,
    Threat,
    TakeBack,
    OfferDraw,
    Resign,
    /// Stands by the move that the coach has warned of.
    PlayOn,
}

/// The game at one moment, in no language.
pub struct State {
    pub record: Record,
    pub terms: Terms,
    pub ending: Option<Ending>,
    /// In the order of [`Color::ALL`], as they stood at `moment`.
    pub clocks: [Option<Duration>; 2],
    pub moment: Instant,
    pub is_clock_running: bool,
    /// What came of the last order, or of Urok's turn.
    pub news: Vec<Event>,
    pub is_warned: bool,
    /// Why the file is behind the game.
    pub unsaved: Option<Arc<io::Error>>,
}

/// One tab's place at a table.
pub struct Seat {
    pub orders: mpsc::Sender<Order>,
    pub state: watch::Receiver<State>,
}

struct Door {
    orders: mpsc::Sender<Order>,
    state: watch::Sender<State>,
}

/// The games that are open.
#[derive(Default)]
pub struct Tables(Mutex<HashMap<GameName, Door>>);

impl Tables {
    /// Opens the game from its file, unless it is open already.
    pub fn seat(app: &Arc<App>, name: &GameName, words: Words) -> Result<Seat> {
        let mut doors = lock(&app.tables.0);
        if let Some(door) = doors.get(name) {
            return Ok(Seat { orders: door.orders.clone(), state: door.state.subscribe() });
        }
        let table = Table::open(app, name, words)?;
        let (orders, inbox) = mpsc::channel();
        let (outbox, state) = watch::channel(table.state());
        doors.insert(name.clone(), Door { orders: orders.clone(), state: outbox.clone() });
        let app = app.clone();
        let name = name.clone();
        tokio::task::spawn_blocking(move || table.run(&inbox, &outbox, || app.tables.close_if_empty(&name)));
        Ok(Seat { orders, state })
    }

    /// Under the lock, so that nobody sits down at a table that is closing.
    fn close_if_empty(&self, name: &GameName) -> bool {
        let mut doors = lock(&self.0);
        doors.get(name).is_some_and(|door| door.state.is_closed()) && doors.remove(name).is_some()
    }
}

struct Table {
    sparring: Sparring,
    file: OwnFile,
    /// The file tells more of an earlier ending than the sparring does.
    saved_ending: Option<Ending>,
    /// Whether the coach has looked at the last move.
    is_move_checked: bool,
    /// The clock is charged up to here.
    charged: Instant,
    last_change: Instant,
    news: Vec<Event>,
    unsaved: Option<Arc<io::Error>>,
}

impl Table {
    fn open(app: &App, name: &GameName, words: Words) -> Result<Table> {
        let saved = SavedGame::load(&app.folder, name, words)?;
        let saved_ending = saved.ending();
        let sparring = Sparring::new(saved.record, saved.terms).map_err(|cause| Refusal::cannot_work(cause, words))?;
        let now = Instant::now();
        Ok(Table {
            sparring: sparring.with_advice(app.limits.clone()),
            file: app.folder.game(name),
            saved_ending,
            is_move_checked: false,
            charged: now,
            last_change: now,
            news: Vec::new(),
            unsaved: None,
        })
    }

    fn run(mut self, inbox: &mpsc::Receiver<Order>, outbox: &watch::Sender<State>, close: impl Fn() -> bool) {
        let mut last_watched = Instant::now();
        loop {
            if let Some(news) = self.step(inbox.recv_timeout(TICK).ok()) {
                self.note(news);
                outbox.send_replace(self.state());
            }
            // Moves that could not be saved exist only here.
            if !outbox.is_closed() || self.unsaved.is_some() {
                last_watched = Instant::now();
            } else if last_watched.elapsed() > LINGER && close() {
                return;
            }
        }
    }

    /// `None` if there is nothing to tell.
    fn step(&mut self, order: Option<Order>) -> Option<Vec<Event>> {
        let flag = self.charge_clock();
        let news = match order {
            _ if !flag.is_empty() => flag,
            Some(order) => self.obey(order),
            None if !self.is_move_checked && self.sparring.is_uroks_turn() => self.check_move(),
            None if self.is_time_to_answer() => self.sparring.answer(),
            None => return self.save_again(),
        };
        // Urok has charged its own search, and the coach's is nobody's time.
        self.charged = Instant::now();
        Some(news)
    }

    fn obey(&mut self, order: Order) -> Vec<Event> {
        let game = self.sparring.game();
        let command = match order {
            Order::Move { uci, ply } => match game.position().parse_move(&uci) {
                Ok(mv) if ply == game.moves().len() => Command::Move(mv),
                _ => return vec![Event::OutOfTurn],
            },
            Order::Hint => Command::Hint,
            Order::Threat => Command::Threat,
            Order::TakeBack => Command::TakeBack,
            Order::OfferDraw => Command::OfferDraw,
            Order::Resign => Command::Resign,
            Order::PlayOn => return Vec::new(),
        };
        self.sparring.obey_at_once(command)
    }

    fn check_move(&mut self) -> Vec<Event> {
        self.is_move_checked = true;
        self.sparring.warning().into_iter().collect()
    }

    fn note(&mut self, news: Vec<Event>) {
        if news.iter().any(Event::changes_the_record) {
            self.last_change = Instant::now();
            self.saved_ending = None;
            self.is_move_checked = false;
            self.unsaved = save(&self.sparring, &self.file).err().map(Arc::new);
        }
        // An order that came too late leaves a warning standing.
        if news != [Event::OutOfTurn] {
            self.news = news;
        }
    }

    /// A full disk may have room again.
    fn save_again(&mut self) -> Option<Vec<Event>> {
        self.unsaved.take_if(|_| save(&self.sparring, &self.file).is_ok()).map(|_| Vec::new())
    }

    fn charge_clock(&mut self) -> Vec<Event> {
        let spent = mem::replace(&mut self.charged, Instant::now()).elapsed();
        if self.is_clock_running() { self.sparring.spend(spent) } else { Vec::new() }
    }

    /// It starts once both sides have moved.
    fn is_clock_running(&self) -> bool {
        self.sparring.ending().is_none() && self.sparring.game().moves().len() >= 2 && !self.is_warned()
    }

    /// Urok waits while the person thinks over the coach's warning.
    fn is_warned(&self) -> bool {
        self.news.iter().any(|event| matches!(event, Event::Blunder(_)))
    }

    fn is_time_to_answer(&self) -> bool {
        let time_left = self.sparring.time_left(!self.sparring.terms().player);
        let pause = time_left.map_or(PAUSE_BEFORE_ANSWER, |left| PAUSE_BEFORE_ANSWER.min(left / PAUSE_DIVISOR));
        self.sparring.is_uroks_turn() && !self.is_warned() && self.last_change.elapsed() >= pause
    }

    fn state(&self) -> State {
        State {
            record: self.sparring.record().clone(),
            terms: self.sparring.terms(),
            ending: self.saved_ending.or(self.sparring.ending()),
            clocks: Color::ALL.map(|side| self.sparring.time_left(side)),
            moment: self.charged,
            is_clock_running: self.is_clock_running(),
            news: self.news.clone(),
            is_warned: self.is_warned(),
            unsaved: self.unsaved.clone(),
        }
    }
}
