//! The player's own socket: challenges, the games that start, and the tournament's end.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use uuid::Uuid;

use super::Bot;
use super::link::Link;
use super::table::Kind;
use crate::rules::{Reason, Spec};

const TOURNAMENT_POLL: Duration = Duration::from_secs(2);

pub struct Lobby {
    bot: Arc<Bot>,
    game: Option<&'static Spec>,
    max_games: usize,
    me: Value,
    /// The sessions being played, and the challenges being answered.
    busy_with: HashSet<Uuid>,
    /// Each ends with its id, and the session that it leads to, if any.
    tasks: JoinSet<(Uuid, Option<Uuid>)>,
}

fn id_in(value: &Value) -> Result<Uuid> {
    Uuid::deserialize(value).context("the server sent no id where one belongs")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl Lobby {
    pub fn new(bot: Arc<Bot>, game: Option<&'static Spec>, max_games: usize) -> Self {
        Self { bot, game, max_games, me: Value::Null, busy_with: HashSet::new(), tasks: JoinSet::new() }
    }

    /// Returns only once `tournament` is over, or the token is refused.
    pub async fn attend(mut self, tournament: Option<Uuid>) -> Result<()> {
        let (bot, mut link) = (Arc::clone(&self.bot), Link::new(&self.bot.remote, "/v1/players/me/ws".into()));
        // A refusal's words may not come with a refused upgrade.
        let name = bot.remote.get("/v1/players/me").await?["name"].take();
        println!("playing as {name} on {}", bot.remote.url);
        let mut end = std::pin::pin!(bot.await_end(tournament));
        loop {
            tokio::select! {
                ended = &mut end => return ended,
                message = link.next() => self.hear(&message?)?,
                Some(done) = self.tasks.join_next() => {
                    let (id, session) = done?;
                    self.busy_with.remove(&id);
                    session.into_iter().for_each(|session| self.take_up(session));
                }
            }
        }
    }

    fn hear(&mut self, message: &Value) -> Result<()> {
        match message["type"].as_str() {
            Some("state") => {
                self.me = message["player"]["id"].clone();
                for game in items(&message["sessions"]).filter(|game| game["status"] != "waiting") {
                    self.take_up(id_in(&game["id"])?);
                }
                items(&message["challenges"]).try_for_each(|challenge| self.consider(challenge))?;
            }
            Some("start") => self.take_up(id_in(&message["session"])?),
            Some("challenge") => self.consider(&message["challenge"])?,
            _ => {}
        }
        Ok(())
    }

    fn take_up(&mut self, id: Uuid) {
        if !self.busy_with.insert(id) {
            return;
        }
        let bot = Arc::clone(&self.bot);
        println!("game {id}: started");
        self.tasks.spawn(async move {
            match bot.play(id).await {
                Ok((_, result)) if result.reason == Reason::Aborted => println!("game {id}: aborted"),
                Ok((seat, result)) => {
                    let word = if result.winners.contains(&seat) { "won" } else { "lost" };
                    let word = if result.winners.is_empty() { "drew" } else { word };
                    println!("game {id}: {word} as {seat} ({})", result.reason);
                }
                Err(error) => eprintln!("game {id}: given up: {error}"),
            }
            (id, None)
        });
    }

    fn consider(&mut self, challenge: &Value) -> Result<()> {
        let (id, kind) = (id_in(&challenge["id"])?, Kind::deserialize(challenge)?);
        if challenge["status"] != "open" || challenge["to"] != self.me || self.busy_with.contains(&id) {
            return Ok(());
        }
        let is_wanted = self.busy_with.len() < self.max_games && self.game.is_none_or(|spec| spec.id == kind.game);
        self.busy_with.extend(is_wanted.then_some(id));
        let bot = Arc::clone(&self.bot);
        self.tasks.spawn(async move {
            let answered = bot.answer(id, kind, is_wanted).await;
            (id, answered.inspect_err(|error| eprintln!("challenge {id}: {error}")).unwrap_or(None))
        });
        Ok(())
    }
}

impl Bot {
    /// Accepts only if the engine can start such a game, and then returns its session.
    async fn answer(self: &Arc<Self>, id: Uuid, kind: Kind, is_wanted: bool) -> Result<Option<Uuid>> {
        let trial = async {
            ensure!(is_wanted, "the bot is busy, or is not for this game");
            self.try_engine(kind.config()?).await
        };
        let verb =
            trial.await.inspect_err(|why| println!("challenge {id}: declined: {why}")).map_or("decline", |()| "accept");
        Ok(id_in(&self.remote.post(&format!("/v1/challenges/{id}/{verb}"), json!({})).await?["session"]).ok())
    }

    /// Tries the engine, and signs up unless the player is an entrant already.
    pub async fn enter(self: &Arc<Self>, id: Uuid) -> Result<()> {
        let (path, me) = (format!("/v1/tournaments/{id}"), self.remote.get("/v1/players/me").await?["id"].take());
        let tournament = self.remote.get(&path).await?;
        self.try_engine(Kind::deserialize(&tournament)?.config()?).await?;
        let mut members = items(&tournament["entrants"]).flat_map(|entrant| items(&entrant["members"]));
        if members.all(|member| member["player"] != me) {
            self.remote.post(&format!("{path}/entrants"), json!({ "player": me })).await?;
        }
        Ok(())
    }

    async fn await_end(&self, tournament: Option<Uuid>) -> Result<()> {
        let Some(id) = tournament else { return std::future::pending().await };
        while self.remote.get(&format!("/v1/tournaments/{id}")).await?["status"] != "finished" {
            tokio::time::sleep(TOURNAMENT_POLL).await;
        }
        println!("the tournament is over");
        Ok(())
    }
}
