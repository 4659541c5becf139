//! Reaching the server: its URL, TLS, and the pool of connections.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use deadpool_postgres::{Manager, Object, Pool};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::types::ToSql;
use tokio_postgres::{Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::store::{StoreError, StoreResult};

const POOL_SIZE: usize = 16;
/// A server that takes longer than this over anything counts as unavailable.
pub const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Connections {
    pub config: Config,
    pub tls: MakeRustlsConnect,
    pub pool: Pool,
}

pub fn unavailable(error: impl Into<anyhow::Error>) -> StoreError {
    StoreError::Unavailable(error.into().root_cause().to_string())
}

impl Connections {
    pub fn new(url: &str) -> Result<Self> {
        let (url, roots) = split_off_verification(url)?;
        let mut config: Config = url.parse().context("the URL is not valid")?;
        config.connect_timeout(TIMEOUT).tcp_user_timeout(2 * TIMEOUT).keepalives_idle(2 * TIMEOUT);
        if config.get_application_name().is_none() {
            config.application_name("qiyuan");
        }
        let tls = MakeRustlsConnect::new(tls_config(roots)?);
        let pool = Pool::builder(Manager::new(config.clone(), tls.clone())).max_size(POOL_SIZE).build()?;
        Ok(Self { config, tls, pool })
    }

    /// Runs one statement, which is a transaction of its own.
    pub async fn query(&self, sql: &str, params: &[&(dyn ToSql + Sync)]) -> StoreResult<Vec<Row>> {
        let client = tokio::time::timeout(TIMEOUT, self.pool.get()).await.map_err(unavailable)?.map_err(unavailable)?;
        let query = async { client.query(&client.prepare_cached(sql).await?, params).await };
        match tokio::time::timeout(TIMEOUT, query).await {
            Ok(rows) => rows.map_err(unavailable),
            Err(elapsed) => {
                // The next statement would only queue behind this one.
                drop(Object::take(client));
                Err(unavailable(elapsed))
            }
        }
    }
}

/// Takes out the parameters that the driver does not know. Returns the roots to verify the server by, if any.
fn split_off_verification(url: &str) -> Result<(String, Option<RootCertStore>)> {
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    let (mut kept, mut roots) = (Vec::new(), None);
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let (name, value) = form_urlencoded::parse(parameter.as_bytes()).next().unwrap_or_default();
        match (&*name, &*value) {
            ("sslmode", "verify-ca" | "verify-full") | ("sslrootcert", "system") => {
                roots.get_or_insert_with(|| webpki_roots::TLS_SERVER_ROOTS.iter().cloned().collect());
            }
            ("sslrootcert", path) => {
                roots = Some(read_roots(path).with_context(|| format!("cannot read sslrootcert {path}"))?)
            }
            _ => kept.push(parameter),
        }
    }
    if roots.is_some() {
        kept.push("sslmode=require");
    }
    Ok((format!("{base}?{}", kept.join("&")), roots))
}

fn read_roots(path: &str) -> Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    match roots.add_parsable_certificates(CertificateDer::pem_file_iter(path)?.flatten()) {
        (0, _) => bail!("it holds no certificate"),
        _ => Ok(roots),
    }
}

fn tls_config(roots: Option<RootCertStore>) -> Result<ClientConfig> {
    #[allow(deprecated, reason = "the other provider adds post-quantum key exchange, but takes minutes to build")]
    let provider = Arc::new(crypto::ring::default_provider());
    let unverified = Arc::new(AnyCertificate(provider.signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    Ok(match roots {
        Some(roots) => builder.with_root_certificates(roots).with_no_client_auth(),
        None => builder.dangerous().with_custom_certificate_verifier(unverified).with_no_client_auth(),
    })
}

/// As in libpq, `sslmode=prefer` and `require` encrypt without asking who the server is.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

type Verified<T> = Result<T, rustls::Error>;

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Verified<ServerCertVerified> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        crypto::verify_tls12_signature(message, certificate, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        crypto::verify_tls13_signature(message, certificate, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
