//! Who is let in, and what the browser is told to allow.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use constant_time_eq::constant_time_eq;

use crate::request::browsers_language;

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // The address holds the token.
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The port that a browser leaves out of `Host`.
const HTTP_PORT: u16 = 80;

/// What a request must show.
pub struct Pass {
    socket: SocketAddr,
    /// New at each start.
    token: String,
}

impl Pass {
    pub fn new(socket: SocketAddr) -> io::Result<Pass> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Pass { socket, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    /// The path under which everything lies.
    pub fn root(&self) -> String {
        format!("/{}/", self.token)
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.socket, self.root())
    }

    /// Another site can reach loopback through the user's browser: under a name of its own, which shows in `Host`, or
    /// from its script, which shows in `Origin`. Another user of the machine lacks the token.
    fn admits(&self, request: &Request) -> bool {
        let headers = request.headers();
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_own_origin = headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        self.is_own(host) && is_own_origin && constant_time_eq(token.as_bytes(), self.token.as_bytes())
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').map_or((host, Ok(HTTP_PORT)), |(name, port)| (name, port.parse()));
        ["127.0.0.1", "localhost"].contains(&name) && port == Ok(self.socket.port())
    }
}

pub async fn admit(State(pass): State<Arc<Pass>>, request: Request, next: Next) -> Response {
    let mut response = if pass.admits(&request) {
        next.run(request).await
    } else {
        let words = browsers_language(request.headers()).unwrap_or_default().words();
        (StatusCode::FORBIDDEN, words.not_let_in()).into_response()
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
