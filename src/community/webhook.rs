//! Webhooks, to the Standard Webhooks specification: which events, how they are signed, and when they are tried again.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde::Serialize;
use sha2::Sha256;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::session::Timestamp;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Webhook {
    pub id: Uuid,
    pub url: String,
    /// Types of event, or groups such as `session`. Empty for all.
    pub types: Vec<String>,
    pub created_at: Timestamp,
    /// Its receiver answered 410, and is sent nothing more.
    pub disabled: bool,
    /// Why the latest delivery failed, if it did.
    #[schema(required)]
    pub last_error: Option<String>,
}

impl Webhook {
    pub fn wants(&self, kind: &str) -> bool {
        let group = kind.split('.').next();
        self.types.is_empty() || self.types.iter().any(|wanted| wanted == kind || Some(&**wanted) == group)
    }
}

/// Has no `Debug`, so that it cannot reach a log.
#[derive(Clone)]
pub struct Secret(pub Vec<u8>);

impl Secret {
    pub fn text(&self) -> String {
        format!("whsec_{}", BASE64_STANDARD.encode(&self.0))
    }

    /// The value of `webhook-signature`.
    pub fn sign(&self, id: &str, unix_seconds: i64, body: &[u8]) -> String {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        let tag = mac.chain_update(format!("{id}.{unix_seconds}.")).chain_update(body).finalize();
        format!("v1,{}", BASE64_STANDARD.encode(tag.into_bytes()))
    }
}

/// How one attempt at a delivery went.
#[derive(Debug, Clone, PartialEq)]
pub enum Attempt {
    Delivered,
    /// The receiver wants no more.
    Gone,
    Failed {
        cause: String,
        retry_after_ms: u64,
    },
}

/// The wait after `failures` attempts, or `None` when it is time to give up. `jitter` is from 0 to 1.
pub fn retry_delay_ms(failures: u32, retry_after_ms: u64, jitter: f64) -> Option<u64> {
    const MINUTE: u64 = 60_000;
    const HOUR: u64 = 60 * MINUTE;
    const DELAYS: [u64; 11] =
        [1_000, 5_000, 30_000, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];
    let delay = *DELAYS.get(failures.checked_sub(1)? as usize)?;
    Some((delay + (delay as f64 * jitter / 10.0) as u64).max(retry_after_ms.min(24 * HOUR)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_specifications_own_example_is_signed_alike() {
        let secret = Secret(BASE64_STANDARD.decode("MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw").unwrap());
        assert_eq!(secret.text(), "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw");
        assert_eq!(
            secret.sign("msg_p5jXN8AQM9LWM0D4loKWxJek", 1_614_265_330, br#"{"test": 2432232314}"#),
            "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
        );
    }

    #[test]
    fn retries_back_off_heed_the_receiver_and_end_after_three_days() {
        let delays: Vec<_> = (1..).map_while(|failures| retry_delay_ms(failures, 0, 0.0)).collect();
        assert!(delays.is_sorted() && delays.iter().sum::<u64>() / 3_600_000 == 75);
        assert_eq!([retry_delay_ms(2, 0, 1.0), retry_delay_ms(2, 9_000, 1.0)], [Some(5_500), Some(9_000)]);
        assert_eq!(retry_delay_ms(1, u64::MAX, 0.0), Some(86_400_000));
    }
}
