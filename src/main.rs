//! Qiyuan referees and plays five board games over REST and WebSocket.
//!
//! Imports point one way: `cli → api → service → {store, session, ai}`, `cli → {arena, engine} → {protocol, ai}`,
//! and all of those `→ rules`.

mod ai;
mod api;
mod arena;
mod cli;
mod engine;
mod picture;
mod protocol;
mod rules;
mod service;
mod session;
mod store;
#[cfg(test)]
mod vectors;

fn main() -> std::process::ExitCode {
    cli::run()
}
