//! Local and public addresses. The user may name a local one, but a public source may not.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

/// Where a request may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Anywhere,
    Public,
}

impl Reach {
    /// How far a link or a redirect that came from `url` may lead.
    pub async fn from(url: &Url) -> Self {
        let addresses = addresses(url).await;
        match !addresses.is_empty() && addresses.into_iter().all(is_local_ip) {
            true => Self::Anywhere,
            false => Self::Public,
        }
    }
}

pub async fn is_local(url: &Url) -> bool {
    addresses(url).await.into_iter().any(is_local_ip)
}

/// The same, as far as can be told without a name server.
pub fn is_plainly_local(url: &Url) -> bool {
    literal(url).is_some_and(is_local_ip)
}

pub fn is_this_machine(url: &Url) -> bool {
    literal(url).is_some_and(|ip| ip.is_loopback())
}

/// The address that `url` has without asking a name server.
fn literal(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(ip) => Some(ip.into()),
        Host::Ipv6(ip) => Some(ip.to_canonical()),
        Host::Domain(name) => (name.trim_end_matches('.').rsplit('.').next() == Some("localhost"))
            .then_some(Ipv4Addr::LOCALHOST.into()),
    }
}

/// The very addresses to connect to, so that a name cannot change after the check. There are none
/// if any is local.
pub(super) async fn public_addresses(url: &Url) -> Vec<SocketAddr> {
    let (found, port) = (addresses(url).await, url.port_or_known_default().unwrap_or_default());
    let is_public = !found.iter().copied().any(is_local_ip);
    found.into_iter().filter(|_| is_public).map(|ip| (ip, port).into()).collect()
}

async fn addresses(url: &Url) -> Vec<IpAddr> {
    if let Some(ip) = literal(url) {
        return vec![ip];
    }
    let found = tokio::net::lookup_host((url.host_str().unwrap_or_default(), 0)).await;
    found.into_iter().flatten().map(|address| address.ip()).collect()
}

/// 198.18.0.0/15 counts as public, because proxies that work by made-up addresses take them there.
fn is_local_ip(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => {
            let carrier_grade = matches!(ip.octets(), [100, 64..128, ..]);
            let special = matches!(ip.octets(), [0 | 224..=255, ..] | [192, 0, 0, _]);
            ip.is_loopback() || ip.is_private() || ip.is_link_local() || carrier_grade || special
        }
        IpAddr::V6(ip) => match embedded(ip) {
            Some(ip) => is_local_ip(ip.into()),
            None => ip.segments()[0] >= 0xfc00,
        },
    }
}

/// The IPv4 address in a mapped, compatible, NAT64 or 6to4 one. `::1` gives 0.0.0.1.
fn embedded(ip: Ipv6Addr) -> Option<Ipv4Addr> {
    match ip.segments() {
        [0x64, 0xff9b, .., high, low] | [0x2002, high, low, ..] => {
            Some((u32::from(high) << 16 | u32::from(low)).into())
        }
        _ => ip.to_ipv4(),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the name has a local address")]
pub(super) struct LocalAddress;

/// Checks the very addresses that are connected to, so a name cannot change after the check.
pub(super) struct PublicOnly;

impl Resolve for PublicOnly {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<SocketAddr> =
                tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            if found.iter().any(|address| is_local_ip(address.ip())) {
                return Err(LocalAddress.into());
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_address_is_known_however_it_is_spelled() {
        let is_local = |host: &str| {
            is_local_ip(literal(&Url::parse(&format!("http://{host}/")).unwrap()).unwrap())
        };
        let local = "localhost a.LOCALHOST. 127.1 2130706433 0x7f.1 0 10.1.2.3 172.31.0.1 \
            192.168.0.1 169.254.169.254 100.64.0.1 [::1] [::] [::ffff:10.0.0.1] [fd00::1] \
            [fe80::1] [64:ff9b::7f00:1] [2002:c0a8:1::]";
        for host in local.split_whitespace() {
            assert!(is_local(host), "{host}");
        }
        for host in ["203.0.113.7", "172.32.0.1", "198.18.0.9", "[2001:db8::1]"] {
            assert!(!is_local(host), "{host}");
        }
    }

    #[tokio::test]
    async fn a_name_with_a_local_address_does_not_resolve() {
        let refusal = PublicOnly.resolve("localhost".parse().unwrap()).await.err().unwrap();
        assert!(refusal.is::<LocalAddress>());
    }

    #[tokio::test]
    async fn only_a_public_name_has_addresses_to_connect_to() {
        let of = async |url: &str| public_addresses(&url.parse().unwrap()).await;
        assert_eq!(of("https://203.0.113.7").await, ["203.0.113.7:443".parse().unwrap()]);
        assert_eq!(of("http://localhost:81").await, []);
    }
}
