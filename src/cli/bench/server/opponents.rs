//! `qiyuan bench opponents`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::client::{Client, Seated};
use super::process::Server;
use super::statistics::percentiles;
use crate::ai::{AiSettings, Plan, Profile, Purpose, Task};
use crate::rules::{Referee, Setup, Spec, find_game};

/// The first games are taken up at any ply below this, so that a short run is not all openings.
const STAGGER_PLIES: usize = 60;
const OPENERS: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value = "xiangqi", value_parser = find_game)]
    game: &'static Spec,
    #[arg(long, default_value_t = 4)]
    level: u8,
    #[arg(long, default_value_t = 1_000, value_parser = value_parser!(u16).range(1..=10_000))]
    people: u16,
    /// From one of a person's moves to the next, unless the reply takes longer
    #[arg(long, default_value_t = 5_000, value_parser = value_parser!(u32).range(1..))]
    pace_ms: u32,
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u16).range(1..))]
    seconds: u16,
    /// Another build of Qiyuan to serve, in place of this one
    #[arg(long)]
    program: Option<PathBuf>,
}

/// Plays the first seat, game after game.
struct Person<'a> {
    arguments: &'a Arguments,
    client: &'a Client,
    /// Level 1, which costs the driver little.
    plan: &'a Plan,
    referee: Referee,
    seat: Seated,
}

pub async fn run(arguments: Arguments) -> Result<Value> {
    anyhow::ensure!(!arguments.game.private_moves, "this benchmark plays only games without secrets");
    let program = arguments.program.clone().map_or_else(std::env::current_exe, Ok)?;
    // Everyone has one address here, so that one's share of the searches must hold them all.
    let server = Server::start_program(&program, "memory", &["--rate-limit", "0", "--max-searches", "100000"])?;
    let settings = AiSettings { level: Some(1), ..AiSettings::default() }.for_seat();
    let plan = Plan::new(&Profile::of(arguments.game), &settings, Purpose::Play, Duration::from_secs(1))?;
    let (client, count) = (Client::of(&server), usize::from(arguments.people));
    let sit = |number| Person::sit(&arguments, &client, &plan, number % STAGGER_PLIES);
    let people: Vec<_> = futures_util::stream::iter(0..count).map(sit).buffered(OPENERS).try_collect().await?;
    let (start, cpu_before) = (Instant::now(), server.cpu_time()?);
    let (pace, end) =
        (Duration::from_millis(arguments.pace_ms.into()), start + Duration::from_secs(arguments.seconds.into()));
    let plays = (0..).zip(people).map(|(number, person)| person.play(start + pace * number / count as u32, pace, end));
    let waits = plays.collect::<futures_util::stream::FuturesUnordered<_>>().try_concat().await?;
    let cpu_seconds = (server.cpu_time()? - cpu_before).as_secs_f64();
    Ok(json!({
        "game": arguments.game.id,
        "level": arguments.level,
        "people": count,
        "replies": waits.len(),
        "replies_per_cpu_second": (waits.len() as f64 / cpu_seconds).round(),
        "wait": percentiles(waits),
    }))
}

impl<'a> Person<'a> {
    async fn sit(arguments: &'a Arguments, client: &'a Client, plan: &'a Plan, plies: usize) -> Result<Self> {
        let mut referee = Referee::new(arguments.game, &Setup::default())?;
        let (mut next, [own, other]) = (referee.clone(), [0, 1].map(|place| referee.seats()[place].name()));
        while next.outcome().is_none() && referee.ply() < plies {
            if next.mover() == referee.mover() {
                referee = next.clone();
            }
            next.play_turn(&choose(&next, plan))?;
        }
        let seats = json!({ own: { "type": "human" }, other: { "type": "ai", "level": arguments.level } });
        let body = json!({ "game": arguments.game.id, "moves": referee.moves(), "seats": seats });
        let seat = client.sit_as(&client.call("/v1/sessions", None, Some(body)).await?, own).await?;
        Ok(Self { arguments, client, plan, referee, seat })
    }

    /// Returns how long each reply took. One that is still awaited at the `end` is left out.
    async fn play(mut self, mut due: Instant, pace: Duration, end: Instant) -> Result<Vec<Duration>> {
        let mut waits = Vec::new();
        while due < end {
            sleep_until(due).await;
            let turn = choose(&self.referee, self.plan);
            let sent = Instant::now();
            let Ok(was_answered) = timeout_at(end, self.exchange(&turn)).await else { break };
            waits.extend(was_answered?.then(|| sent.elapsed()));
            if self.referee.outcome().is_some() {
                self = Self::sit(self.arguments, self.client, self.plan, 0).await?;
            }
            due = sent + pace;
        }
        Ok(waits)
    }

    /// Returns false if `turn` ends the game.
    async fn exchange(&mut self, turn: &str) -> Result<bool> {
        let own = self.referee.mover();
        self.referee.play_turn(turn)?;
        self.seat.send_move(turn).await?;
        let plies = self.referee.ply();
        while self.referee.outcome().is_none() && self.referee.mover() != own {
            let event = self.seat.next_move().await?;
            if event["seat"] != own.name() {
                self.referee.play(event["move"].as_str().context("an event has no move")?)?;
            }
        }
        Ok(self.referee.ply() > plies)
    }
}

fn choose(referee: &Referee, plan: &Plan) -> String {
    referee.first_turn(&Task::new(referee, referee.mover(), plan.clone()).run_unwatched().pv)
}
