//! Which addresses a webhook may be sent to without the operator's leave.

use std::net::IpAddr;
use std::sync::LazyLock;

use ipnet::IpNet;

/// IANA's special-purpose ranges, multicast, and the tunnels that carry an IPv4 address: Teredo and 6to4.
const RESERVED: &str = "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
    192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 \
    2001::/23 2001:db8::/32 2002::/16 3fff::/20";

pub fn is_public(address: IpAddr) -> bool {
    static NETWORKS: LazyLock<Vec<IpNet>> =
        LazyLock::new(|| RESERVED.split(' ').map(|network| network.parse().expect("it is a network")).collect());
    let address = address.to_canonical();
    // Only 2000::/3 is global unicast, which leaves out local, link-local, multicast and NAT64 addresses.
    let is_unicast = if let IpAddr::V6(address) = address { address.segments()[0] >> 13 == 1 } else { true };
    is_unicast && !NETWORKS.iter().any(|network| network.contains(&address))
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_spelling_of_a_private_address_is_public() {
        let private = "0.0.0.0 127.0.0.1 127.255.0.9 10.1.2.3 172.31.255.255 192.168.0.1 169.254.1.1 100.64.0.1 \
            198.19.0.1 192.0.2.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 fd00::1 \
            fe80::1 fec0::1 ff02::1 64:ff9b::a00:1 2002:a00:1:: 2001::a00:1 2001:db8::1";
        let public = "9.255.255.255 11.0.0.0 172.32.0.0 100.128.0.0 223.255.255.255 ::ffff:11.0.0.0 2001:200:: 2a00::1";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split(' ') {
                assert_eq!(super::is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }
}
