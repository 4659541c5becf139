//! Choosing a host, and connecting to it. The driver can try several too, but it times only the TCP handshake, and starts from
//! the first each time.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use parking_lot::Mutex;
use rand::seq::SliceRandom;
use tokio::time::timeout;
use tokio_postgres::config::{LoadBalanceHosts, SslMode};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Connection, SimpleQueryMessage, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::sync::CancellationToken;

use super::parameters::Parameters;
use super::tls::Tls;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub type Link = (Client, Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>);

/// `target_session_attrs`. Its other values ask for a server that takes no writes.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
enum Target {
    Any,
    Primary,
    ReadWrite,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Writable,
    ReadOnly,
    Standby,
    /// It takes writes, but another host has been promoted since.
    Superseded,
}

struct Host {
    /// What the certificate must name, or the folder of a Unix socket.
    name: String,
    /// What to resolve.
    address: String,
    port: u16,
}

pub struct Hosts {
    hosts: Vec<Host>,
    config: Config,
    tls: Tls,
    target: Target,
    /// For each address in turn, as in libpq.
    connect_timeout: Duration,
    /// The host in use, and what retires the connections made so far.
    current: Mutex<(usize, CancellationToken)>,
    /// The latest timeline seen, by system identifier. Each promotion starts a later one.
    timelines: Mutex<HashMap<String, String>>,
}

impl Hosts {
    pub fn new(mut parameters: Parameters) -> Result<Self> {
        let mut hosts = read_hosts(&mut parameters)?;
        let tls = Tls::new(&mut parameters)?;
        let target = parameters.take_parsed("target_session_attrs")?.unwrap_or(Target::Any);
        let config = parameters.into_config()?;
        if config.get_load_balance_hosts() == LoadBalanceHosts::Random {
            hosts.shuffle(&mut rand::rng());
        }
        let connect_timeout = config.get_connect_timeout().copied().unwrap_or(CONNECT_TIMEOUT);
        Ok(Self { hosts, config, tls, target, connect_timeout, current: Mutex::default(), timelines: Mutex::default() })
    }

    /// Cancelling it retires every connection made so far.
    pub fn generation(&self) -> CancellationToken {
        let (_, generation) = &mut *self.current.lock();
        if generation.is_cancelled() {
            *generation = CancellationToken::new();
        }
        generation.clone()
    }

    /// Takes the first host that allows writes, starting from the one in use, so that a dead one is waited for only once.
    /// Failing that, games can still be read from a host that `target` allows.
    pub async fn connect(&self) -> Result<Link> {
        let (first, mut fallback, mut failures) = (self.current.lock().0, None, Vec::new());
        for index in (first..self.hosts.len()).chain(0..first) {
            let host = &self.hosts[index];
            let failure = match (self.connect_to(host).await, self.target) {
                (Ok((link, Role::Writable)), _) => return Ok(self.settle_on(index, link)),
                (Ok((_, Role::Superseded)), _) => "another host has been promoted in its place".into(),
                (Ok((link, _)), Target::Any) | (Ok((link, Role::ReadOnly)), Target::Primary) => {
                    fallback.get_or_insert((index, link));
                    continue;
                }
                (Ok(_), _) => "it does not allow writes".into(),
                (Err(error), _) => error.root_cause().to_string(),
            };
            failures.push(format!("{}:{}: {failure}", host.name, host.port));
        }
        fallback.map(|(index, link)| self.settle_on(index, link)).ok_or_else(|| anyhow!(failures.join("; ")))
    }

    fn settle_on(&self, index: usize, link: Link) -> Link {
        let (current, generation) = &mut *self.current.lock();
        if std::mem::replace(current, index) != index {
            tracing::warn!(host = self.hosts[index].name, port = self.hosts[index].port, "using another database host");
            generation.cancel();
        }
        link
    }

