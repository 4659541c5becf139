//! PostgreSQL servers of a test's own. `.ci/postgres` says how to run their programs.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Command, Output};

use super::eventually;

pub fn setting(name: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| panic!("{name} is not set: run .ci/postgres"))
}

/// The first value that `sql` gives, if any.
pub fn query(url: &str, sql: &str) -> Option<String> {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let (client, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        client.simple_query(sql).await.unwrap().iter().find_map(|message| match message {
            tokio_postgres::SimpleQueryMessage::Row(row) => row.get(0).map(String::from),
            _ => None,
        })
    })
}

/// The URL of a new database on the shared server.
pub fn new_database() -> String {
    let (server, name) = (setting("QIYUAN_TEST_POSTGRES"), format!("test_{}", rand::random::<u64>()));
    query(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}"));
    format!("{server}/{name}")
}

/// Stopped on drop.
pub struct Instance {
    folder: tempfile::TempDir,
    pub port: u16,
}

impl Instance {
    pub fn primary() -> Self {
        Self::from_files("initdb --no-sync --auth trust --username postgres --encoding UTF8 data")
    }

    /// Follows this server by asynchronous streaming.
    pub fn replica(&self) -> Self {
        Self::from_files(&format!("pg_basebackup -d {} -D data -R --no-sync --checkpoint fast", self.url()))
    }

    fn from_files(make: &str) -> Self {
        // A port that the system would not also hand to another test's client in the meantime.
        let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
        let port = std::iter::repeat_with(|| rand::random_range(20_000..30_000)).find(is_free).unwrap();
        let instance = Self { folder: tempfile::tempdir().unwrap(), port };
        assert!(Command::new("chmod").arg("777").arg(instance.folder()).status().unwrap().success());
        instance.run(make);
        let settings = format!("port={port} listen_addresses=localhost fsync=off unix_socket_directories=\\'$PWD\\'");
        instance.run(&format!("printf '%s\\n' {settings} >> data/postgresql.conf"));
        instance.control("start");
        instance
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn url(&self) -> String {
        format!("postgres://postgres@127.0.0.1:{}/postgres", self.port)
    }

    /// Runs a shell script in its folder, as its owner.
    pub fn try_run(&self, script: &str) -> Output {
        let launch = format!("{} \"$0\"", setting("QIYUAN_TEST_PG_SHELL"));
        let script = format!("set -e; cd {}; {script}", self.folder().display());
        Command::new("sh").args(["-c", &launch, &script]).output().unwrap()
    }

    #[track_caller]
    pub fn run(&self, script: &str) {
        let output = self.try_run(script);
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    }

    #[track_caller]
    pub fn control(&self, action: &str) {
        self.run(&format!("pg_ctl --silent --wait -D data -l log {action} || {{ cat log >&2; exit 1; }}"));
    }

    pub fn query(&self, sql: &str) -> Option<String> {
        query(&self.url(), sql)
    }

    pub fn await_replay_of(&self, primary: &Self) {
        let written = primary.query("SELECT pg_current_wal_lsn()").unwrap();
        eventually(|| self.query(&format!("SELECT 1 WHERE pg_last_wal_replay_lsn() >= '{written}'")));
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.try_run("pg_ctl -D data stop -m immediate");
    }
}
