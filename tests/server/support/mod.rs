//! A server in a process of its own, and clients for it.

mod http;
pub mod postgres;
mod process;
pub mod receiver;
pub mod relay;
mod socket;

use std::time::{Duration, Instant};

pub use self::http::{Client, Reply, Session, humans};
pub use self::process::{Database, Server, qiyuan};
pub use self::socket::Socket;

pub const LAYOUT: &str = "71528/3.B.4/92.63/B.5.1/6M741/MFM23";

/// Polls until `check` gives something. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
    let give_up = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(Instant::now() < give_up, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Runs `count` calls at the same moment.
pub fn race<T: Send>(count: usize, call: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, call) = (&std::sync::Barrier::new(count), &call);
    std::thread::scope(|scope| {
        let runners: Vec<_> = (0..count).map(|number| scope.spawn(move || (start.wait(), call(number)).1)).collect();
        runners.into_iter().map(|runner| runner.join().unwrap()).collect()
    })
}

/// Gomoku moves in stripes, so that nobody ever has five.
pub fn stripes(ply: usize) -> String {
    let (row, column) = itertools::iproduct!(0..15u8, 0..15u8)
        .filter(|(row, column)| usize::from((column + 2 * row) / 2) % 2 == ply % 2)
        .nth(ply / 2)
        .unwrap();
    format!("{}{}", char::from(b'a' + column), row + 1)
}
