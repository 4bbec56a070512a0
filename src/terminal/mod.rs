//! What the commands that talk with a person at a terminal share.

pub mod board;
pub mod console;
pub mod input;
