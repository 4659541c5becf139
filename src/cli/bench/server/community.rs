//! `qiyuan bench community`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context as _, Result, ensure};
use clap::value_parser;
use futures_util::{StreamExt, TryStreamExt};
use itertools::Itertools;
use serde_json::{Value, json};
use uuid::Uuid;

use super::client::Client;
use super::process::{Server, sqlite_in};
use super::statistics::{milliseconds, percentiles};
use crate::community::{Account, Glicko, Pass, Rating, Seek, SeekStatus, Sponsor, Terms, match_seeks};
use crate::rules::{GAMES, Options, Referee, Viewer};
use crate::service::pool::thread_time;
use crate::session::{
    App, Charter, Command, Context, HouseRules, Occupant, Player, PlayerId, Session, Timestamp, Token, TokenHash,
};
use crate::store::{Commit, Head, Location, Store, StoreResult};

/// Requests timed for each figure.
const SAMPLES: usize = 500;
/// The first player sits in one game of this many, as a bot would.
const BUSIEST_SHARE: u32 = 20;
const UNFINISHED_SHARE: u32 = 50;

#[derive(clap::Args)]
pub struct Arguments {
    /// sqlite, or the URL of an empty PostgreSQL database
    #[arg(long, default_value = "sqlite")]
    store: String,
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(2..=1_000_000))]
    players: u32,
    /// A million take about 2 GB of disk
    #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u32).range(..=10_000_000))]
    games: u32,
    /// Waiting in one pool at once; no more than there are players
    #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(..=20_000))]
    seeks: u32,
    /// The database goes in a temporary folder here, so this picks the disk
    #[arg(long, default_value = ".")]
    folder: PathBuf,
}

pub async fn run(arguments: Arguments) -> Result<Value> {
    let folder = tempfile::tempdir_in(&arguments.folder)?;
    let database = if arguments.store == "sqlite" { sqlite_in(folder.path()) } else { arguments.store.clone() };
    let location: Location = database.parse().map_err(anyhow::Error::msg)?;
    ensure!(!matches!(location, Location::Memory), "--store is sqlite or postgres://…");
    let start = Referee::at_start(GAMES[0].configure(None, &Options::new())?, None)?;
    let server = Server::start(&database)?;
    let store = location.open_shared().await?;
    let players = add_players(&store, arguments.players, &start).await?;
    let pairing =
        time_pairing(&store, &server, &players[..players.len().min(arguments.seeks as usize)], &start).await?;
    // It would hold up the filling with its own writes.
    drop(server);
    let add = |number| add_game(&*store, &start, &players, number);
    futures_util::stream::iter(0..arguments.games).map(add).buffer_unordered(2_000).try_collect::<()>().await?;
    store.close().await;

    let server = Server::start(&database)?;
    let (client, anyone) = (Client::of(&server), || players[rand::random_range(0..players.len())].0);
    let mut report = json!({ "players": players.len(), "games": arguments.games, "pairing": pairing });
    for (name, query) in [("my_games", ""), ("my_turn", "?turn=mine"), ("my_finished_games", "?status=finished")] {
        report[name] = time_games(&client, query, anyone).await?;
        report["busiest_player"][name] = time_games(&client, query, || players[0].0).await?;
    }
    report["leaderboard"] = time_leaderboard(&client, start.config().spec.id).await?;
    Ok(report)
}

fn now() -> Timestamp {
    Timestamp(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64)
}

fn token_of(player: PlayerId) -> Token {
    Token::from_entropy(Token::PLAYER, std::array::from_fn(|index| player.0.as_bytes()[index % 16]))
}

/// Each with a token, and a rating from a bell curve.
async fn add_players(store: &Arc<dyn Store>, count: u32, start: &Referee) -> Result<Vec<(PlayerId, i32)>> {
    let player = |_| (PlayerId(Uuid::new_v4()), (0..6).map(|_| rand::random_range(50..450)).sum::<i32>());
    let (players, game, app) = ((0..count).map(player).collect_vec(), start.config().spec.id, App::default());
    for some in players.chunks(2_000).map(<[_]>::to_vec) {
        let add = store.write(move |tables| {
            some.iter().try_for_each(|&(id, points)| {
                let (name, created_at) = (format!("player {}", id.0.as_fields().0), now());
                tables.put_player(&Account {
                    id,
                    app,
                    name,
                    external_id: None,
                    login: None,
                    is_banned: false,
                    created_at,
                })?;
                tables.add_token(token_of(id).hash(), Pass { id: id.0, player: id, app, key: None }, created_at)?;
                let glicko = Glicko { rating: points.into(), ..Glicko::NEWCOMER };
                tables.put_rating(app, id, game, Rating { glicko, games: 1, played_at: created_at })
            })
        });
        add.await?;
    }
    Ok(players)
}

