use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use super::{Socket, eventually};

#[derive(Clone)]
pub struct Client {
    pub address: String,
    agent: ureq::Agent,
    /// Sent with every request.
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    /// In hexadecimal, if it is a PNG or a GIF.
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        self.json()
    }

    /// The status and the `reason`, as in `403 scope_needed`; the status alone if it is no refusal.
    pub fn verdict(&self) -> String {
        match self.status {
            ..400 => self.status.to_string(),
            _ => format!("{} {}", self.status, self.json()["reason"].as_str().unwrap()),
        }
    }

    /// Checks the error's form, and returns its detail.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> String {
        let problem = self.json();
        assert_eq!(
            (self.status, &problem["status"], &problem["code"]),
            (status, &json!(status), &json!(code)),
            "{}",
            self.text
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_eq!(self.headers.contains_key("retry-after"), [429, 503].contains(&status));
        problem["detail"].as_str().unwrap().into()
    }
}

/// A creation body in which every seat named is a person's.
pub fn humans(game: &str, seats: &str) -> Value {
    json!({ "game": game, "seats": seats.split(' ').map(|seat| (seat, json!({ "type": "human" }))).collect::<Value>() })
}

impl Client {
    pub fn new(address: &str) -> Self {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(90)));
        Self { address: address.into(), agent: config.build().new_agent(), headers: Vec::new() }
    }

    /// Another client, for a server that trusts this machine as its proxy.
    pub fn neighbour(&self, number: u8) -> Self {
        self.with("x-forwarded-for", &format!("192.0.2.{number}"))
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let others = self.headers.iter().filter(|(name, _)| *name != header).cloned();
        Self { headers: others.chain([(header, value.into())]).collect(), ..self.clone() }
    }

    /// The same caller at another server.
    pub fn at(&self, server: &Self) -> Self {
        Self { headers: self.headers.clone(), ..server.clone() }
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let (head, mut body) =
            if method == "GET" { self.agent.run(request.body(())?) } else { self.agent.run(request.body(body)?) }?
                .into_parts();
        let is_binary = matches!(body.mime_type(), Some("image/png" | "image/gif"));
        let body = body.with_config().limit(1 << 30);
        let text = if is_binary { hex::encode(body.read_to_vec()?) } else { body.read_to_string()? };
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text })
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Reply {
        self.try_send(method, path, headers, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[], body.to_string().as_bytes())
    }

    pub fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, &[], body.to_string().as_bytes())
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, &[], b"")
    }

    #[track_caller]
    pub fn create(&self, body: Value) -> Session {
        let reply = self.post("/v1/sessions", body);
        assert_eq!(reply.status, 201, "{}", reply.text);
        Session { client: self.clone(), created: reply.json() }
    }

    pub fn metric(&self, name: &str) -> f64 {
        self.get("/metrics")
            .text
            .lines()
            .find_map(|line| line.strip_prefix(&format!("qiyuan_{name} "))?.parse().ok())
            .unwrap()
    }

    pub fn await_metric(&self, name: &str, value: f64) {
        eventually(|| (self.metric(name) == value).then_some(()));
    }
}

/// Callers are named by seat, `owner`, or `""` for a spectator.
#[derive(Clone)]
pub struct Session {
    pub client: Client,
    pub created: Value,
}

impl Session {
    /// The same session through another server.
    pub fn on(&self, client: &Client) -> Self {
        Self { client: client.clone(), ..self.clone() }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/v1/sessions/{}{rest}", self.created["id"].as_str().unwrap())
    }

    pub fn token(&self, who: &str) -> Option<&str> {
        (!who.is_empty()).then(|| {
            if who == "owner" { &self.created["owner_token"] } else { &self.created["tokens"][who] }.as_str().unwrap()
        })
    }

    pub fn try_send(&self, who: &str, method: &str, rest: &str, body: Value) -> Result<Reply, ureq::Error> {
        let bearer = self.token(who).map(|token| format!("Bearer {token}"));
        let headers: Vec<_> = bearer.iter().map(|value| ("authorization", value.as_str())).collect();
        self.client.try_send(
            method,
            &self.path(rest),
            &headers,
            if body.is_null() { String::new() } else { body.to_string() }.as_bytes(),
        )
    }

    pub fn get(&self, who: &str, rest: &str) -> Reply {
        self.try_send(who, "GET", rest, Value::Null).unwrap()
    }

    pub fn post(&self, who: &str, rest: &str, body: Value) -> Reply {
        self.try_send(who, "POST", rest, body).unwrap()
    }

    pub fn delete(&self, who: &str) -> Reply {
        self.try_send(who, "DELETE", "", Value::Null).unwrap()
    }

    #[track_caller]
    pub fn view(&self, who: &str) -> Value {
        self.get(who, "").ok()
    }

    pub fn play(&self, who: &str, text: &str) -> Reply {
        self.post(who, "/moves?wait=true", json!({ "move": text }))
    }

    pub fn act(&self, who: &str, action: &str) -> Reply {
        self.post(who, "/actions?wait=true", json!({ "type": action }))
    }

    pub fn events(&self) -> Vec<Value> {
        self.get("", "/events").ok()["events"].as_array().unwrap().clone()
    }

    pub fn event_types(&self) -> String {
        itertools::join(self.events().iter().map(|event| event["type"].as_str().unwrap()), " ")
    }

    #[track_caller]
    pub fn await_view(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        eventually(|| Some(self.get("", "")).filter(|reply| reply.status == 200).map(Reply::ok).filter(&is_it))
    }

    pub fn try_connect(&self, who: &str, query: &str) -> Result<Socket, u16> {
        Socket::connect(
            &self.client.address,
            &self.path(&format!("/ws?token={}&{query}", self.token(who).unwrap_or_default())),
        )
    }

    /// Connects, and reads past the first `state`.
    pub fn connect(&self, who: &str) -> Socket {
        let mut socket = self.try_connect(who, "").unwrap();
        assert_eq!(socket.next()["type"], "state");
        socket
    }
}
