//! Urok's board in a browser: the page, and the server behind `urok serve`.
//!
//! It is a thin face on `urok-coach` and `urok-review`. The page in `page/` only draws what it is sent, and knows no
//! rule of chess. Neither the routes nor this crate's items are promised to stay.

#![forbid(unsafe_code)]

mod analysis;
mod assets;
mod folder;
mod guard;
mod job;
mod play;
mod position;
mod practice;
mod refusal;
mod remark;
mod request;
mod reviews;
mod server;
mod socket;

/// For Urok's own crates. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internal {
    pub use crate::refusal::Refusal;
    pub use crate::server::{Server, Settings};
}
