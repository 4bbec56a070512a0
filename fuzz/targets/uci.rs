//! Any bytes as a client's commands.
#![no_main]

use std::cell::RefCell;

use urok_engine::internal::Rehearsal;

/// So that a finding does not depend on the inputs before it.
const RESET: &[u8] = b"position startpos
    setoption name UCI_Chess960 value false
    setoption name UCI_LimitStrength value false
    setoption name MultiPV value 1";

thread_local!(static SESSION: RefCell<Rehearsal> = Rehearsal::new().unwrap().into());

libfuzzer_sys::fuzz_target!(|lines: &[u8]| {
    SESSION.with_borrow_mut(|session| [RESET, lines].into_iter().for_each(|input| session.hear(input)))
});
