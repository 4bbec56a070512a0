//! What a route gets of a request: the user's language, and uploaded texts.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, FromRequestParts, Multipart, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use urok_notation::{Notation, ReadOptions, Reader};
use urok_words::Language;
use urok_words::internal::Words;

use crate::refusal::Refusal;
use crate::server::App;

pub const MAX_UPLOAD_MEGABYTES: usize = 5;
pub const MAX_UPLOAD_BYTES: usize = MAX_UPLOAD_MEGABYTES * 1_000_000;
/// With room for the form around the texts.
pub const MAX_REQUEST_BYTES: usize = MAX_UPLOAD_BYTES + 100_000;

/// The page sets it. Unlike the page's other storage, a cookie holds for every port.
const LANGUAGE_COOKIE: &str = "urok-language";

/// The language that was picked on the page, or else by `--lang`, or else in the browser.
pub struct Speech(pub Words);

impl Speech {
    fn of(headers: &HeaderMap, app: &App) -> Speech {
        let language = picked_language(headers).or(app.language).or_else(|| browsers_language(headers));
        Speech(language.unwrap_or_default().words())
    }
}

impl FromRequestParts<Arc<App>> for Speech {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Speech, Infallible> {
        Ok(Speech::of(&parts.headers, app))
    }
}

fn picked_language(headers: &HeaderMap) -> Option<Language> {
    // Other programs on this machine have their cookies here too, and those need not be ASCII.
    let cookies = String::from_utf8_lossy(headers.get(header::COOKIE)?.as_bytes());
    let mut pairs = cookies.split(';').filter_map(|cookie| cookie.trim().split_once('='));
    pairs.find(|&(name, _)| name == LANGUAGE_COOKIE).and_then(|(_, code)| Language::from_locale(code))
}

/// Browsers list their languages with the favourite first.
pub fn browsers_language(headers: &HeaderMap) -> Option<Language> {
    let accepted = headers.get(header::ACCEPT_LANGUAGE)?.to_str().ok()?;
    accepted.split([',', ';']).find_map(|locale| Language::from_locale(locale.trim()))
}

/// Pasted texts and dropped files, as the fields of a form. Each may have an encoding of its own.
pub struct Upload(pub Vec<UploadedFile>);

#[derive(Default)]
pub struct UploadedFile {
    /// `None` for a pasted text.
    pub name: Option<String>,
    pub text: Bytes,
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = Response;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Upload, Response> {
        let Speech(words) = Speech::of(request.headers(), app);
        let refuse = |fault: MultipartError| match fault.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Refusal::too_large(words.upload_too_large(MAX_UPLOAD_MEGABYTES)).into_response()
            }
            _ => fault.into_response(),
        };
        let mut form = Multipart::from_request(request, app).await.map_err(IntoResponse::into_response)?;
        let mut files = Vec::new();
        while let Some(field) = form.next_field().await.map_err(refuse)? {
            let name = field.file_name().map(String::from);
            files.push(UploadedFile { name, text: field.bytes().await.map_err(refuse)? });
        }
        Ok(Upload(files))
    }
}

/// The games of a text that a person wrote, in whatever notation.
pub fn read_games(text: &[u8], words: Words) -> Reader<'_> {
    let mut options = ReadOptions::default();
    options.usual_notation = Some(words.language.notation());
    Reader::new(text, options)
}

/// The games of a text that Urok wrote.
pub fn read_pgn(text: &[u8]) -> Reader<'_> {
    let mut options = ReadOptions::default();
    options.notation = Some(Notation::San);
    Reader::new(text, options)
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn a_language_is_found_among_any_other_cookies_and_locales() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let noise = String::from_iter(
                (0..random.usize(..20)).filter_map(|_| random.choice(['x', 'q', '=', ';', ',', '-', '.', ' '])),
            );
            let header =
                |name, text: String| HeaderMap::from_iter([(name, HeaderValue::from_bytes(text.as_bytes()).unwrap())]);
            let cookies = header(header::COOKIE, format!("é{noise}; urok-language=cs; {noise}"));
            let locales = header(header::ACCEPT_LANGUAGE, format!("{noise},de;q=0.9, ru-RU;q=0.8,en"));
            assert_eq!(picked_language(&cookies), Some(Language::Czech));
            assert_eq!(browsers_language(&locales), Some(Language::Russian));
        }
    }
}
