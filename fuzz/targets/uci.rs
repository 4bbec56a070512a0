//! Any bytes as a client's commands.
#![no_main]

libfuzzer_sys::fuzz_target!(|lines: &[u8]| urok_engine::internal::rehearse_uci(lines));
