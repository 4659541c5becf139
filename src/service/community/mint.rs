//! New ids and tokens. A request that is repeated with its `Idempotency-Key` mints the same ones, and so finds what it
//! made the first time. No reply is stored, and a crash at any point leaves nothing to clear up.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::community::Denial;
use crate::service::{Service, ServiceError, ServiceResult};
use crate::session::Token;

/// A request that may be repeated.
#[derive(Clone, Copy)]
pub struct Retry {
    /// A digest of its key and of who sent it. It is never stored.
    pub secret: [u8; 32],
    /// Of what it asks for.
    pub digest: [u8; 32],
}

#[derive(Clone, Copy)]
pub struct Mint {
    seed: [u8; 32],
    /// Whether the request has been seen before.
    pub is_repeat: bool,
}

impl Mint {
    pub fn random() -> Self {
        Self { seed: rand::random(), is_repeat: false }
    }

    pub fn bytes<const N: usize>(self, purpose: &str) -> [u8; N] {
        let digest = Sha256::new().chain_update(self.seed).chain_update(purpose).finalize();
        std::array::from_fn(|index| digest[index])
    }

    /// For one of several things of a kind that a request makes.
    pub fn part(self, number: usize) -> Self {
        Self { seed: self.bytes(&format!("part {number}")), ..self }
    }

    pub fn id(self, purpose: &str) -> Uuid {
        uuid::Builder::from_random_bytes(self.bytes(purpose)).into_uuid()
    }

    pub fn token(self, prefix: &str, purpose: &str) -> Token {
        Token::from_entropy(prefix, self.bytes(purpose))
    }
}

impl Service {
    /// `create` must leave alone, and return, what already has the id that it mints.
    pub async fn once<T, F: Future<Output = ServiceResult<T>>>(
        &self,
        retry: Option<Retry>,
        create: impl FnOnce(Mint) -> F,
    ) -> ServiceResult<T> {
        let Some(Retry { secret, digest }) = retry else { return create(Mint::random()).await };
        let (id, own_salt, now) = (Sha256::digest(secret).into(), rand::random(), self.now());
        let (first, salt) = self.store.write(move |tables| tables.note_request(id, digest, own_salt, now)).await?;
        if first != digest {
            return Err(Denial::IdempotencyKeyReused.into());
        }
        let mint = Mint { seed: Sha256::digest([secret, salt].concat()).into(), is_repeat: salt != own_salt };
        let result = create(mint).await;
        // A request that is wrong in itself can be corrected under the same key.
        let is_wrong = |error: &ServiceError| match error {
            ServiceError::Denied(denial) => !matches!(denial, Denial::KeyRateLimited { .. }),
            error => matches!(error, ServiceError::Refused(_) | ServiceError::NotFound),
        };
        if !mint.is_repeat && result.as_ref().is_err_and(is_wrong) {
            _ = self.store.write(move |tables| tables.forget_request(id)).await;
        }
        result
    }
}
