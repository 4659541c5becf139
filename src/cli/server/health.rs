//! `qiyuan health`, for containers that hold no other program.

use std::time::Duration;

use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address that the server listens on
    #[arg(long, env = "QIYUAN_LISTEN", default_value = super::serve::DEFAULT_LISTEN)]
    listen: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let address = match arguments.listen.rsplit_once(':') {
        Some(("0.0.0.0", port)) => format!("127.0.0.1:{port}"),
        Some(("[::]", port)) => format!("[::1]:{port}"),
        _ => arguments.listen.clone(),
    };
    let agent =
        ureq::Agent::config_builder().timeout_global(Some(Duration::from_secs(3))).proxy(None).build().new_agent();
    agent
        .get(format!("http://{address}/readyz"))
        .call()
        .with_context(|| format!("the server at {address} is not ready"))?;
    Ok(())
}
