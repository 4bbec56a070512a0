//! The server's routes, without a browser.

mod client;
mod games;
mod guard;
mod study;

use serde_json::Value;

#[track_caller]
fn assert_refused(answer: &Value, cause: &str) {
    assert!(answer["refusal"].as_str().is_some_and(|refusal| refusal.contains(cause)), "no `{cause}` in {answer}");
}
