//! The log, on stderr.

use std::io::IsTerminal;

use tracing_subscriber::EnvFilter;

#[derive(clap::Args)]
#[group(id = "logging")]
pub struct Arguments {
    #[arg(long, env = "QIYUAN_LOG_FORMAT", value_enum, default_value_t = Format::Text)]
    log_format: Format,
    /// What to log: error, warn, info or debug. Requests are logged at info, the default for JSON; text defaults to warn
    #[arg(long, env = "QIYUAN_LOG_LEVEL")]
    log_level: Option<tracing::Level>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn start(arguments: &Arguments) {
    let usual = if arguments.log_format == Format::Json { tracing::Level::INFO } else { tracing::Level::WARN };
    let level = arguments.log_level.unwrap_or(usual);
    // Libraries' detailed logs can quote requests, and with them tokens.
    let filter = EnvFilter::new(format!("{},qiyuan={level}", level.min(tracing::Level::WARN)));
    let logger =
        tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr).log_internal_errors(false);
    match arguments.log_format {
        Format::Text => logger.with_ansi(std::io::stderr().is_terminal()).init(),
        Format::Json => logger.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a thread panicked")));
}