/// The algorithm alone, and then all that a server does until each pair has its stored session.
async fn time_pairing(
    store: &Arc<dyn Store>,
    server: &Server,
    players: &[(PlayerId, i32)],
    start: &Referee,
) -> Result<Value> {
    let seek = |&(player, rating): &(PlayerId, i32)| Seek {
        id: Uuid::new_v4(),
        status: SeekStatus::Open,
        player,
        partner: None,
        terms: Terms::new(start, None, true, false),
        rating,
        created_at: now().minus(rand::random_range(0..10_000)),
        ai_at: None,
        expires_at: now().plus(3_600_000),
        session: None,
    };
    let (seeks, before) = (players.iter().map(seek).collect_vec(), thread_time());
    let tables = match_seeks(&seeks.iter().collect_vec(), start.seats().len(), now()).len();
    let (alone, before) = (thread_time() - before, server.cpu_time()?);
    store.write(move |tables| seeks.iter().try_for_each(|seek| tables.add_seek(seek, &Sponsor::default()))).await?;
    let is_done =
        || store.read(|tables| StoreResult::Ok(tables.open_seeks()?.len() < 2 && tables.pairings(1)?.is_empty()));
    let wait = async {
        while !is_done().await? {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        anyhow::Ok(())
    };
    tokio::time::timeout(Duration::from_secs(300), wait).await.context("the seeks were never paired")??;
    Ok(json!({
        "seeks": players.len(),
        "tables_in_the_first_wave": tables,
        "algorithm_cpu_ms": milliseconds(alone),
        "server_cpu_ms_with_sessions": milliseconds(server.cpu_time()? - before),
    }))
}

async fn add_game(store: &dyn Store, start: &Referee, players: &[(PlayerId, i32)], number: u32) -> Result<()> {
    let first = if number.is_multiple_of(BUSIEST_SHARE) { 0 } else { rand::random_range(0..players.len()) };
    let ids = [first, (first + rand::random_range(1..players.len())) % players.len()].map(|index| players[index].0);
    let (token, context) =
        (TokenHash::of(""), Context { now: now(), deal_layout: String::new, attendance: Default::default() });
    let seat = |(seat, id)| Player { seat, name: None, occupant: Occupant::Human { token }, id: Some(id), clock: None };
    let charter = Charter {
        game: start.config().spec.id.into(),
        setup: start.setup(Viewer::Omniscient),
        players: start.seats().iter().copied().zip(ids).map(seat).collect(),
        owner: token,
        clock: None,
        grace: Default::default(),
        public: false,
        hints: false,
        rematch_id: Uuid::new_v4(),
        sponsor: Default::default(),
        app: App::default(),
        key: None,
        house_rules: HouseRules::default(),
        metadata: None,
        tags: None,
    };
    let id = Uuid::new_v4();
    let mut events = Session::open(id, charter, context)?;
    let mut session = Session::replay(id, &events)?;
    if rand::random_range(0..UNFINISHED_SHARE) > 0 {
        let end = Command::End { winners: Vec::new(), reason: crate::rules::Reason::Adjudication, revision: None };
        events.extend(session.decide(&end, context)?);
        events[1..].iter().try_for_each(|event| session.apply(event))?;
    }
    Ok(store.append(Commit::of(&session, Head::EMPTY, events, true)).await?)
}

async fn time_games(client: &Client, query: &str, player: impl Fn() -> PlayerId) -> Result<Value> {
    let (path, mut times, mut rows) = (format!("/v1/players/me/sessions{query}"), Vec::new(), 0);
    for _ in 0..SAMPLES {
        let (token, asked) = (token_of(player()), Instant::now());
        let page = client.call(&path, Some(token.as_str()), None).await?;
        times.push(asked.elapsed());
        rows += page["sessions"].as_array().context("no page came back")?.len();
    }
    Ok(json!({ "mean_rows": rows as f64 / SAMPLES as f64, "time": percentiles(times) }))
}

/// Page after page from the top, so that deep ones are among them.
async fn time_leaderboard(client: &Client, game: &str) -> Result<Value> {
    let (mut cursor, mut times) = (String::new(), Vec::new());
    for _ in 0..SAMPLES {
        let asked = Instant::now();
        let page = client.call(&format!("/v1/games/{game}/leaderboard?cursor={cursor}"), None, None).await?;
        times.push(asked.elapsed());
        cursor = page["next_cursor"].as_str().unwrap_or_default().into();
    }
    Ok(percentiles(times))
}
