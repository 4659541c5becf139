//! The players that drive the server.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt, TryStreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::process::Server;
use crate::rules::Point;

pub const PLIES: usize = 100;
const SIZE: u8 = 15;
/// Sessions opened at once.
const OPENERS: usize = 10;
const LONGEST_MOVE: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    address: String,
    /// Where White's sockets connect.
    white_address: String,
    has_players: bool,
}

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// A Gomoku session with a socket on each seat.
pub struct Match {
    sockets: [Socket; 2],
}

/// One seat's socket.
pub struct Seated(Socket);

impl Client {
    pub fn of(server: &Server) -> Self {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(60)))
            .max_idle_connections(64)
            .max_idle_connections_per_host(64);
        Self {
            agent: config.build().new_agent(),
            address: server.address.clone(),
            white_address: server.address.clone(),
            has_players: false,
        }
    }

    pub fn with_white_on(self, server: &Server) -> Self {
        Self { white_address: server.address.clone(), ..self }
    }

    pub fn with_players(self, has_players: bool) -> Self {
        Self { has_players, ..self }
    }

    /// A POST if there is a body.
    pub async fn call(&self, path: &str, token: Option<&str>, body: Option<Value>) -> Result<Value> {
        let method = if body.is_some() { "POST" } else { "GET" };
        let mut request = ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let (agent, request) =
            (self.agent.clone(), request.body(body.map(|body| body.to_string()).unwrap_or_default())?);
        tokio::task::spawn_blocking(move || {
            Ok(serde_json::from_reader(std::io::BufReader::new(agent.run(request)?.into_body().into_reader()))?)
        })
        .await?
    }

    pub async fn create_for_two(&self) -> Result<Value> {
        if self.has_players {
            return self.create_for_players().await;
        }
        let seats = json!({ "black": { "type": "human", "name": "p0" }, "white": { "type": "human", "name": "p1" } });
        self.call("/v1/sessions", None, Some(json!({ "game": "gomoku", "seats": seats, "public": true }))).await
    }

    /// With the players' own tokens in place of the seats'.
    async fn create_for_players(&self) -> Result<Value> {
        let guest = || self.call("/v1/players", None, Some(json!({ "name": "p" })));
        let (black, white) = (guest().await?["token"].take(), guest().await?["token"].take());
        let body = json!({ "game": "gomoku", "seats": { "black": { "type": "human" }, "white": { "type": "open" } }, "public": true });
        let id = self.call("/v1/sessions", black.as_str(), Some(body)).await?["id"].take();
        self.call(&format!("/v1/sessions/{}/join", id.as_str().unwrap_or_default()), white.as_str(), Some(json!({})))
            .await?;
        Ok(json!({ "id": id, "tokens": { "black": black, "white": white } }))
    }

    pub async fn open_matches(&self, count: usize) -> Result<Vec<Match>> {
        let open = async |_| self.sit_at(&self.create_for_two().await?).await;
        futures_util::stream::iter(0..count).map(open).buffer_unordered(OPENERS).try_collect().await
    }

    pub async fn sit_at(&self, session: &Value) -> Result<Match> {
        Ok(Match { sockets: [self.connect(session, "black").await?, self.connect(session, "white").await?] })
    }

    pub async fn sit_as(&self, session: &Value, seat: &str) -> Result<Seated> {
        self.connect(session, seat).await.map(Seated)
    }

    async fn connect(&self, session: &Value, seat: &str) -> Result<Socket> {
        let (id, token) = session["id"].as_str().zip(session["tokens"][seat].as_str()).context("no token came back")?;
        let address = if seat == "white" { &self.white_address } else { &self.address };
        let url = format!("ws://{address}/v1/sessions/{id}/ws?token={token}");
        let config = WebSocketConfig::default().read_buffer_size(4 << 10);
        let (mut socket, _) = tokio_tungstenite::connect_async_with_config(url, Some(config), true).await?;
        await_text(&mut socket, "\"state\"").await?;
        Ok(socket)
    }
}

async fn await_text(socket: &mut Socket, wanted: &str) -> Result<Utf8Bytes> {
    loop {
        if let Message::Text(text) = socket.next().await.context("the server closed a socket")?? {
            ensure!(!text.starts_with("{\"type\":\"error\""), "the server refused a move: {text}");
            if text.contains(wanted) {
                return Ok(text);
            }
        }
    }
}

impl Seated {
    pub async fn send_move(&mut self, turn: &str) -> Result<()> {
        Ok(self.0.send(Message::text(json!({ "type": "move", "move": turn }).to_string())).await?)
    }

    /// The next event that is a move.
    pub async fn next_move(&mut self) -> Result<Value> {
        Ok(serde_json::from_str(&await_text(&mut self.0, r#""type":"move""#).await?)?)
    }
}

/// Stripes two points wide, in which neither side ever has three in a row.
pub fn scripted_move(ply: usize) -> Point {
    let points = itertools::iproduct!(0..SIZE, 0..SIZE)
        .filter(|(row, column)| usize::from((column + 2 * row) / 2) % 2 == ply % 2);
    points.map(|(row, column)| Point::new(column, row + 1)).nth(ply / 2).unwrap_or(Point::new(0, 1))
}

fn move_command(ply: usize) -> Message {
    Message::text(format!(r#"{{"type":"move","move":"{}","revision":{ply},"id":"m{ply}"}}"#, scripted_move(ply)))
}

impl Match {
    /// Sends one move, and returns false if its socket is cut before the answer.
    pub async fn is_acknowledged(&mut self, ply: usize) -> Result<bool> {
        let socket = &mut self.sockets[ply % 2];
        let exchange = async {
            socket.send(move_command(ply)).await?;
            await_text(socket, &format!(r#""type":"ack","id":"m{ply}""#)).await
        };
        match tokio::time::timeout(LONGEST_MOVE, exchange).await? {
            Err(error) if error.is::<tokio_tungstenite::tungstenite::Error>() => Ok(false),
            result => result.map(|_| true),
        }
    }

    /// Each side replies as soon as it has seen the other's move. Returns each move's time to reach the opponent.
    pub async fn play(&mut self) -> Result<Vec<Duration>> {
        self.play_with_pauses(Duration::ZERO).await
    }

    pub async fn play_with_pauses(&mut self, pause: Duration) -> Result<Vec<Duration>> {
        let mut latencies = Vec::with_capacity(PLIES);
        for ply in 0..PLIES {
            if !pause.is_zero() {
                tokio::time::sleep(pause).await;
            }
            let command = move_command(ply);
            let sent = Instant::now();
            self.sockets[ply % 2].send(command).await?;
            let awaited = format!("\"ply\":{},", ply + 1);
            tokio::time::timeout(LONGEST_MOVE, await_text(&mut self.sockets[1 - ply % 2], &awaited)).await??;
            latencies.push(sent.elapsed());
        }
        Ok(latencies)
    }
}

/// Plays every match, `lanes` at a time.
pub async fn play_all(matches: &mut [Match], lanes: usize) -> Result<Vec<Vec<Duration>>> {
    futures_util::stream::iter(matches).map(Match::play).buffer_unordered(lanes).try_collect().await
}
