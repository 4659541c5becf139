//! The server under test, in a process of its own. Its costs are read from Linux's `/proc`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

pub fn sqlite_in(folder: &Path) -> String {
    format!("sqlite:{}", folder.join("bench.db").display())
}

pub struct Server {
    child: Child,
    pub address: String,
}

impl Server {
    pub fn start(database: &str) -> Result<Self> {
        Self::start_with(database, &["--rate-limit", "0"])
    }

    pub fn start_with(database: &str, flags: &[&str]) -> Result<Self> {
        Self::start_program(&std::env::current_exe()?, database, flags)
    }

    pub fn start_program(program: &Path, database: &str, flags: &[&str]) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(["serve", "--listen", "127.0.0.1:0", "--database", database]).args(flags);
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("QIYUAN_")) {
            command.env_remove(name);
        }
        let mut server = Self { child: command.stdout(Stdio::piped()).spawn()?, address: String::new() };
        let mut line = String::new();
        BufReader::new(server.child.stdout.take().context("no pipe to the server")?).read_line(&mut line)?;
        server.address = line.trim().strip_prefix("listening on http://").context("the server did not start")?.into();
        Ok(server)
    }

    fn read(&self, file: &str) -> Result<String> {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))
            .context("this benchmark needs Linux's /proc")
    }

    /// User and system time of all its threads.
    pub fn cpu_time(&self) -> Result<Duration> {
        const TICK_MS: u64 = 10;
        let stat = self.read("stat")?;
        let times = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(Duration::from_millis(TICK_MS * times.map(str::parse::<u64>).sum::<Result<u64, _>>()?))
    }

    pub fn resident_kib(&self) -> Result<f64> {
        self.size_kib("VmRSS:")
    }

    /// The most that it has held since it started.
    pub fn peak_resident_kib(&self) -> Result<f64> {
        self.size_kib("VmHWM:")
    }

    fn size_kib(&self, field: &str) -> Result<f64> {
        let status = self.read("status")?;
        let size = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next());
        Ok(size.with_context(|| format!("no {field}"))?.parse()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
