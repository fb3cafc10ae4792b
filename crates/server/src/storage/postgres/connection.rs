//! Where PostgreSQL is, and how far to trust it, as in libpq.

use std::path::PathBuf;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::settings::{Tls, split};
use crate::storage::{PATIENCE, StorageError, StorageResult};

fn failed(message: impl std::fmt::Display) -> StorageError {
    StorageError::Failed(message.to_string())
}

pub(super) fn parse(text: &str) -> StorageResult<(Config, MakeRustlsConnect)> {
    let (rest, tls) = split(text).ok_or_else(|| failed("write each setting as key=value or key='a value'"))?;
    let mut config: Config = rest.parse()?;
    config.application_name("quadrille").connect_timeout(PATIENCE);
    if config.get_hosts().is_empty() {
        // The driver starts no TLS without a host's name.
        for address in config.get_hostaddrs().to_vec() {
            config.host(address.to_string());
        }
    }
    let client = secure(&mut config, tls)?;
    Ok((config, MakeRustlsConnect::new(client)))
}

fn secure(config: &mut Config, tls: Tls) -> StorageResult<ClientConfig> {
    let asks_for_system = tls.roots.as_deref() == Some("system");
    let mode = tls.mode.as_deref().unwrap_or(if asks_for_system { "verify-full" } else { "prefer" });
    config.ssl_mode(match mode {
        "disable" => SslMode::Disable,
        "allow" | "prefer" => SslMode::Prefer,
        "require" | "verify-ca" | "verify-full" => SslMode::Require,
        _ => return Err(failed("sslmode must be disable, allow, prefer, require, verify-ca or verify-full")),
    });
    let usual = || Some(std::env::home_dir()?.join(".postgresql/root.crt")).filter(|file| file.exists());
    let file = tls.roots.map(PathBuf::from).or_else(usual).filter(|_| !asks_for_system);
    let trusted = match (mode, file) {
        ("require" | "verify-ca" | "verify-full", Some(file)) => Some(certificates("sslrootcert", file)?),
        ("verify-full", None) => Some(rustls_native_certs::load_native_certs().certs),
        // Anybody can get a certificate from a public authority, for a name of their own.
        _ if asks_for_system => return Err(failed("sslrootcert=system needs sslmode=verify-full")),
        ("verify-ca", None) => return Err(failed("sslmode=verify-ca needs sslrootcert=FILE")),
        _ => None,
    };
    #[expect(deprecated, reason = "it lacks post-quantum key exchange, but aws-lc-rs is a far heavier C build")]
    let provider = ring::default_provider();
    let verifier = Verifier {
        checks_name: mode == "verify-full",
        checks_key: trusted.is_some() || config.get_channel_binding() == ChannelBinding::Require,
        trusted,
        algorithms: provider.signature_verification_algorithms,
    };
    let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let builder = builder.map_err(failed)?.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
    let mut client = match (tls.certificate, tls.key) {
        (None, None) => builder.with_no_client_auth(),
        (Some(chain), Some(key)) => {
            let key = PrivateKeyDer::from_pem_file(&key).map_err(|error| failed(format!("sslkey {key}: {error}")))?;
            builder.with_client_auth_cert(certificates("sslcert", chain.into())?, key).map_err(failed)?
        }
        _ => return Err(failed("sslcert and sslkey go together")),
    };
    client.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok(client)
}

fn certificates(setting: &str, file: PathBuf) -> StorageResult<Vec<CertificateDer<'static>>> {
    let read = CertificateDer::pem_file_iter(&file).and_then(Iterator::collect);
    read.map_err(|error| failed(format!("{setting} {}: {error}", file.display())))
}

/// Checks as much as `sslmode` asks for. rustls by itself knows only `verify-full`.
#[derive(Debug)]
struct Verifier {
    /// `None` takes any certificate.
    trusted: Option<Vec<CertificateDer<'static>>>,
    checks_name: bool,
    /// Where any certificate will do, so will one too old for rustls to read.
    checks_key: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let Some(trusted) = &self.trusted else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(certificate)?;
        // A self-signed certificate is its own authority.
        if !trusted.contains(certificate) {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(trusted.iter().cloned());
            verify_server_cert_signed_by_trust_anchor(&parsed, &roots, chain, now, self.algorithms.all)?;
        }
        if self.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.if_key_counts(verify_tls12_signature(message, certificate, signature, &self.algorithms))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.if_key_counts(verify_tls13_signature(message, certificate, signature, &self.algorithms))
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl Verifier {
    fn if_key_counts<E>(&self, verdict: Result<HandshakeSignatureValid, E>) -> Result<HandshakeSignatureValid, E> {
        if self.checks_key { verdict } else { Ok(HandshakeSignatureValid::assertion()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_give_the_same_settings() {
        let url = "postgres://me:a?b'%20sslmode=disable@db.example.org:5/games?sslmode=require&options=-cx%3D1";
        let settings = r"sslmode = 'require'host=db.example.org port=5 user=me password='a?b\' sslmode=disable'
            dbname=games options=-cx=1";
        let [url, settings] = [url, settings].map(|text| parse(text).unwrap().0);
        assert_eq!(url, settings);
        assert_eq!((url.get_ssl_mode(), url.get_password()), (SslMode::Require, Some(&b"a?b' sslmode=disable"[..])));
    }

    #[test]
    fn a_wrong_setting_is_named_and_the_password_is_not() {
        for (text, named) in [
            ("host=h password=secret sslmode=yes", "sslmode must be"),
            ("host=h password='secret", "key=value"),
            ("host=h password=my secret port=1", "key=value"),
            ("postgres://me:secret@h/db?sslmode=verify-ca&sslrootcert=no%20file", "sslrootcert no file"),
            ("postgres://me:secret@h/db?sslmode=require&sslrootcert=system", "verify-full"),
            ("postgres://me:secret@h/db?sslkey=key.pem", "sslcert"),
        ] {
            let refusal = parse(text).err().unwrap().to_string();
            assert!(refusal.contains(named) && !refusal.contains("secret"), "{refusal}");
        }
    }
}
