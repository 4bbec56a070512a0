//! The cues: the few things about a move that make it likelier to be played, or to be overlooked.

const ONE: usize = 1;
const ROLES: usize = 6;
const PHASES: usize = 3;
const SQUARES: usize = 64;
const RANKS: usize = 8;
const FILES: usize = 8;
const HEADINGS: usize = 3;
const NO_OR_YES: usize = 2;

macro_rules! cues {
    ($($(#[$doc:meta])* $Name:ident[$rows:expr, $columns:expr],)*) => {
        /// A table of weights. Where it has rows or columns, its comment names them in that order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Cue {
            $($(#[$doc])* $Name,)*
        }

        impl Cue {
            pub(crate) const ALL: &[Cue] = &[$(Cue::$Name),*];
            const SHAPES: &[(usize, usize)] = &[$(($rows, $columns)),*];
        }
    };
}

cues! {
    /// The weight of what calculation shows.
    Calculation[ONE, ONE],
    /// By the move's rank at a glance, in ever wider steps.
    LooksGood[ONE, 8],
    /// By its rank after calculation, in the same steps.
    ProvesGood[ONE, 8],
    /// For a quiet move, by phase, and how far its instinct falls short of the likeliest move's.
    FeelsNatural[PHASES, 8],

    /// By phase and role.
    Moves[PHASES, ROLES],
    /// By role and square.
    ArrivesInOpening[ROLES, SQUARES],
    LeavesInOpening[ROLES, SQUARES],
    /// After the opening, by role and rank or file.
    ArrivesOnRank[ROLES, RANKS],
    ArrivesOnFile[ROLES, FILES],
    LeavesRank[ROLES, RANKS],
    /// By role, and backward, sideways or forward.
    Heads[ROLES, HEADINGS],
    /// By role and distance.
    Travels[ROLES, 5],
    /// By role, and whether the man then has fewer, as many or more squares.
    ChangesScope[ROLES, 3],
    /// By role, and the knights and bishops that are still at home.
    MovesUndeveloped[ROLES, 5],
    /// By role, and whether the bishops then have fewer, as many or more squares.
    FreesBishop[ROLES, 3],
    /// By role, and the distance from the mover's king.
    NearOwnKing[ROLES, 7],
    /// Short or long.
    Castles[ONE, 2],
    GivesUpCastling[ONE, ONE],
    /// To another piece, or to a queen.
    Promotes[ONE, 2],
    /// By the rank reached.
    PushesPassedPawn[ONE, RANKS],
    /// By phase.
    OpensOwnKing[ONE, PHASES],
    /// By the pawns on it.
    TakesFile[ONE, 3],

    /// By the role that takes and the role taken.
    Captures[ROLES, ROLES],
    /// By whether it is a recapture, and whether it seems to lose, trade or win material.
    Bargains[NO_OR_YES, 3],
    CapturesLastMoved[ONE, ONE],
    /// By whether the mover is behind, level or ahead.
    Trades[ONE, 3],
    /// By whether the man is then in danger, and by phase.
    Checks[NO_OR_YES, PHASES],
    /// By the legal answers.
    LeavesAnswers[ONE, 6],
    /// By role.
    AnswersCheck[ONE, ROLES],

    /// By whether the danger is new, and by role.
    Flees[NO_OR_YES, ROLES],
    /// Another man is no longer in danger. By whether the danger was new, and by its role.
    Rescues[NO_OR_YES, ROLES],
    /// Another man stays in danger. By whether the danger is new, and by its role.
    Abandons[NO_OR_YES, ROLES],
    /// Another man comes into danger. By its role.
    Exposes[ONE, ROLES],
    /// By role.
    LeavesTension[ONE, ROLES],
    LandsInDanger[ONE, ROLES],
    LandsAttacked[ONE, ROLES],
    LandsGuarded[ONE, ROLES],
    /// By the role of the attacked man that gains a guard.
    Guards[ONE, ROLES],

    /// By whether the mover is then in danger, and the role of the dearest man threatened.
    Threatens[NO_OR_YES, ROLES],
    /// By the role that attacks, and the role attacked.
    Attacks[ROLES, ROLES],
    AttacksLastMoved[ONE, ONE],
    Forks[ONE, ONE],
    Pins[ONE, ONE],
    /// By whether the mover is then in danger.
    ThreatensMate[ONE, NO_OR_YES],
    /// By role, and whether it goes from, along or to the enemy king.
    ApproachesKing[ROLES, 3],
    /// By whether the queen does it, and the squares next to the enemy king that it attacks.
    AimsAtKing[NO_OR_YES, 3],
    /// By phase, and the distance.
    NearsEnemyKing[PHASES, 6],
    /// In an ending, by whether the king goes from, along or to the nearest enemy pawn.
    KingHuntsPawn[ONE, 3],

    /// By the distance from where the opponent's last move ended.
    NearLastMove[ONE, 6],
    /// By the distance from where the mover's last move ended.
    NearOwnLastMove[ONE, 6],
    /// By role, and how long the man has stood still, in ever wider steps.
    Wakes[ROLES, 7],
    /// By the distance of the man from where the opponent's last move ended.
    StartsNearLastMove[ONE, 6],
    /// By role.
    AttackedByLastMove[ONE, ROLES],
    /// It takes what the mover's last move attacked.
    CarriesOutThreat[ONE, ONE],
    Mirrors[ONE, ONE],
    UsesFreedLine[ONE, ONE],
    GoesBack[ONE, ONE],
    /// By whether the mover is behind, level or ahead.
    Repeats[ONE, 3],

    // What follows gives the odds of overlooking a reply.
    /// By whether it checks, and whether it captures.
    Reply[NO_OR_YES, NO_OR_YES],
    ReplyBy[ONE, ROLES],
    /// By whether the move was a capture.
    ReplyTakesMover[ONE, NO_OR_YES],
    ReplyTakesQueen[ONE, ONE],
    ReplyOnLongDiagonal[ONE, ONE],
    ReplyGoesBackward[ONE, ONE],
    /// The move itself opens its line, or it uncovers an attack.
    ReplyIsDiscovered[ONE, ONE],
    /// The threat stood before the opponent's last move.
    ReplyIsOldThreat[ONE, ONE],
    ReplyByLastMoved[ONE, ONE],
    ReplyIsSacrifice[ONE, ONE],
    ReplyMates[ONE, ONE],

    // And this the odds of overlooking that a move is better than it looks.
    /// By whether it checks, and whether it captures.
    Merit[NO_OR_YES, NO_OR_YES],
    MeritOfSacrifice[ONE, ONE],
    MeritOfThreat[ONE, ONE],
}

/// The place of one weight among all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(u16);

impl Slot {
    pub(crate) const COUNT: usize = Cue::STARTS[Cue::ALL.len()];

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Cue {
    /// Where each table starts among all weights, and where the last one ends.
    const STARTS: [usize; Cue::ALL.len() + 1] = {
        let mut starts = [0; _];
        let mut cue = 0;
        while cue < Cue::ALL.len() {
            let (rows, columns) = Cue::SHAPES[cue];
            starts[cue + 1] = starts[cue] + rows * columns;
            cue += 1;
        }
        starts
    };

    pub(crate) fn slots(self) -> std::ops::Range<usize> {
        Cue::STARTS[self as usize]..Cue::STARTS[self as usize + 1]
    }

    pub(crate) fn slot(self) -> Slot {
        self.at(0, 0)
    }

    pub(crate) fn by(self, column: usize) -> Slot {
        self.at(0, column)
    }

    /// The last column stands for all greater ones too.
    pub(crate) fn at(self, row: usize, column: usize) -> Slot {
        let (rows, columns) = Cue::SHAPES[self as usize];
        debug_assert!(row < rows);
        Slot((self.slots().start + row * columns + column.min(columns - 1)) as u16)
    }
}

/// The cues that hold for a move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cues(Vec<Slot>);

impl Cues {
    pub(crate) fn add(&mut self, slot: Slot) {
        self.0.push(slot);
    }

    pub(crate) fn add_if(&mut self, holds: bool, slot: Slot) {
        self.0.extend(holds.then_some(slot));
    }

    pub(crate) fn slots(&self) -> &[Slot] {
        &self.0
    }
}
