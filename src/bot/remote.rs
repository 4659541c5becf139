//! The server's REST API.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;
use ureq::http::{HeaderValue, Request, StatusCode, Uri};
use ureq::tls::TlsConfig;

pub const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Remote {
    /// With no slash at its end.
    pub url: String,
    pub authorization: HeaderValue,
    agent: ureq::Agent,
}

/// The server's answer that a request is wrong, which no repeat will change.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// A [`Refusal`], unless the server was only busy or failing.
pub fn failure(status: StatusCode, body: &[u8]) -> anyhow::Error {
    let detail = serde_json::from_slice(body).ok().and_then(|problem: Value| Some(problem["detail"].as_str()?.into()));
    let words = detail.unwrap_or_else(|| format!("the server answered {status}"));
    let is_passing = status.is_server_error() || [408, 429].contains(&status.as_u16());
    if is_passing { anyhow!(words) } else { Refusal(words).into() }
}

/// Repeats `attempt`, ever more slowly, until it succeeds or is refused.
pub async fn persist<T, F: Future<Output = Result<T>>>(attempt: impl Fn() -> F) -> Result<T> {
    let (first, longest) = (Duration::from_millis(50), Duration::from_secs(1));
    let mut pause = first;
    loop {
        match attempt().await {
            Err(error) if !error.is::<Refusal>() => {
                if pause == first {
                    eprintln!("cannot reach the server, and will keep trying: {error}");
                }
                tokio::time::sleep(pause).await;
                pause = (2 * pause).min(longest);
            }
            result => return result,
        }
    }
}

impl Remote {
    pub fn new(url: &str, token: &str) -> Result<Self> {
        let url = url.trim().trim_end_matches('/');
        let is_sound = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none();
        ensure!(url.parse().is_ok_and(is_sound), "--server must be a URL, like http://127.0.0.1:8080");
        #[allow(deprecated, reason = "the other provider adds post-quantum key exchange, but takes minutes to build")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider.clone().into()).build();
        // The sockets take this one.
        _ = provider.install_default();
        // The sockets use no proxy either.
        let config = ureq::Agent::config_builder().tls_config(tls).proxy(None).http_status_as_error(false);
        Ok(Self {
            url: url.into(),
            authorization: format!("Bearer {}", token.trim()).parse().context("--token is not a token")?,
            agent: config.timeout_global(Some(TIMEOUT)).build().new_agent(),
        })
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        persist(|| self.call("GET", path, String::new())).await
    }

    /// The request must be safe to repeat.
    pub async fn post(&self, path: &str, body: Value) -> Result<Value> {
        persist(|| self.call("POST", path, body.to_string())).await
    }

    async fn call(&self, method: &str, path: &str, body: String) -> Result<Value> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let (agent, request) = (self.agent.clone(), request.header("authorization", &self.authorization).body(body)?);
        let call = move || {
            let (head, mut body) = agent.run(request)?.into_parts();
            let body = body.read_to_vec()?;
            if head.status.is_success() { Ok(serde_json::from_slice(&body)?) } else { Err(failure(head.status, &body)) }
        };
        tokio::task::spawn_blocking(call).await?
    }
}
