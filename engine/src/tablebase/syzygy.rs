//! Syzygy tables, read by shakmaty-syzygy.

use std::cmp::Reverse;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{env, fs};

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError};
use shakmaty_syzygy::{Dtz, Material, MaybeRounded, SyzygyError, Tablebase};
use urok_movegen::{Color, Position, Role};

use super::{Distance, Source};

/// Why no table could be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// The folders hold no table.
    #[error("there is no Syzygy table in it")]
    NoTables,
    /// The last folder or file that could not be read, and the cause.
    #[error("{0}")]
    Unreadable(String),
}

pub(super) struct Tables(Tablebase<Chess>);

impl Tables {
    /// `;` separates folders on every system, and `:` too where it cannot follow a drive letter.
    pub(super) fn open(folders: &str) -> Result<(Tables, Vec<String>), TablebaseError> {
        let mut tables = no_tables();
        let mut notes = Vec::new();
        let mut count = 0;
        let folders = folders.split(';').flat_map(|part| env::split_paths(part.trim()));
        let folders = Vec::from_iter(folders.filter(|folder| !folder.as_os_str().is_empty()));
        for folder in &folders {
            let files = fs::read_dir(folder).inspect_err(|cause| notes.push(format!("{}: {cause}", folder.display())));
            for path in files.into_iter().flatten().flatten().map(|entry| entry.path()) {
                if path.extension().is_some_and(|ending| ending == "rtbw" || ending == "rtbz") {
                    match tables.add_file(&path) {
                        Ok(()) => count += 1,
                        Err(cause) => notes.push(format!("{} is left out: {cause}", path.display())),
                    }
                }
            }
        }
        if count == 0 && !folders.is_empty() {
            return Err(notes.pop().map_or(TablebaseError::NoTables, TablebaseError::Unreadable));
        }
        notes.extend((count > 0).then(|| format!("found {count} Syzygy files of up to {} men", tables.max_pieces())));
        Ok((Tables(tables), notes))
    }

    fn ask<T>(&self, position: &Position, probe: impl Fn(&Chess) -> Result<T, SyzygyError>) -> Result<T, String> {
        let chess = convert(position).ok_or("the Syzygy tables do not hold unreachable positions")?;
        // shakmaty-syzygy has assertions that can panic on a damaged file.
        match catch_unwind(AssertUnwindSafe(|| probe(&chess))) {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(SyzygyError::MissingTable { metric, material })) => {
                Err(format!("the Syzygy table {} ({metric}) is missing", name(&material)))
            }
            Ok(Err(SyzygyError::ProbeFailed { metric, material, .. })) => {
                Err(format!("the Syzygy table {} ({metric}) is damaged", name(&material)))
            }
            _ => Err("a Syzygy table is damaged".into()),
        }
    }
}

impl Source for Tables {
    fn most_men(&self) -> u32 {
        self.0.max_pieces() as u32
    }

    fn class(&self, position: &Position) -> Result<i32, String> {
        self.ask(position, |chess| self.0.probe_wdl_after_zeroing(chess).map(|wdl| Dtz::before_zeroing(wdl).0))
    }

    fn distance(&self, position: &Position) -> Result<Distance, String> {
        let dtz = self.ask(position, |chess| self.0.probe_dtz(chess))?;
        let plies = dtz.ignore_rounding().0.clamp(-10_000, 10_000);
        Ok(Distance { plies, is_rounded: matches!(dtz, MaybeRounded::Rounded(_)) })
    }
}

/// A mapped table keeps no file open, of which a process may have fewer than a full set has, and a probe of it needs no
/// system call.
#[cfg(target_pointer_width = "64")]
fn no_tables() -> Tablebase<Chess> {
    // SAFETY: The files must not change while they are in use. Urok never writes them, and its manual asks the same of
    // the user.
    unsafe { Tablebase::with_mmap_filesystem() }
}

/// The tables would not fit into so few addresses.
#[cfg(not(target_pointer_width = "64"))]
fn no_tables() -> Tablebase<Chess> {
    Tablebase::new()
}

fn convert(position: &Position) -> Option<Chess> {
    let by_role =
        shakmaty::ByRole::new_with(|role| shakmaty::Bitboard(position.by_role(Role::ALL[role as usize - 1]).0));
    let side = |color| shakmaty::Bitboard(position.by_color(color).0);
    let setup = shakmaty::Setup {
        board: shakmaty::Board::try_from_bitboards(
            by_role,
            shakmaty::ByColor { white: side(Color::White), black: side(Color::Black) },
        )
        .ok()?,
        turn: position.turn().pick(shakmaty::Color::White, shakmaty::Color::Black),
        ep_square: position.en_passant().map(|square| shakmaty::Square::new(square.index() as u32)),
        ..shakmaty::Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}

/// The table's name, the same whichever colour has the material: the side with more or stronger men comes first.
fn name(material: &Material) -> String {
    let text = material.to_string();
    let mut sides = Vec::from_iter(text.split('v'));
    sides.sort_by_key(|side| (Reverse(side.len()), Vec::from_iter(side.chars().map(|man| "KQRBNP".find(man)))));
    sides.join("v")
}
