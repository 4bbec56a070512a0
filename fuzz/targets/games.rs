//! Any bytes as a file of games.
#![no_main]

use urok_fuzz::{check_writing, records_in};

libfuzzer_sys::fuzz_target!(|text: &[u8]| records_in(text).iter().for_each(check_writing));
