//! A child process that is spoken to in lines, and never waited for beyond a deadline.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::lab::arena::player::Fault;

/// These bound the memory that a program which never stops talking can take.
const LONGEST_LINE: u64 = 1 << 16;
const UNREAD_LINES: usize = 1 << 10;
/// Some engines drop commands that come just after their answer.
const BREATHER: Duration = Duration::from_millis(5);
const TIME_TO_LEAVE: Duration = Duration::from_millis(200);

pub struct Process {
    child: Child,
    /// Written by a thread, since a program that has stopped reading would block us.
    input: Sender<String>,
    output: Receiver<String>,
    deadline: Instant,
    answered_at: Instant,
    farewell: &'static str,
}

impl Process {
    pub fn start(words: &[String], folder: Option<&Path>, farewell: &'static str) -> Result<Self, Fault> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        folder.map(|folder| command.current_dir(folder));
        let mut child = command.spawn().map_err(|error| Fault::Crash(error.to_string()))?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((input, to_write), (lines_read, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(UNREAD_LINES));
        std::thread::spawn(move || to_write.into_iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        std::thread::spawn(move || {
            let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
            while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0)
                && lines_read.send(String::from_utf8_lossy(&line).trim_end().to_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { child, input, output, deadline: Instant::now(), answered_at: Instant::now(), farewell })
    }

    /// Begins an exchange that must be over in `time`.
    pub fn allow(&mut self, time: Duration) {
        std::thread::sleep(BREATHER.saturating_sub(self.answered_at.elapsed()));
        self.deadline = Instant::now() + time;
    }

    pub fn send(&mut self, line: impl std::fmt::Display) -> Result<(), Fault> {
        self.input.send(format!("{line}\n")).map_err(|_| Fault::Crash("it closed its input".into()))
    }

    /// Skips lines until `read` accepts one.
    pub fn expect<T>(&mut self, read: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        self.expect_by(self.deadline, read)
    }

    pub fn expect_by<T>(&mut self, deadline: Instant, mut read: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        loop {
            let left = deadline.checked_duration_since(Instant::now()).ok_or(Fault::Hang)?;
            let line = self.output.recv_timeout(left).map_err(|error| match error {
                RecvTimeoutError::Timeout => Fault::Hang,
                RecvTimeoutError::Disconnected => Fault::Crash("it closed its output".into()),
            })?;
            if let Some(answer) = read(&line) {
                self.answered_at = Instant::now();
                return Ok(answer);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.allow(TIME_TO_LEAVE);
        _ = self.send(self.farewell).and_then(|()| self.expect(|_| None::<()>));
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
