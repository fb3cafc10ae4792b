//! Where the server listens, and what to call it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::{TcpListener, TcpSocket};

use crate::{Config, Error};

const DEFAULT_PORT: u16 = 7341;

pub(crate) fn listen(config: &Config) -> Result<TcpListener, Error> {
    let ip = if config.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let first = config.listen.unwrap_or((ip, DEFAULT_PORT).into());
    // The next ports come before a random one, because a browser keeps its games by port.
    let others = (DEFAULT_PORT + 1..DEFAULT_PORT + 10).chain([0]).filter(|_| config.listen.is_none());
    let listener = others.fold(bind(first), |listener, port| listener.or_else(|_| bind((ip, port).into())));
    listener.map_err(|error| Error(format!("cannot listen on {first}: {error}")))
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // After a restart every client comes back at once.
    socket.listen(4096)
}

/// The address for a browser on this machine.
pub(crate) fn local_url(mut bound: SocketAddr) -> String {
    if bound.ip().is_unspecified() {
        bound.set_ip(if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    format!("http://{bound}")
}

/// The address for everybody else, if there is one. A laptop's can change while it serves.
pub(crate) fn shared_url(config: &Config, bound: SocketAddr) -> Option<String> {
    if let Some(url) = &config.public_url {
        return Some(url.0.clone());
    }
    let ip = if bound.ip().is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().ok()?.into_iter().filter(|interface| interface.is_oper_up());
        likeliest(interfaces.map(|interface| (interface.ip(), interface.name)))?
    } else {
        bound.ip()
    };
    (!ip.is_loopback()).then(|| format!("http://{}", SocketAddr::new(ip, bound.port())))
}

/// The address that a phone in the same room most likely reaches.
fn likeliest(interfaces: impl Iterator<Item = (IpAddr, String)>) -> Option<IpAddr> {
    const VIRTUAL: [&str; 11] =
        ["docker", "br-", "veth", "vEthernet", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale"];
    let ranked = interfaces.filter_map(|(ip, name)| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() => {
            Some((VIRTUAL.iter().any(|start| name.starts_with(start)), ip.is_link_local(), !ip.is_private(), ip))
        }
        _ => None,
    });
    ranked.min().map(|(.., ip)| ip.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invitations_name_the_real_network() {
        let pick = |interfaces: &[(&str, &str)]| {
            likeliest(interfaces.iter().map(|(ip, name)| (ip.parse().unwrap(), name.to_string())))
        };
        let laptop =
            [("127.0.0.1", "lo"), ("172.17.0.1", "docker0"), ("169.254.1.2", "eth0"), ("192.168.1.20", "wlan0")];
        assert_eq!(pick(&laptop), "192.168.1.20".parse().ok());
        assert_eq!(pick(&laptop[..1]), None);
    }
}
