//! Playing one session to its end.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use uuid::Uuid;

use super::Bot;
use super::link::Link;
use super::table::Table;
use crate::rules::{Outcome, Seat};

/// Before a command that the server was too busy for is sent again.
const RETRY_PAUSE: Duration = Duration::from_millis(50);

/// A command, with the revision that it was decided at.
type Decision = (u32, Value);

impl Bot {
    /// Returns our seat and the result.
    pub async fn play(self: Arc<Self>, id: Uuid) -> Result<(Seat, Outcome)> {
        let mut link = Link::new(&self.remote, format!("/v1/sessions/{id}/ws"));
        let mut table = Table::from_state(&link.next().await?)?;
        let ((questions, asked), (answer, mut answers)) = (std::sync::mpsc::channel(), unbounded_channel());
        // On a thread, so that the socket is looked after meanwhile. The engine starts before its clock does.
        let start = table.clone();
        std::thread::Builder::new().spawn(move || self.think(id, &start, asked, answer))?;
        let (mut asked_at, mut decision) = (None, None::<Decision>);
        loop {
            if let Some(result) = table.result {
                return Ok((table.you, result));
            } else if table.is_our_turn() && asked_at.replace(table.revision) != Some(table.revision) {
                questions.send(table.clone()).ok();
            }
            let is_to_send = tokio::select! {
                Some(answer) = answers.recv() => decision.insert(answer).0 == table.revision,
                message = link.next() => hear(&mut table, &message?).await?,
            };
            if let Some((_, command)) =
                decision.as_ref().filter(|(revision, _)| is_to_send && *revision == table.revision)
            {
                link.send(command).await;
            }
        }
    }

    /// An engine that fails resigns, so that nobody waits for its clock to run out.
    fn think(&self, id: Uuid, start: &Table, questions: Receiver<Table>, answers: UnboundedSender<Decision>) {
        let mut engine =
            start.kind.config().and_then(|config| self.engines.start(&config, start.controls(self.pace)[0]));
        for table in questions {
            let turn = match &mut engine {
                Ok(engine) => table.referee().map_err(|error| error.to_string()).and_then(|referee| {
                    engine
                        .choose(&referee, table.controls_now(self.pace))
                        .map_err(|fault| format!("the engine {fault}"))
                }),
                Err(error) => Err(error.to_string()),
            };
            let command = match turn {
                Ok(turn) => json!({ "type": "move", "move": turn, "revision": table.revision }),
                Err(why) => {
                    eprintln!("game {id}: resigning: {why}");
                    json!({ "type": "resign" })
                }
            };
            _ = answers.send((table.revision, command));
        }
    }
}

/// Returns whether our last command may have been lost. The revision makes it safe to repeat.
async fn hear(table: &mut Table, message: &Value) -> Result<bool> {
    match (message["type"].as_str(), message["status"].as_u64()) {
        (Some("state"), _) => Table::from_state(message).map(|fresh| *table = fresh).map(|()| true),
        (Some("ack" | "pong"), _) => Ok(false),
        // The game has moved on, and an event says how.
        (Some("error"), Some(409)) => Ok(false),
        (Some("error"), Some(429 | 500..)) => {
            tokio::time::sleep(RETRY_PAUSE).await;
            Ok(true)
        }
        (Some("error"), _) => bail!("{}", message["detail"].as_str().unwrap_or_default()),
        _ => table.apply(message).map(|()| false),
    }
}
