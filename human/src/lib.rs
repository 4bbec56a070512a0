//! How people choose their moves: the model behind Urok's playing levels. Nothing here is promised to stay.
//!
//! An engine gives each legal move a [`Prospect`]. To that a [`Choice`] adds what catches the eye in the move, and what
//! makes its point easy to overlook. The [`Habits`] of a rating turn these cues into the odds that a person plays it,
//! and a [`Player`] takes the likeliest move, with the odds tilted by a [`Temper`].

#![forbid(unsafe_code)]

mod blind_spot;
mod board;
mod choice;
mod cue;
mod eye;
mod habits;
mod likelihood;
mod odds;
mod pace;
mod people;
mod player;
mod scene;
mod temper;
mod weights;

pub use choice::{Capture, Choice, Prospect, winning_chances};
pub use habits::Habits;
pub use likelihood::Example;
pub use people::People;
pub use player::Player;
pub use temper::{Anchor, Temper};
