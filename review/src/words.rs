//! Which sentence of the catalogue tells each reason and mark.

use std::fmt;

use urok_eval::piece_value;
use urok_movegen::{Outcome, Role};
use urok_notation::{Notation, move_number};
use urok_words::internal::{ManOnSquare, Words};
use urok_words::{InWords, Language};

use crate::{Advantage, Judgement, Man, Mark, MotifKind, Reason, Trade, Weakness};

/// How a report puts its sentences and its moves.
#[derive(Clone, Copy)]
pub(crate) struct Wording {
    pub words: Words,
    pub notation: Notation,
}

/// The words that follow the move: "allows mate in 2".
impl InWords for Reason {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self {
            Reason::AllowsMate(moves) => words.allows_mate(*moves),
            Reason::MissesMate(moves) => words.misses_mate(*moves),
            Reason::Stalemates => words.stalemates(),
            Reason::AllowsPerpetualCheck => words.allows_perpetual_check(),
            Reason::AllowsDraw(Outcome::Stalemate) => words.allows_stalemate(),
            Reason::AllowsDraw(Outcome::InsufficientMaterial) => words.allows_insufficient_material(),
            Reason::AllowsDraw(Outcome::FiftyMoves) => words.allows_fifty_moves(),
            Reason::AllowsDraw(Outcome::Repetition) => words.allows_repetition(),
            Reason::AllowsDraw(other) => other.in_words(language),
            Reason::Loses(trade) => words.loses(&trade.in_words(language)),
            Reason::MissesWin(trade) => words.misses_win(&trade.in_words(language)),
            Reason::AllowsPromotion(role) => words.allows_promotion(*role, worth(&[*role])),
            Reason::MissesPromotion(role) => words.misses_promotion(*role, worth(&[*role])),
            Reason::GivesBack(trade) => words.gives_back(&trade.in_words(language)),
            Reason::AllowsAttack => words.allows_attack(),
            Reason::MissesAttack => words.misses_attack(),
            Reason::LetsTheWinGo => words.lets_the_win_go(),
            Reason::LetsTheDrawGo => words.lets_the_draw_go(),
            Reason::LosesTheEnding => words.loses_the_ending(),
            Reason::FacesMate(moves) => words.faces_mate(*moves),
            Reason::Concedes(weakness) => conceded(weakness, words),
            Reason::MissesWeakness(weakness) => missed(weakness, words),
        }
    }
}

fn conceded(weakness: &Weakness, words: Words) -> String {
    match weakness {
        Weakness::OpenKing => words.opens_king(),
        Weakness::ChasedKing => words.allows_checks(),
        Weakness::NoCastling => words.loses_castling(),
        Weakness::KingInTheCentre => words.delays_castling(),
        Weakness::PassedPawn(square) => words.allows_passed_pawn(*square),
        Weakness::RookInside(square) => words.allows_rook_inside(*square),
        Weakness::QueensTradedWhenBehind => words.trades_queens(),
        Weakness::DoubledPawns(file) => words.gets_doubled_pawns(*file),
        Weakness::IsolatedPawn(square) => words.gets_isolated_pawn(*square),
        Weakness::NoBishopPair => words.loses_bishop_pair(),
        Weakness::LostTime(man) => words.loses_time((*man).into()),
        Weakness::KnightInside(square) => words.allows_knight_inside(*square),
        Weakness::PassivePiece(man) => words.retreats((*man).into()),
        Weakness::PawnThrust(square) => words.allows_pawn_thrust(*square),
        Weakness::Undeveloped(men) => words
            .delays_development(&words.list(&Vec::from_iter(men.iter().map(|&man| words.man_as_object(man.into()))))),
    }
}

fn missed(weakness: &Weakness, words: Words) -> String {
    match weakness {
        Weakness::OpenKing => words.misses_opening_king(),
        Weakness::NoCastling => words.misses_stopping_castling(),
        Weakness::PassedPawn(square) => words.misses_passed_pawn(*square),
        Weakness::RookInside(square) => words.misses_rook_inside(*square),
        Weakness::DoubledPawns(file) => words.misses_doubling_pawns(*file),
        Weakness::KnightInside(square) => words.misses_knight_inside(*square),
        Weakness::PawnThrust(square) => words.misses_pawn_thrust(*square),
        Weakness::LostTime(man) => words.misses_gaining_time((*man).into()),
        // The only other one that is ever claimed.
        _ => words.misses_checks(),
    }
}

