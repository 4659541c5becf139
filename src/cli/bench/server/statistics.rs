//! Summing up timings.

use std::time::Duration;

use serde_json::{Value, json};

pub fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e6).round() / 1e3
}

pub fn percentiles(times: impl IntoIterator<Item = Duration>) -> Value {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_unstable();
    let at = |percent: usize| times.get(times.len() * percent / 100).copied().map(milliseconds);
    json!({ "p50_ms": at(50), "p99_ms": at(99) })
}
