//! A WebSocket that carries JSON. A tab that closes ends its sockets, and with them the work that was done for it.

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::Response;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::refusal::Result;

/// The longest message is a whole game's moves.
const MAX_MESSAGE_BYTES: usize = 1 << 20;

pub struct Socket(WebSocket);

/// Holds a conversation. If that ends in a refusal, the page is told.
pub fn converse(
    upgrade: WebSocketUpgrade,
    conversation: impl for<'a> FnOnce(&'a mut Socket) -> Talk<'a> + Send + 'static,
) -> Response {
    upgrade.max_message_size(MAX_MESSAGE_BYTES).on_upgrade(async move |socket| {
        let mut socket = Socket(socket);
        if let Err(refusal) = conversation(&mut socket).await {
            socket.send(&refusal).await;
        }
        // The page closes, so that to it any other end means that the server is gone.
        while socket.0.recv().await.is_some_and(|message| message.is_ok()) {}
    })
}

pub type Talk<'a> = std::pin::Pin<Box<dyn Future<Output = Result<()>> + Send + 'a>>;

impl Socket {
    /// `None` once the page has gone. A message of another shape is passed over.
    pub async fn receive<Incoming: DeserializeOwned>(&mut self) -> Option<Incoming> {
        loop {
            match self.0.recv().await?.ok()? {
                Message::Close(_) => return None,
                message => {
                    if let Ok(incoming) = serde_json::from_slice(&message.into_data()) {
                        return Some(incoming);
                    }
                }
            }
        }
    }

    /// If the page has gone, the next `receive` says so.
    pub async fn send(&mut self, outgoing: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(outgoing) {
            self.0.send(Message::text(text)).await.ok();
        }
    }
}
