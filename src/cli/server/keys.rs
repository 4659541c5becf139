//! `qiyuan keys`: makes, lists and revokes apps' keys, whether or not a server is running.

use std::str::FromStr;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use itertools::Itertools;
use uuid::Uuid;

use crate::community::{Key, Scope, day_of};
use crate::service::{KEY_LAG, Mint};
use crate::session::{App, KeyId, Slug, Timestamp, Token, TokenHash};
use crate::store::tables::KeyRow;
use crate::store::{Location, Store};

/// Each node keeps them all in memory, and reads them again several times a second.
const MAX_KEYS: usize = 1_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, global = true, env = "QIYUAN_DATABASE", default_value = super::serve::DEFAULT_DATABASE, hide_env_values = true)]
    database: Location,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a key, and print it. Only its hash is stored
    Create {
        /// The app that it belongs to; `default` also owns whatever is made without a key
        app: App,
        /// Tells it from the app's other keys
        #[arg(long, default_value = "main")]
        name: Slug,
        /// Separated by commas
        #[arg(long, value_delimiter = ',', ignore_case = true, default_values_t = Key::USUAL_SCOPES)]
        scopes: Vec<Scope>,
        /// Requests and socket commands a second; 0 is no limit [default: the server's --rate-limit]
        #[arg(long)]
        rate: Option<u32>,
        /// AI time for each day, from midnight UTC [default: no limit]
        #[arg(long)]
        daily_ai_ms: Option<u64>,
    },
    /// Show the keys in force, and the AI time that each has used today
    List,
    /// Revoke a key. It is refused on every node by the time this returns
    Revoke {
        app: App,
        #[arg(long, default_value = "main")]
        name: Slug,
    },
}

/// A key that a flag gives, as `APP:SCOPE+SCOPE:SECRET`.
#[derive(Clone)]
pub struct FixedKey(pub TokenHash, pub Key);

impl FromStr for FixedKey {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.splitn(3, ':').collect_tuple().filter(|(_, _, secret)| !secret.is_empty());
        let (app, scopes, secret) = parts.context("expected APP:SCOPE+SCOPE:SECRET")?;
        let scope = |name| Scope::from_str(name, true).map_err(|_| anyhow!("{name} is not a scope"));
        let (app, scopes) = (app.parse().map_err(anyhow::Error::msg)?, scopes.split('+').map(scope).try_collect()?);
        let (hash, name) = (TokenHash::of(secret), "app-key".parse().map_err(anyhow::Error::msg)?);
        let id = KeyId(Uuid::new_v5(&Uuid::nil(), &hash.0));
        Ok(Self(hash, Key { id, app, name, scopes, rate: None, daily_ai_ms: None }))
    }
}

pub async fn run(Arguments { database, command }: Arguments) -> Result<()> {
    match (&database, &command) {
        (Location::Memory, _) => bail!("memory keeps no keys: give its server --app-key"),
        (Location::Sqlite(path), Command::List | Command::Revoke { .. }) if !path.exists() => {
            bail!("{} does not exist", path.display())
        }
        _ => {}
    }
    let store = database.open_shared().await?;
    let result = carry_out(&store, command).await;
    store.close().await;
    result
}

async fn carry_out(store: &Arc<dyn Store>, command: Command) -> Result<()> {
    let now = Timestamp(SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as i64);
    let find = |rows: Vec<KeyRow>, app: App, name: Slug| {
        rows.into_iter().find(|row| (row.key.app, row.key.name) == (app, name))
    };
    match command {
        Command::Create { app, name, scopes, rate, daily_ai_ms } => {
            let (key, secret) = (
                Key { id: KeyId(Uuid::new_v4()), app, name, scopes, rate, daily_ai_ms },
                Mint::random().token(Token::KEY, "key"),
            );
            let hash = secret.hash();
            let create = store.write(move |tables| {
                let rows = tables.keys(0)?;
                ensure!(rows.len() < MAX_KEYS, "there are {MAX_KEYS} keys, which is the limit");
                ensure!(
                    find(rows, app, name).is_none(),
                    "{app} has a key named {name}: revoke it, or choose another --name"
                );
                Ok(tables.add_key(&key, hash, now)?)
            });
            create.await?;
            tokio::time::sleep(KEY_LAG).await;
            println!("{}", secret.as_str());
        }
        Command::Revoke { app, name } => {
            let revoke = store.write(move |tables| {
                let row = find(tables.keys(0)?, app, name).with_context(|| format!("{app} has no key named {name}"))?;
                anyhow::Ok(tables.revoke_key(row.key.id, now)?)
            });
            revoke.await?;
            tokio::time::sleep(KEY_LAG).await;
        }
        Command::List => {
            println!("app\tname\tscopes\trate\tdaily_ai_ms\tai_ms_today\tcreated_at");
            for KeyRow { key, ai_ms, created_at, .. } in store.read(move |tables| tables.keys(day_of(now))).await? {
                let [rate, budget] =
                    [key.rate.map(u64::from), key.daily_ai_ms].map(|it| it.map_or("-".into(), |it| it.to_string()));
                println!(
                    "{}\t{}\t{}\t{rate}\t{budget}\t{ai_ms}\t{created_at}",
                    key.app,
                    key.name,
                    key.scopes.iter().join(",")
                );
            }
        }
    }
    Ok(())
}
