//! A receiver of webhooks, on loopback.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Post {
    pub headers: HashMap<String, String>,
    pub body: String,
    pub was_taken: bool,
}

impl Post {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

pub struct Receiver {
    pub url: String,
    posts: Arc<Mutex<Vec<Post>>>,
}

impl Receiver {
    /// `answer` gives a status, and any header lines after it.
    pub fn start(answer: impl Fn(&Value) -> String + Send + Sync + 'static) -> Self {
        let (listener, posts) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<Post>>>::default());
        let (url, shared) =
            (format!("http://{}/hook", listener.local_addr().unwrap()), Arc::new((answer, posts.clone())));
        std::thread::spawn(move || {
            for (stream, shared) in listener.incoming().flatten().zip(std::iter::repeat(shared)) {
                std::thread::spawn(move || serve(stream, &shared.0, &shared.1));
            }
        });
        Self { url, posts }
    }

    pub fn taking_all() -> Self {
        Self::start(|_| "204 No Content".into())
    }

    pub fn posts(&self) -> Vec<Post> {
        self.posts.lock().unwrap().clone()
    }

    /// The bodies that it took, in order, without repeats.
    pub fn taken(&self) -> Vec<Value> {
        let taken = self.posts().into_iter().filter(|post| post.was_taken);
        itertools::Itertools::unique_by(taken, |post| post.headers["webhook-id"].clone())
            .map(|post| post.json())
            .collect()
    }
}

fn serve(stream: TcpStream, answer: impl Fn(&Value) -> String, posts: &Mutex<Vec<Post>>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let header = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_string()));
    let headers: HashMap<_, _> = lines.filter_map(header).collect();
    let mut body = vec![0; headers.get("content-length")?.parse().ok()?];
    reader.read_exact(&mut body).ok()?;
    let status = answer(&serde_json::from_slice(&body).ok()?);
    posts.lock().unwrap().push(Post {
        headers,
        body: String::from_utf8(body).ok()?,
        was_taken: status.starts_with('2'),
    });
    write!(reader.get_mut(), "HTTP/1.1 {status}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n").ok()
}
