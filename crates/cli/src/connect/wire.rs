//! Connections to a server, with TLS where its address asks for that.

use std::io;

use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::link::Address;

pub trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

#[derive(Clone)]
pub struct Wire {
    pub address: Address,
    tls: Option<TlsConnector>,
}

impl Wire {
    pub fn new(address: Address) -> Wire {
        Wire { tls: address.secure.then(|| quadrille_server::trusting_the_system().into()), address }
    }

    pub async fn open(&self) -> io::Result<Box<dyn Stream>> {
        let Address { host, port, .. } = &self.address;
        let stream = TcpStream::connect((host.as_str(), *port)).await?;
        stream.set_nodelay(true)?;
        let Some(tls) = &self.tls else { return Ok(Box::new(stream)) };
        let name = ServerName::try_from(host.clone()).map_err(io::Error::other)?;
        let explain = |error: io::Error| match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(why)) => {
                io::Error::other(format!("its certificate is not trusted; SSL_CERT_FILE can name one that is ({why})"))
            }
            _ => error,
        };
        Ok(Box::new(tls.connect(name, stream).await.map_err(explain)?))
    }
}
