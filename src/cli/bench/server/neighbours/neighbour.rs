//! The client that sends as fast as it may.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use ureq::Agent;

use crate::service::pool::lower_priority;

const ADDRESS: &str = "192.0.2.1";
/// Far sooner than `Retry-After` asks.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(100);
/// Bounds each connection, should the player never finish.
const MAX_REQUESTS: usize = 100_000;

/// A POST if it has a body.
#[derive(Clone, Default)]
pub struct Request {
    pub path: String,
    pub body: Arc<[u8]>,
    pub token: Option<String>,
    /// It hangs up after this long.
    pub patience: Option<Duration>,
}

pub fn agent() -> Agent {
    Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent()
}

impl Request {
    /// As `client`, which the server takes our word for.
    pub fn send(&self, agent: &Agent, server: &str, client: &str) -> anyhow::Result<ureq::http::Response<ureq::Body>> {
        let mut request = ureq::http::Request::builder()
            .method(if self.body.is_empty() { "GET" } else { "POST" })
            .uri(format!("http://{server}{}", self.path))
            .header("content-type", "application/json")
            .header("accept", "application/json, text/event-stream")
            .header("x-forwarded-for", client);
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let request = agent.configure_request(request.body(&*self.body)?);
        Ok(agent.run(request.timeout_global(Some(self.patience.unwrap_or(Duration::from_secs(3)))).build())?)
    }
}

pub struct Flood {
    is_over: Arc<AtomicBool>,
    /// How many of each status came back.
    answers: Arc<Mutex<BTreeMap<String, u64>>>,
    threads: Vec<std::thread::JoinHandle<()>>,
}

impl Flood {
    /// Each connection goes round `requests`, from a place of its own.
    pub fn start(server: &str, requests: Vec<Request>, connections: u8) -> Self {
        let mut flood = Self { is_over: Arc::default(), answers: Arc::default(), threads: Vec::new() };
        for number in 0..connections {
            let (server, requests) = (server.to_string(), requests.clone());
            let (is_over, answers) = (Arc::clone(&flood.is_over), Arc::clone(&flood.answers));
            flood.threads.push(std::thread::spawn(move || {
                // It stands for another machine, so its own work must not take the player's cores or the server's.
                lower_priority(19);
                let agent = agent();
                let round = requests.iter().cycle().skip(number.into()).take(MAX_REQUESTS);
                for request in round.take_while(|_| !is_over.load(Relaxed)) {
                    let status = request.send(&agent, &server, ADDRESS).map(|mut reply| {
                        _ = std::io::copy(&mut reply.body_mut().as_reader(), &mut std::io::sink());
                        reply.status().as_u16()
                    });
                    *answers.lock().entry(status.as_ref().map_or("hung_up".into(), u16::to_string)).or_default() += 1;
                    if matches!(status, Ok(429 | 503) | Err(_)) {
                        std::thread::sleep(PAUSE_AFTER_REFUSAL);
                    }
                }
            }));
        }
        flood
    }

    pub fn stop(self) -> BTreeMap<String, u64> {
        self.is_over.store(true, Relaxed);
        self.threads.into_iter().for_each(|thread| _ = thread.join());
        std::mem::take(&mut self.answers.lock())
    }
}