    async fn connect_to(&self, host: &Host) -> Result<(Link, Role)> {
        let mut config = self.config.clone();
        config.host(&host.name).port(host.port);
        if host.address.starts_with('/') {
            return self.in_time(Box::pin(self.open(config, &[SslMode::Disable]))).await;
        }
        let resolve = async { Ok(tokio::net::lookup_host((host.address.as_str(), host.port)).await?) };
        let mut result = Err(anyhow!("it has no address"));
        for address in self.in_time(resolve).await? {
            let mut config = config.clone();
            config.hostaddr(address.ip());
            result = self.in_time(Box::pin(self.open(config, self.tls.attempts))).await;
            if result.is_ok() {
                break;
            }
        }
        result
    }

    async fn in_time<T>(&self, step: impl Future<Output = Result<T>>) -> Result<T> {
        let result = timeout(self.connect_timeout, step).await.ok();
        result.with_context(|| format!("it did not answer within {:?}", self.connect_timeout))?
    }

    async fn open(&self, mut config: Config, attempts: &[SslMode]) -> Result<(Link, Role)> {
        let mut failures = Vec::new();
        for mode in attempts {
            match config.ssl_mode(*mode).connect(self.tls.connector.clone()).await {
                Ok(mut link) => return self.ask_role(&mut link).await.map(|role| (link, role)),
                Err(error) => failures.push(anyhow!(error).root_cause().to_string()),
            }
        }
        bail!(failures.iter().dedup().join(", and then "))
    }

    async fn ask_role(&self, link: &mut Link) -> Result<Role> {
        const STATE: &str = "SELECT pg_is_in_recovery(), current_setting('transaction_read_only')";
        const TIMELINE: &str =
            "SELECT system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8) FROM pg_control_system()";
        let [is_standby, is_read_only] = ask(link, STATE).await?;
        if is_standby == "t" {
            return Ok(Role::Standby);
        }
        // A lone host may have been restored to an earlier timeline, and some managed servers do not tell theirs.
        if self.hosts.len() > 1
            && let Ok([system, timeline]) = ask(link, TIMELINE).await
        {
            let mut timelines = self.timelines.lock();
            let latest = timelines.entry(system).or_default();
            if timeline < *latest {
                return Ok(Role::Superseded);
            }
            *latest = timeline;
        }
        Ok(if is_read_only == "on" { Role::ReadOnly } else { Role::Writable })
    }
}

/// The two values of one row, over a connection that no task drives yet.
async fn ask((client, connection): &mut Link, sql: &str) -> Result<[String; 2]> {
    let messages = tokio::select! {
        messages = client.simple_query(sql) => messages?,
        ended = connection => return ended.map_err(Into::into).and(Err(anyhow!("it closed the connection"))),
    };
    let values = messages.iter().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => Some([0, 1].map(|column| row.get(column).unwrap_or_default().into())),
        _ => None,
    });
    values.context("it gave no answer")
}

fn read_hosts(parameters: &mut Parameters) -> Result<Vec<Host>> {
    let [names, addresses, ports] = ["host", "hostaddr", "port"]
        .map(|key| parameters.take(key).iter().flat_map(|list| list.split(',')).map(String::from).collect_vec());
    let count = names.len().max(addresses.len());
    ensure!(count > 0, "neither the URL nor PGHOST names a host");
    ensure!(
        [names.len(), addresses.len()].iter().all(|length| [0, count].contains(length))
            && [0, 1, count].contains(&ports.len()),
        "the lists of hosts, addresses and ports differ in length"
    );
    let host = |index: usize| {
        let [name, address, port] = [names.get(index), addresses.get(index), ports.get(index).or(ports.first())]
            .map(|text| text.filter(|text| !text.is_empty()));
        let (name, address) = name.or(address).zip(address.or(name)).context("a host has no name")?;
        let port = port.map_or(Some(5432), |port| port.parse().ok()).context("a port is not valid")?;
        Ok(Host { name: name.clone(), address: address.clone(), port })
    };
    (0..count).map(host).collect()
}
