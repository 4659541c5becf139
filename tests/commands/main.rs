//! Runs the real binary's commands that need no server.

mod arena;
mod benches;
mod engines;
#[cfg(feature = "train")]
mod lab;
mod study;
mod tables;

use std::process::Command;

use serde_json::Value;

const QIYUAN: &str = env!("CARGO_BIN_EXE_qiyuan");

/// The report, or the error.
fn run(arguments: &[&str]) -> Result<Value, String> {
    let output = Command::new(QIYUAN).args(arguments).output().unwrap();
    match output.status.success() {
        true => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        false => Err(String::from_utf8_lossy(&output.stderr).into()),
    }
}
