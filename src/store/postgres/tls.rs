//! TLS as libpq's `ssl…` parameters ask for it.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustls::ClientConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificates::{Trust, Verifier};
use super::parameters::Parameters;

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum Version {
    #[strum(serialize = "TLSv1", serialize = "TLSv1.1")]
    Obsolete,
    #[strum(serialize = "TLSv1.2")]
    Tls12,
    #[strum(serialize = "TLSv1.3")]
    Tls13,
}

pub struct Tls {
    /// How to connect, and then what to try if that fails.
    pub attempts: &'static [SslMode],
    pub connector: MakeRustlsConnect,
}

impl Tls {
    pub fn new(parameters: &mut Parameters) -> Result<Self> {
        let is_required = parameters.take("requiressl").is_some_and(|value| value == "1");
        let mode = parameters.take_parsed("sslmode")?.unwrap_or(if is_required { Mode::Require } else { Mode::Prefer });
        let [roots, certificate, key] =
            ["sslrootcert", "sslcert", "sslkey"].map(|key| parameters.take(key).filter(|_| mode != Mode::Disable));
        let trust = match (roots.as_deref(), mode) {
            // Anyone can get a public authority's signature, so with those the name is always checked.
            (Some("system"), _) | (None, Mode::VerifyCa | Mode::VerifyFull) => Trust::Public,
            (Some(path), _) => {
                Trust::Own { roots: read_certificates("sslrootcert", path)?, checks_name: mode == Mode::VerifyFull }
            }
            (None, _) => Trust::Anyone,
        };
        let attempts: &[_] = match (mode, &trust) {
            (Mode::Disable, _) => &[SslMode::Disable],
            (Mode::Allow, Trust::Anyone | Trust::Own { .. }) => &[SslMode::Disable, SslMode::Require],
            (Mode::Prefer, Trust::Anyone) => &[SslMode::Prefer, SslMode::Disable],
            // A server that fails the check is not then used in the clear.
            (Mode::Prefer, Trust::Own { .. }) => &[SslMode::Prefer],
            _ => &[SslMode::Require],
        };
        let config = client_config(parameters, trust, certificate.map(|certificate| (certificate, key)))?;
        Ok(Self { attempts, connector: MakeRustlsConnect::new(config) })
    }
}

fn client_config(
    parameters: &mut Parameters,
    trust: Trust,
    identity: Option<(String, Option<String>)>,
) -> Result<ClientConfig> {
    #[allow(deprecated, reason = "the other provider adds post-quantum key exchange, but takes minutes to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let allowed = parameters.take_parsed("ssl_min_protocol_version")?.unwrap_or(Version::Tls12)
        ..=parameters.take_parsed("ssl_max_protocol_version")?.unwrap_or(Version::Tls13);
    let versions = [(Version::Tls13, &TLS13), (Version::Tls12, &TLS12)];
    let versions: Vec<_> = versions.iter().filter(|(name, _)| allowed.contains(name)).map(|(_, it)| *it).collect();
    ensure!(
        !versions.is_empty(),
        "ssl_min_protocol_version and ssl_max_protocol_version allow neither TLS 1.2 nor 1.3"
    );
    let builder = ClientConfig::builder_with_provider(Arc::clone(&provider))
        .with_protocol_versions(&versions)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier::new(trust, provider.signature_verification_algorithms)));
    let mut config = match identity {
        Some((certificate, key)) => builder.with_client_cert_resolver(read_identity(&certificate, key, &provider)?),
        None => builder.with_no_client_auth(),
    };
    config.enable_sni = parameters.take_parsed::<u8>("sslsni")? != Some(0);
    // `sslnegotiation=direct` needs it.
    config.alpn_protocols = vec![b"postgresql".into()];
    Ok(config)
}

fn read_certificates(parameter: &str, path: &str) -> Result<Vec<CertificateDer<'static>>> {
    let found = CertificateDer::pem_file_iter(path).with_context(|| format!("cannot read {parameter} {path}"))?;
    let certificates: Vec<_> = found.flatten().collect();
    ensure!(!certificates.is_empty(), "{parameter} {path} holds no certificate");
    Ok(certificates)
}

fn read_identity(certificate: &str, key: Option<String>, provider: &CryptoProvider) -> Result<Arc<SingleCertAndKey>> {
    let path = key.context("sslcert needs sslkey")?;
    let key = PrivateKeyDer::from_pem_file(&path).with_context(|| format!("cannot read sslkey {path}"))?;
    let signer = provider.key_provider.load_private_key(key).with_context(|| format!("cannot use sslkey {path}"))?;
    Ok(Arc::new(CertifiedKey::new(read_certificates("sslcert", certificate)?, signer).into()))
}
