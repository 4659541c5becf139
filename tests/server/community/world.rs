//! Servers with two apps, and their players.

use std::cell::Cell;

use serde_json::{Value, json};

use crate::support::postgres::new_database;
use crate::support::{Client, Database, Reply, Server, Socket};

const KEYS: &str = "shop:sessions+position+analysis:shop,shop:admin:boss,shop:players:door,rival:sessions+admin:rival";

pub struct World {
    pub url: String,
    nodes: Vec<Server>,
    /// Callers take the nodes in turn.
    turn: Cell<usize>,
    pub file: Option<Database>,
}

impl World {
    pub fn in_memory() -> Self {
        Self::on("memory".into(), 1, None)
    }

    pub fn on_sqlite() -> Self {
        let file = Database::new();
        Self::on(file.url(), 1, Some(file))
    }

    pub fn on_postgres() -> Self {
        Self::on(new_database(), 2, None)
    }

    pub fn on(url: String, nodes: usize, file: Option<Database>) -> Self {
        let mut world = Self { url, nodes: Vec::new(), turn: Cell::new(0), file };
        world.start(nodes, &["--webhook-allow", "127.0.0.1"]);
        world
    }

    fn start(&mut self, nodes: usize, flags: &[&str]) {
        let flags = [&["--database", &self.url, "--app-key", KEYS, "--max-think-ms", "200"], flags].concat();
        self.nodes = (0..nodes).map(|_| Server::start(&flags)).collect();
    }

    /// Kills every node, and starts as many after `meanwhile`.
    pub fn restart_with(&mut self, flags: &[&str], meanwhile: impl FnOnce(&Self)) {
        let count = std::mem::take(&mut self.nodes).len();
        meanwhile(self);
        self.start(count, flags);
    }

    pub fn restart(&mut self) {
        self.restart_with(&["--webhook-allow", "127.0.0.1"], |_| {});
    }

    /// Runs SQL behind the servers' backs.
    pub fn execute(&self, sql: &str) {
        match &self.file {
            Some(file) => rusqlite::Connection::open(file.path()).unwrap().execute_batch(sql).unwrap(),
            None => drop(crate::support::postgres::query(&self.url, sql)),
        }
    }

    /// A refusal before the body is read closes the connection, so none is used again.
    pub fn stranger(&self) -> Client {
        self.nodes[self.turn.replace(self.turn.get() + 1) % self.nodes.len()].with("connection", "close")
    }

    pub fn keyed(&self, key: &str) -> Client {
        self.stranger().with("x-api-key", key)
    }

    pub fn app(&self) -> Client {
        self.keyed("shop")
    }

    pub fn admin(&self) -> Client {
        self.keyed("boss")
    }

    pub fn player(&self, name: &str) -> Player {
        self.signed_in(self.keyed("door").post("/v1/players", json!({ "name": name })))
    }

    #[track_caller]
    pub fn signed_in(&self, reply: Reply) -> Player {
        let reply = reply.ok();
        let token = reply["token"].as_str().unwrap().to_string();
        // Two turns, since its making took one: players made one after another are then on different nodes.
        let client = [self.stranger(), self.stranger()][1].with("authorization", &format!("Bearer {token}"));
        Player { id: reply["id"].as_str().unwrap().into(), token, client }
    }

    /// The app seats `players` in a game of Gomoku, with these fields besides. Returns its path.
    #[track_caller]
    pub fn gomoku(&self, [black, white]: [&Player; 2], mut body: Value) -> String {
        let seat = |player: &Player| json!({ "type": "human", "player": player.id });
        (body["game"], body["seats"]) = ("gomoku".into(), json!({ "black": seat(black), "white": seat(white) }));
        self.app().create(body).path("")
    }

    /// Every event of the app's feed.
    pub fn feed(&self) -> Vec<Value> {
        self.app().get("/v1/events?limit=1000").ok()["events"].as_array().unwrap().clone()
    }
}

#[derive(Clone)]
pub struct Player {
    pub id: String,
    pub token: String,
    client: Client,
}

impl std::ops::Deref for Player {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Player {
    pub fn path(&self, rest: &str) -> String {
        format!("/v1/players/{}{rest}", self.id)
    }

    /// After a restart.
    pub fn on(&self, world: &World) -> Self {
        Self { client: self.client.at(&world.stranger()), ..self.clone() }
    }

    pub fn play(&self, session: &str, text: &str) -> Reply {
        self.post(&format!("{session}/moves?wait=true"), json!({ "move": text }))
    }

    pub fn act(&self, session: &str, action: &str) -> Reply {
        self.post(&format!("{session}/actions"), json!({ "type": action }))
    }

    pub fn rating(&self, game: &str) -> Value {
        self.get("/v1/players/me").ok()["ratings"][game].take()
    }

    pub fn socket(&self, path: &str) -> Socket {
        Socket::connect(&self.address, &format!("{path}/ws?token={}", self.token)).unwrap()
    }

    /// Its own socket, past the first `state`.
    pub fn inbox(&self) -> Socket {
        let mut socket = self.socket("/v1/players/me");
        assert_eq!(socket.next()["type"], "state");
        socket
    }
}

/// The path of the session that a seek, a challenge or a notice names.
pub fn session_of(value: &Value) -> String {
    format!("/v1/sessions/{}", value["session"].as_str().unwrap_or_else(|| panic!("{value}")))
}

/// One field of each item, as words.
pub fn column(items: &Value, field: &str) -> String {
    let word = |item: &Value| item[field].as_str().map_or_else(|| item[field].to_string(), String::from);
    itertools::join(items.as_array().unwrap().iter().map(word), " ")
}
