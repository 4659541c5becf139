//! Checking a server's certificate. rustls goes by the web's rules, which refuse three things that PostgreSQL's manual
//! has people make: X.509 version 1, a name only in the Common Name, and a certificate that is its own root.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::{Certificate, Version};

type Verified<T> = Result<T, rustls::Error>;

#[derive(Debug)]
pub enum Trust {
    /// Encrypts without asking who the server is.
    Anyone,
    /// The web's authorities, by the web's rules.
    Public,
    Own {
        roots: Vec<CertificateDer<'static>>,
        checks_name: bool,
    },
}

#[derive(Debug)]
pub struct Verifier {
    trust: Trust,
    anchors: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub fn new(trust: Trust, algorithms: WebPkiSupportedAlgorithms) -> Self {
        let mut anchors = RootCertStore::empty();
        match &trust {
            Trust::Anyone => {}
            Trust::Public => anchors.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
            Trust::Own { roots, .. } => _ = anchors.add_parsable_certificates(roots.iter().cloned()),
        }
        Self { trust, anchors, algorithms }
    }

    fn verify_chain(&self, leaf: &CertificateDer, intermediates: &[CertificateDer], now: UnixTime) -> Verified<()> {
        let leaf = ParsedCertificate::try_from(leaf)?;
        verify_server_cert_signed_by_trust_anchor(&leaf, &self.anchors, intermediates, now, self.algorithms.all)
    }

    /// A version 1 certificate has no extensions, so the signature of a root itself is all that there is to check.
    fn is_signed_by(&self, leaf: &Certificate, root: &Certificate) -> bool {
        let (Ok(message), Ok(algorithm)) = (leaf.tbs_certificate.to_der(), leaf.signature_algorithm.to_der()) else {
            return false;
        };
        let algorithms = self.algorithms.all.iter().filter(|known| algorithm.ends_with(&known.signature_alg_id()));
        leaf.tbs_certificate.issuer == root.tbs_certificate.subject
            && has_signed(root, algorithms, &message, leaf.signature.raw_bytes())
    }
}

fn parse(certificate: &CertificateDer) -> Verified<Certificate> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding.into())
}

fn has_signed<'a>(
    signer: &Certificate,
    mut algorithms: impl Iterator<Item = &'a &'static dyn SignatureVerificationAlgorithm>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let key = signer.tbs_certificate.subject_public_key_info.subject_public_key.raw_bytes();
    algorithms.any(|algorithm| algorithm.verify_signature(key, message, signature).is_ok())
}

fn verify_dates(certificate: &Certificate, now: UnixTime) -> Verified<()> {
    let validity = certificate.tbs_certificate.validity;
    match now.as_secs() {
        now if now < validity.not_before.to_unix_duration().as_secs() => Err(CertificateError::NotValidYet.into()),
        now if now > validity.not_after.to_unix_duration().as_secs() => Err(CertificateError::Expired.into()),
        _ => Ok(()),
    }
}

/// As in libpq, the Common Name counts only if no alternative name is of the host's kind.
fn has_common_name(certificate: &Certificate, host: &ServerName) -> bool {
    let Ok(alternatives) = certificate.tbs_certificate.get::<SubjectAltName>() else { return false };
    let is_overruled = alternatives.iter().flat_map(|(_, names)| &names.0).any(|name| {
        matches!(
            (name, host),
            (GeneralName::DnsName(_), ServerName::DnsName(_)) | (GeneralName::IpAddress(_), ServerName::IpAddress(_))
        )
    });
    let mut attributes = certificate.tbs_certificate.subject.0.iter().flat_map(|part| part.0.iter());
    let name = attributes.find(|attribute| attribute.oid == COMMON_NAME).map_or(&[][..], |name| name.value.value());
    let host = host.to_str();
    let wildcard = host.split_once('.').map(|(_, domain)| format!("*.{domain}"));
    !is_overruled && wildcard.as_deref().into_iter().chain([&*host]).any(|it| it.as_bytes().eq_ignore_ascii_case(name))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        host: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Verified<ServerCertVerified> {
        let verify_name = || verify_server_name(&ParsedCertificate::try_from(leaf)?, host);
        match &self.trust {
            Trust::Anyone => {}
            Trust::Public => self.verify_chain(leaf, intermediates, now).and_then(|()| verify_name())?,
            Trust::Own { roots, checks_name } => {
                let parsed = parse(leaf)?;
                if roots.contains(leaf) {
                    verify_dates(&parsed, now)?;
                } else if parsed.tbs_certificate.version == Version::V1 {
                    let issuer = roots.iter().flat_map(parse).find(|root| self.is_signed_by(&parsed, root));
                    verify_dates(&issuer.ok_or(CertificateError::UnknownIssuer)?, now)?;
                    verify_dates(&parsed, now)?;
                } else {
                    self.verify_chain(leaf, intermediates, now)?;
                }
                // A root's name constraints are applied only to alternative names, so under one nothing else counts.
                let is_constrained = self.anchors.roots.iter().any(|root| root.name_constraints.is_some());
                if *checks_name && (is_constrained || !has_common_name(&parsed, host)) {
                    verify_name().map_err(|_| CertificateError::NotValidForName)?;
                }
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let is_valid =
            has_signed(&parse(certificate)?, of_scheme.flat_map(|(_, all)| *all), message, signed.signature());
        is_valid.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Verified<HandshakeSignatureValid> {
        let key = parse(certificate)?.tbs_certificate.subject_public_key_info.to_der();
        let key = key.map_err(|_| CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(message, &key.into(), signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
