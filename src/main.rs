//! Qiyuan referees and plays five board games over REST and WebSocket. `docs/architecture.md` has the map.

// The rules and the engines hold a few things that only the server asks for.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod ai;
#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod bot;
mod cli;
#[cfg(feature = "server")]
mod community;
mod engine;
mod lab;
#[cfg(feature = "server")]
mod picture;
mod rules;
#[cfg(feature = "server")]
mod service;
#[cfg(feature = "server")]
mod session;
#[cfg(feature = "server")]
mod store;
mod study;

/// A move's buffers are freed on another thread than made them, which the system's allocator does slowly.
#[cfg(feature = "server")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
