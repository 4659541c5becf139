//! A socket that connects again whenever it is lost. Each connection begins with a `state`, so nothing is missed.

use std::time::Duration;

use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::remote::{Remote, TIMEOUT, failure, persist};

/// After this much silence it pings, and after as much again it takes the connection for dead.
const SILENCE: Duration = Duration::from_secs(5);
const BETWEEN_CONNECTIONS: Duration = Duration::from_millis(200);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Link {
    remote: Remote,
    path: String,
    socket: Option<Socket>,
    next_connection: Instant,
    next_check: Instant,
    has_pinged: bool,
}

impl Link {
    pub fn new(remote: &Remote, path: String) -> Self {
        let now = Instant::now();
        Self { remote: remote.clone(), path, socket: None, next_connection: now, next_check: now, has_pinged: false }
    }

    async fn connect(&self) -> Result<Socket> {
        let mut request =
            format!("{}{}", self.remote.url.replacen("http", "ws", 1), self.path).into_client_request()?;
        request.headers_mut().insert("authorization", self.remote.authorization.clone());
        match timeout(TIMEOUT, connect_async_with_config(request, None, true)).await? {
            Ok((socket, _)) => Ok(socket),
            Err(Error::Http(reply)) => Err(failure(reply.status(), reply.body().as_deref().unwrap_or_default())),
            Err(error) => Err(error.into()),
        }
    }

    /// Fails only if the server refuses the connection. Safe to cancel.
    pub async fn next(&mut self) -> Result<Value> {
        loop {
            let Some(socket) = &mut self.socket else {
                sleep_until(self.next_connection).await;
                self.socket = Some(persist(|| self.connect()).await?);
                let now = Instant::now();
                (self.next_connection, self.next_check, self.has_pinged) =
                    (now + BETWEEN_CONNECTIONS, now + SILENCE, false);
                continue;
            };
            let heard = timeout_at(self.next_check, socket.next()).await;
            self.next_check = Instant::now() + SILENCE;
            match (std::mem::replace(&mut self.has_pinged, heard.is_err()), heard) {
                (_, Ok(Some(Ok(Message::Text(text))))) => return Ok(serde_json::from_str(&text)?),
                (_, Ok(Some(Ok(Message::Ping(_) | Message::Pong(_))))) => {}
                (false, Err(_)) => self.send(&json!({ "type": "ping" })).await,
                _ => self.socket = None,
            }
        }
    }

    /// If it is lost, the next `state` shows so.
    pub async fn send(&mut self, message: &Value) {
        let Some(socket) = &mut self.socket else { return };
        if !matches!(timeout(SILENCE, socket.send(Message::text(message.to_string()))).await, Ok(Ok(()))) {
            self.socket = None;
        }
    }
}
