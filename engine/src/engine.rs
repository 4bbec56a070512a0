//! `Engine`, the entry point to the search.

use std::time::{Duration, Instant};

use urok_eval::Evaluation;
use urok_movegen::{Game, Move, Position, Setup};

use crate::clock::Budget;
use crate::limits::GLANCE_NODES;
use crate::search::{Contempt, RootMove, Task};
use crate::table::Table;
use crate::tablebase::Tablebases;
use crate::team::Team;
use crate::{Book, Control, Event, Level, Limits, Report, ResourceError};

/// A searcher, with what it remembers from earlier searches.
///
/// A search runs on the caller's thread, whose stack should hold 4 MB. With one thread and no limit of time, the same
/// calls give the same results on any machine.
pub struct Engine {
    table: Table,
    team: Team,
    pub(crate) tablebases: Tablebases,
    evaluation: Evaluation,
    lines: usize,
    pub(crate) move_overhead: Duration,
    /// In centipawns.
    contempt: i32,
    book: Option<Book>,
    /// For a search whose limits name no level.
    default_level: Option<Level>,
}

impl Engine {
    pub(crate) const MOST_CONTEMPT: i32 = 100;
    pub(crate) const DEFAULT_HASH: usize = 16;
    pub(crate) const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(30);

    /// One thread, 16 MB of hash, one line, the embedded network and full strength.
    pub fn new() -> Result<Engine, ResourceError> {
        let evaluation = Evaluation::default();
        Ok(Engine {
            table: Table::new(Engine::DEFAULT_HASH, None)?,
            team: Team::new(1, &evaluation)?,
            tablebases: Tablebases::default(),
            evaluation,
            lines: 1,
            move_overhead: Engine::DEFAULT_MOVE_OVERHEAD,
            contempt: 0,
            book: None,
            default_level: None,
        })
    }

    /// Replaces the hash table by an empty one of this size, at least 1 MB.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        self.table = Table::new(megabytes, Some(&self.table))?;
        self.table.clear(self.team.pool());
        Ok(())
    }

    /// How many threads search, at least one.
    pub fn set_threads(&mut self, count: usize) -> Result<(), ResourceError> {
        self.team = Team::new(count, &self.evaluation)?;
        Ok(())
    }

    /// Changes the evaluation, and forgets what was found with the old one.
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.team.set_evaluation(&evaluation);
            self.evaluation = evaluation;
            self.new_game();
        }
    }

    /// The evaluation in use.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// How many of the best moves get a line and an exact score, at least one.
    pub fn set_lines(&mut self, count: usize) {
        self.lines = count.max(1);
    }

    /// The time reserved on the clock for communication delays between the engine and the GUI or server.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.move_overhead = overhead;
    }

    /// A draw counts as this many centipawns against the side that the engine moves for. A negative number makes it
    /// seek draws. At most 100 either way.
    pub fn set_contempt(&mut self, centipawns: i32) {
        self.contempt = centipawns.clamp(-Engine::MOST_CONTEMPT, Engine::MOST_CONTEMPT);
    }

    /// The level of every search whose [`Limits::level`](Limits#structfield.level) is `None`. `None` is full strength.
    pub fn set_level(&mut self, level: Option<Level>) {
        self.default_level = level;
    }

    /// Plays from this opening book while it has a move. A damaged entry gives an [`Event::Warning`], and a search.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.book = book;
    }

    /// Uses the Syzygy tables in these folders, which are written as in the system's `PATH`. An empty text closes the
    /// tables. Returns notes on what was found and what was left out; on an error, the old tables stay.
    ///
    /// ```no_run
    /// let mut engine = urok_engine::Engine::new()?;
    /// for note in engine.open_tablebases("syzygy/3-4-5")? {
    ///     println!("{note}");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "syzygy")]
    pub fn open_tablebases(&mut self, folders: &str) -> Result<Vec<String>, crate::TablebaseError> {
        let notes = self.tablebases.open(folders)?;
        self.new_game();
        Ok(notes)
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear(self.team.pool());
        self.team.forget();
    }

    /// Searches the game's last position.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Control::default(), |_| {})
    }

    /// Searches while another thread may steer through `control`, and tells `listener` how it goes.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut listener: impl FnMut(Event),
    ) -> Report {
        let mut limits = Limits { level: limits.level.or(self.default_level), ..limits.clone() };
        if let Some(Err(fault)) = self.book.as_ref().map(|book| book.narrow(game, &mut limits)) {
            listener(Event::Warning(&format!("the book: {fault}")));
        }
        let report = match limits.level {
            Some(level) => level.play(self, game, &limits, control),
            None => self.run(game, &limits, self.lines, control, &mut listener),
        };
        self.tablebases.new_faults().iter().for_each(|fault| listener(Event::Warning(fault)));
        listener(Event::Progress(&report));
        report
    }

    /// One search, for so many lines. For a level it uses one thread and no tablebase.
    pub(crate) fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        lines: usize,
        control: &Control,
        listener: &mut dyn FnMut(Event),
    ) -> Report {
        let start = Instant::now();
        let favourite = self.favourite_move(game.position(), limits);
        let calibration = self.evaluation.calibration();
        let contempt = Contempt(calibration.to_score(self.contempt));
        self.table.start_search(contempt.salt(game.position().turn()));
        let mut moves = allowed_moves(game, limits);
        // Once DTZ has ranked the root moves the search needs no probes.
        let probes = limits.level.is_none() && !self.tablebases.rank(game, &mut moves);
        let task = Task {
            game,
            limits,
            control,
            table: &self.table,
            tablebases: &self.tablebases,
            probed_men: if probes { self.tablebases.most_men() } else { 0 },
            lines: lines.min(moves.len()),
            moves,
            favourite,
            contempt,
            calibration,
            start,
            budget: Budget::new(limits, self.move_overhead),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            progress: Default::default(),
        };
        task.add_tablebase_hits(task.moves.iter().filter(|choice| choice.verdict.is_some()).count() as u64);
        let findings = match limits.level {
            None => self.team.search(&task, listener),
            Some(_) => self.team.search_alone(&task, listener),
        };
        task.report(&findings)
    }

    /// At the fifty-move limit every quiet move scores a draw, even one that hangs the queen. In case nobody claims the
    /// draw, a short search with the counter reset finds the move to prefer among these equal scores.
    fn favourite_move(&mut self, position: &Position, limits: &Limits) -> Option<Move> {
        let mut setup = (position.halfmove_clock() >= 99).then(|| Setup::from(position))?;
        setup.halfmove_clock = 0;
        let glance =
            Limits { search_moves: limits.search_moves.clone(), level: limits.level, ..Limits::nodes(GLANCE_NODES) };
        let game = Game::new(Position::try_from(&setup).ok()?);
        self.run(&game, &glance, 1, &Control::default(), &mut |_| {}).best_move()
    }
}

fn allowed_moves(game: &Game, limits: &Limits) -> Vec<RootMove> {
    let legal = game.position().legal_moves();
    let is_free = !legal.iter().any(|mv| limits.search_moves.contains(mv));
    let allowed = legal.iter().filter(|mv| is_free || limits.search_moves.contains(mv));
    allowed.map(|&mv| RootMove { mv, rank: 0, verdict: None }).collect()
}
