//! Standard input, which a search keeps an ear on.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};

/// Lines read ahead of the one being obeyed. Past this, the sender waits.
const READ_AHEAD: usize = 4_096;

pub struct Line {
    /// The first word, in lower case.
    pub command: String,
    pub rest: String,
}

/// What became of a line that arrived during a search.
pub enum Heard {
    Obeyed,
    /// It is obeyed after the search.
    Postponed,
    /// It starts the next search, so it waits with all that follows it: a script can send its commands at once.
    NextSearch,
}

pub struct Input {
    lines: Receiver<Line>,
    postponed: VecDeque<Line>,
    is_next_search_waiting: bool,
    has_ended: bool,
}

impl Input {
    pub fn start() -> std::io::Result<Self> {
        let (sender, lines) = sync_channel(READ_AHEAD);
        std::thread::Builder::new().name("input".into()).spawn(move || {
            let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok).filter_map(|bytes| {
                let text = String::from_utf8_lossy(&bytes);
                let text = text.trim_start_matches('\u{feff}').trim();
                let (command, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
                (!text.is_empty()).then(|| Line { command: command.to_ascii_lowercase(), rest: rest.trim().into() })
            });
            _ = lines.try_for_each(|line| sender.send(line));
        })?;
        Ok(Self { lines, postponed: VecDeque::new(), is_next_search_waiting: false, has_ended: false })
    }

    /// Waits for the next line to obey, between searches.
    pub fn next(&mut self) -> Option<Line> {
        self.is_next_search_waiting &= self.postponed.len() > 1;
        self.postponed.pop_front().or_else(|| self.lines.recv().ok())
    }

    /// Gives `hear` one line that has arrived during a search, waiting for it if asked to. Returns whether there was one.
    pub fn listen(&mut self, waits: bool, hear: impl FnOnce(&Line) -> Heard) -> bool {
        if self.is_spent() {
            return false;
        }
        let line = if waits { self.lines.recv().map_err(TryRecvError::from) } else { self.lines.try_recv() };
        self.has_ended = matches!(line, Err(TryRecvError::Disconnected));
        let Ok(line) = line else { return false };
        match hear(&line) {
            Heard::Obeyed => {}
            Heard::Postponed => self.postponed.push_back(line),
            Heard::NextSearch => {
                self.postponed.push_back(line);
                self.is_next_search_waiting = true;
            }
        }
        true
    }

    /// Whether a search will hear nothing more, however long it runs.
    pub fn is_spent(&self) -> bool {
        self.is_next_search_waiting || self.postponed.len() >= READ_AHEAD || self.has_ended
    }
}
