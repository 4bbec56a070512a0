//! The subcommands, run as a user runs them.

mod analyse;
mod convert;
mod import;
mod languages;
mod lost_work;
mod play;
mod pupil;
mod rescore;
mod review;
mod run;

use run::{assert_has, start, urok, urok_in};

const LESSON: &str = "1. е4 g5 2. Кf3 f6? 3. К:g5! fg?? 4. Фh5Х";
