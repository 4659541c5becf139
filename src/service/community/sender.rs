//! Posting one webhook, and only to an address that is allowed.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use ureq::config::Config;
use ureq::http::{StatusCode, Uri};
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};

use crate::community::{Attempt, Denial, Secret, is_public};
use crate::session::Timestamp;

pub const TIMEOUT: Duration = Duration::from_secs(15);
const MAX_URL_BYTES: usize = 2_000;

#[derive(Clone)]
pub struct Sender {
    agent: ureq::Agent,
    guard: Guard,
}

/// It filters inside the resolver, which literal addresses pass through too, so what is checked is what is dialled.
#[derive(Debug, Clone)]
struct Guard(Arc<[IpNet]>);

impl Guard {
    fn allows(&self, address: IpAddr) -> bool {
        is_public(address) || self.0.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

impl Resolver for Guard {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let (found, mut allowed) = (DefaultResolver::default().resolve(uri, config, timeout)?, self.empty());
        found.iter().filter(|address| self.allows(address.ip())).for_each(|address| allowed.push(*address));
        if allowed.is_empty() { Err(ureq::Error::Other(Denial::PrivateAddress.into())) } else { Ok(allowed) }
    }
}

/// The host and port of a plain HTTP address.
fn destination(url: &str) -> Option<String> {
    let uri = url.parse::<Uri>().ok().filter(|_| url.len() <= MAX_URL_BYTES)?;
    let (scheme, authority) = (uri.scheme()?, uri.authority()?);
    let destination = DefaultResolver::host_and_port(scheme, authority)?;
    let is_plain = !authority.host().is_empty() && [authority.host(), &destination].contains(&authority.as_str());
    (is_plain && ["http", "https"].contains(&scheme.as_str())).then_some(destination)
}

impl Sender {
    pub fn new(allowed: Vec<IpNet>) -> Self {
        #[allow(deprecated, reason = "the other provider adds post-quantum key exchange, but takes minutes to build")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into());
        let config = Config::builder()
            .tls_config(tls.build())
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT))
            .user_agent(concat!("qiyuan/", env!("CARGO_PKG_VERSION")));
        let guard = Guard(allowed.into());
        Self { agent: ureq::Agent::with_parts(config.build(), DefaultConnector::default(), guard.clone()), guard }
    }

    /// An early word to whoever registers `url`. A name that does not resolve yet passes; each delivery is checked anyway.
    pub async fn check(&self, url: &str) -> Result<(), Denial> {
        let destination = destination(url).ok_or(Denial::BadWebhookUrl { limit: MAX_URL_BYTES })?;
        let found = tokio::time::timeout(Duration::from_secs(2), tokio::net::lookup_host(destination)).await;
        let Ok(Ok(mut addresses)) = found else { return Ok(()) };
        addresses.any(|address| self.guard.allows(address.ip())).then_some(()).ok_or(Denial::PrivateAddress)
    }

    /// Blocks for up to [`TIMEOUT`].
    pub fn post(&self, url: &str, secret: &Secret, id: &str, now: Timestamp, body: &[u8]) -> Attempt {
        let seconds = now.0 / 1_000;
        let request = self.agent.post(url).content_type("application/json").header("webhook-id", id);
        let request =
            request.header("webhook-timestamp", seconds).header("webhook-signature", secret.sign(id, seconds, body));
        let mut response = match request.send(body) {
            Ok(response) => response,
            Err(error) => return Attempt::Failed { cause: error.to_string(), retry_after_ms: 0 },
        };
        // Reading a short reply to its end lets the connection be used again.
        _ = response.body_mut().with_config().limit(4 << 10).read_to_vec();
        let retry_after =
            response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse::<u32>().ok());
        match response.status() {
            status if status.is_success() => Attempt::Delivered,
            StatusCode::GONE => Attempt::Gone,
            status => Attempt::Failed {
                cause: format!("the receiver answered {}", status.as_u16()),
                retry_after_ms: u64::from(retry_after.unwrap_or(0)) * 1_000,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_plain_http_address_has_a_destination() {
        for (url, destination) in [
            ("https://a.example/hook?x=1", Some("a.example:443")),
            ("HTTP://[::1]:8080", Some("[::1]:8080")),
            ("http://user:pass@a.example/", None),
            ("http://a.example:99999/", None),
            ("socks5://a.example:1080", None),
            ("file:///etc/hosts", None),
            ("a.example", None),
            ("http://:80/", None),
        ] {
            assert_eq!(super::destination(url).as_deref(), destination, "{url}");
        }
    }
}
