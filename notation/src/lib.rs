//! Chess moves, positions and games as people write them.
//!
//! A [`Reader`] turns a file into [`Record`]s, one game or position at a time, and works out the encoding and the
//! language by itself. A [`Notation`] reads and spells single moves.
//!
//! ```
//! use urok_notation::{Notation, ReadOptions, Reader};
//!
//! let text = "1. е4 g5 2. Кf3 f6? 3. К:g5! fg?? 4. Фh5Х";
//! for record in Reader::new(text.as_bytes(), ReadOptions::default()) {
//!     assert_eq!(record?.to_text(Notation::San), "1. e4 g5 2. Nf3 f6? 3. Nxg5! fxg5?? 4. Qh5#\n");
//! }
//! # Ok::<(), urok_notation::ReadError>(())
//! ```

#![forbid(unsafe_code)]

mod cursor;
mod epd;
mod language;
mod listing;
mod marks;
mod nag;
mod read;
mod record;
mod resolve;
mod result;
mod spell;
mod write;
mod written;

pub use epd::Epd;
pub use listing::ListingError;
pub use nag::Nag;
pub use read::{Encoding, Note, NoteKind, ReadError, ReadErrorKind, ReadOptions, Reader, UnknownEncoding};
pub use record::{Ply, Record, Variation, side_tag};
pub use resolve::{MoveError, MoveErrorKind};
pub use result::GameResult;
pub use spell::{Notation, move_number};