impl From<Man> for ManOnSquare {
    fn from(Man { role, square }: Man) -> ManOnSquare {
        ManOnSquare { role, square }
    }
}

/// Its name, such as "fork".
impl InWords for MotifKind {
    fn in_words(&self, language: Language) -> String {
        language.words().motif_name(self.key())
    }
}

/// As the object of a verb: "a knight (3) for a pawn (1)", or "the exchange".
impl InWords for Trade {
    fn in_words(&self, language: Language) -> String {
        let words = language.words();
        match self.received() {
            _ if self.is_the_exchange() => words.the_exchange(),
            [] => men(self.given(), words),
            received => words.men_for_men(&men(self.given(), words), &men(received, words)),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_words(Language::English))
    }
}

/// "a knight (3) for a pawn (1)", or "the exchange".
impl fmt::Display for Trade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_words(Language::English))
    }
}

/// "a rook and two pawns (7)"
fn men(roles: &[Role], words: Words) -> String {
    let groups = roles.chunk_by(Role::eq).map(|group| words.counted_men(group.len(), group[0]));
    let all = groups.reduce(|earlier, next| words.pair(&earlier, &next)).unwrap_or_default();
    format!("{all} ({})", worth(roles))
}

/// In pawns.
fn worth(roles: &[Role]) -> i32 {
    roles.iter().map(|&role| piece_value(role)).sum::<i32>() / piece_value(Role::Pawn)
}

impl Mark {
    /// "2 inaccuracies"
    pub(crate) fn counted(self, count: usize, words: Words) -> String {
        match self {
            Mark::OnlyMove => words.only_moves(count),
            Mark::Inaccuracy => words.inaccuracies(count),
            Mark::Mistake => words.mistakes(count),
            Mark::Blunder => words.blunders(count),
        }
    }
}

impl Judgement {
    /// A marked move with what is wrong with it, and a line for each motif. It does not give the better move away.
    pub fn to_text(&self, language: Language, notation: Notation) -> Option<String> {
        let wording = Wording { words: language.words(), notation };
        let first_line = format!("{} {}", self.label(notation)?, self.mark.and(self.remark(wording))?);
        Some(Vec::from_iter([first_line].into_iter().chain(self.lessons(wording))).join("\n"))
    }

    /// `3... fxg5??`
    pub(crate) fn label(&self, notation: Notation) -> Option<String> {
        let spelled = notation.spell(&self.before, self.played.first_move()?);
        Some(format!("{} {spelled}{}", move_number(&self.before), self.mark.map_or("", Mark::sign)))
    }

    /// The words that follow a move with a mark or a reason.
    pub(crate) fn verdict(&self, words: Words) -> Option<String> {
        let reasons = self.reasons().map(|reason| reason.in_words(words.language));
        let by_mark = |mark| match mark {
            Mark::OnlyMove => words.is_only_move(),
            Mark::Inaccuracy => words.is_inaccuracy(),
            Mark::Mistake => words.is_mistake(),
            Mark::Blunder => words.is_blunder(),
        };
        reasons.reduce(|first, second| words.pair(&first, &second)).or(self.mark.map(by_mark))
    }

    /// The verdict and the refutation: "allows mate in 1: 4. Qh5#".
    pub(crate) fn remark(&self, Wording { words, notation }: Wording) -> Option<String> {
        let verdict = self.verdict(words)?;
        let after = self.before.play(self.played.first_move()?).ok()?;
        Some(match self.refutation() {
            [] => verdict,
            line => format!("{verdict}: {}", notation.spell_line(&after, line)),
        })
    }

    /// A sentence for each motif.
    pub(crate) fn lessons(&self, Wording { words, notation }: Wording) -> impl Iterator<Item = String> {
        self.motifs().map(move |motif| motif.to_text(words.language, notation) + ".")
    }

    /// The better line, and the score that it leads to.
    pub(crate) fn advice(&self, Wording { words, notation }: Wording) -> Option<String> {
        let line = notation.spell_line(&self.before, self.better_line()?);
        let score = Advantage::new(self.best.score, self.before.turn());
        Some(words.better(&line, &score.in_words(words.language)))
    }
}
