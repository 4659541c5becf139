//! How much a client may send, and how fast.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;

use super::{BadRequest, Code, Problem};
use crate::service::Client;

pub const MAX_JSON_BYTES: usize = 256 << 10;
pub const MAX_JSON_BRACKETS: usize = 1_000;
pub const MAX_RECORD_BYTES: usize = 4 << 20;
pub const MAX_FRAME_BYTES: usize = 16 << 10;
pub const MAX_QUERY_FIELDS: usize = 64;
pub const MAX_NAME_CHARS: usize = 64;
pub const MAX_METADATA_BYTES: usize = 4 << 10;
pub const MAX_SESSION_TAGS: usize = 100;
pub const MAX_SESSION_TAG_BYTES: usize = 8 << 10;
/// For a move or a layout, without the space round it.
pub const MAX_WORD_BYTES: usize = 1 << 10;
/// A body or a reply up to this size counts against nobody's share of memory.
pub const UNCOUNTED_BYTES: usize = 16 << 10;

pub struct RateLimit(Option<(NonZeroU32, DefaultKeyedRateLimiter<Client>)>);

impl RateLimit {
    pub fn new(per_second: u32) -> Self {
        Self(NonZeroU32::new(per_second).map(|rate| (rate, DefaultKeyedRateLimiter::keyed(Quota::per_second(rate)))))
    }

    pub fn check(&self, client: Client) -> Result<(), Problem> {
        match &self.0 {
            Some((rate, limiter)) if limiter.check_key(&client).is_err() => {
                Err(Problem::new(Code::RateLimited, BadRequest::RateLimited { limit: rate.get() }))
            }
            _ => Ok(()),
        }
    }

    pub fn forget_quiet_clients(&self) {
        if let Some((_, limiter)) = &self.0 {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// Follows `X-Forwarded-For` from the right for as long as each hop is trusted; a client can forge the rest.
pub fn identify_client(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> Client {
    let lists = headers.get_all("x-forwarded-for").iter().rev().filter_map(|value| value.to_str().ok());
    let mut hops = lists.flat_map(|list| list.rsplit(',')).map_while(|hop| address_of(hop.trim()));
    let mut address = peer.to_canonical();
    while let Some(hop) = trusted.iter().any(|network| network.contains(&address)).then(|| hops.next()).flatten() {
        address = hop.to_canonical();
    }
    Client::from(match address {
        // One subscriber has a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        IpAddr::V4(_) => address,
    })
}

/// Some proxies add the port, and brackets round an IPv6 address.
fn address_of(hop: &str) -> Option<IpAddr> {
    hop.parse().map(|socket: SocketAddr| socket.ip()).or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(peer: &str, forwarded: &str) -> Client {
        let headers = HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
        identify_client(peer.parse().unwrap(), &headers, &["192.0.2.0/24".parse().unwrap()])
    }

    fn at(address: &str) -> Client {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn only_trusted_proxies_can_name_the_client() {
        assert_eq!(client("198.51.100.7", "203.0.113.1"), at("198.51.100.7"));
        assert_eq!(client("192.0.2.1", "203.0.113.9, 203.0.113.1, 192.0.2.2"), at("203.0.113.1"));
        assert_eq!(client("::ffff:192.0.2.1", "nonsense"), at("192.0.2.1"));
    }

    #[test]
    fn a_hop_may_carry_its_port() {
        assert_eq!(client("192.0.2.1", "203.0.113.3:5000, 192.0.2.2:80"), at("203.0.113.3"));
        for hop in ["[2001:db8::1]:5000", "[2001:db8::1]", "2001:db8::1"] {
            assert_eq!(client("192.0.2.1", hop), at("2001:db8::"));
        }
    }

    #[test]
    fn an_ipv6_network_is_one_client() {
        assert_eq!(client("2001:db8::1", ""), client("2001:db8::2:3", ""));
    }
}
