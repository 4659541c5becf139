//! Registering webhooks.

use super::Mint;
use crate::community::{Denial, Need, Principal, Secret, Webhook};
use crate::service::{Service, ServiceResult};
use crate::store::tables::Endpoint;

const MAX_WEBHOOKS: usize = 8;

pub struct NewWebhook {
    pub url: String,
    pub types: Vec<String>,
}

impl Service {
    /// It gets the events from now on.
    pub async fn create_webhook(
        &self,
        principal: &Principal,
        new: NewWebhook,
        mint: Mint,
    ) -> ServiceResult<(Webhook, Secret)> {
        principal.may(Need::Backend)?;
        self.community.sender.check(&new.url).await?;
        self.store.number_feed().await?;
        let (NewWebhook { url, types }, app, secret) =
            (new, principal.app(), Secret(mint.bytes::<32>("secret").into()));
        let webhook =
            Webhook { id: mint.id("webhook"), url, types, created_at: self.now(), disabled: false, last_error: None };
        let endpoint = Endpoint { app, secret: secret.clone(), reached: 0, webhook };
        let made = self.write(move |tables| {
            let known = tables.webhooks(app)?;
            if let Some(webhook) = known.iter().find(|webhook| webhook.id == endpoint.webhook.id) {
                return Ok(webhook.clone());
            } else if known.len() >= MAX_WEBHOOKS {
                return Err(Denial::TooManyWebhooks { limit: MAX_WEBHOOKS }.into());
            }
            tables.add_webhook(&Endpoint { reached: tables.feed_head()?, ..endpoint.clone() })?;
            Ok(endpoint.webhook.clone())
        });
        Ok((made.await?, secret))
    }

    pub async fn webhooks(&self, principal: &Principal) -> ServiceResult<Vec<Webhook>> {
        principal.may(Need::Backend)?;
        let app = principal.app();
        Ok(self.store.read(move |tables| tables.webhooks(app)).await?)
    }

    pub async fn delete_webhook(&self, principal: &Principal, id: uuid::Uuid) -> ServiceResult<()> {
        principal.may(Need::Backend)?;
        let app = principal.app();
        self.write(move |tables| tables.delete_webhook(app, id)?.then_some(()).ok_or(Denial::NoSuchWebhook.into()))
            .await
    }
}
