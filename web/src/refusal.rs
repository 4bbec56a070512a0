//! Why something cannot be done, in the user's language.

use std::fmt;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use urok_words::internal::Words;

pub(crate) type Result<Value> = std::result::Result<Value, Refusal>;

/// A sentence to show in place of what was asked for.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    #[serde(rename = "refusal")]
    sentence: String,
    #[serde(skip)]
    status: StatusCode,
}

impl Refusal {
    /// Of an illegal move or a mistyped position. That is an answer and no failure, which a browser would log.
    pub(crate) fn advice(sentence: String) -> Refusal {
        Refusal { sentence, status: StatusCode::OK }
    }

    pub(crate) fn not_found(sentence: String) -> Refusal {
        Refusal { sentence, status: StatusCode::NOT_FOUND }
    }

    pub(crate) fn too_large(sentence: String) -> Refusal {
        Refusal { sentence, status: StatusCode::PAYLOAD_TOO_LARGE }
    }

    /// Of the disk or the system.
    pub(crate) fn failure(sentence: String) -> Refusal {
        Refusal { sentence, status: StatusCode::INTERNAL_SERVER_ERROR }
    }

    /// For want of memory or of a thread.
    pub(crate) fn cannot_work(cause: impl fmt::Display, words: Words) -> Refusal {
        Refusal::failure(words.cannot_work(&cause.to_string()))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
