use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::JoinHandle;

use super::Client;

pub fn qiyuan() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiyuan"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("QIYUAN_") || name.starts_with("PG")) {
        command.env_remove(name);
    }
    command.env("QIYUAN_LISTEN", "127.0.0.1:0").env("QIYUAN_DATABASE", "memory").env("QIYUAN_RATE_LIMIT", "0");
    command
}

/// Killed on drop.
pub struct Server {
    child: Child,
    client: Client,
    log: Option<JoinHandle<String>>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(qiyuan().arg("serve").args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = child.stderr.take().unwrap();
        let log = std::thread::spawn(move || {
            let mut log = String::new();
            _ = stderr.read_to_string(&mut log);
            log
        });
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "the server did not start: {}", log.join().unwrap());
        Self {
            child,
            client: Client::new(line.trim().strip_prefix("listening on http://").unwrap_or("a worker has no address")),
            log: Some(log),
        }
    }

    #[cfg(unix)]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }

    /// Sends SIGTERM, and returns how it exited with its log. Windows has no such signal, so there it is killed.
    pub fn terminate(mut self) -> (ExitStatus, String) {
        #[cfg(unix)]
        rustix::process::kill_process(self.pid(), rustix::process::Signal::TERM).unwrap();
        #[cfg(not(unix))]
        self.child.kill().unwrap();
        (super::eventually(|| self.child.try_wait().unwrap()), self.log.take().unwrap().join().unwrap())
    }
}

impl std::ops::Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A SQLite file that outlives its servers.
pub struct Database(tempfile::TempDir);

impl Database {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("test.db")
    }

    pub fn url(&self) -> String {
        format!("sqlite:{}", self.path().display())
    }

    pub fn serve(&self, flags: &[&str]) -> Server {
        Server::start(&[&["--database", &self.url()], flags].concat())
    }
}
