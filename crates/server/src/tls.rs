//! TLS to other people's servers.

use std::sync::Arc;

use rustls::{ClientConfig, RootCertStore};

/// Trusts the authorities that the system does. The command line's client shares it.
#[doc(hidden)]
pub fn trusting_the_system() -> Arc<ClientConfig> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(deprecated, reason = "it lacks post-quantum key exchange, but aws-lc-rs is a far heavier C build")]
    let provider = rustls::crypto::ring::default_provider();
    let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    Arc::new(builder.expect("ring has the usual versions").with_root_certificates(roots).with_no_client_auth())
}
