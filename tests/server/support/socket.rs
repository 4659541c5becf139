use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};

pub struct Socket(pub WebSocket<TcpStream>);

impl Socket {
    /// Fails with the status of a refused upgrade.
    pub fn connect(address: &str, path: &str) -> Result<Self, u16> {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        match tungstenite::client(format!("ws://{address}{path}"), stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message, or the close code; 1006 if there was none.
    pub fn try_next(&mut self) -> Result<Value, u16> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Ok(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(frame)) => return Err(frame.map_or(1005, |frame| frame.code.into())),
                Ok(_) => {}
                Err(_) => return Err(1006),
            }
        }
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        self.try_next().unwrap()
    }

    #[track_caller]
    pub fn next_of(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.next()).find(|message| message["type"] == kind).unwrap()
    }

    pub fn close_code(&mut self) -> u16 {
        std::iter::repeat_with(|| self.try_next()).find_map(Result::err).unwrap()
    }
}
