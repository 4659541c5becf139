//! Running reviews, and keeping those of finished sessions.

use std::sync::Arc;

use tokio::sync::watch;

use crate::community::Principal;
use crate::rules::Referee;
use crate::service::{Access, Client, Service, ServiceError, ServiceResult};
use crate::session::KeyId;
use crate::study::review::{Review, Reviewer};

/// Told how many turns have been judged, and how many there are.
pub type Progress = watch::Sender<(usize, usize)>;

impl Service {
    pub async fn review(
        &self,
        principal: &Principal,
        reviewer: Reviewer,
        progress: &Progress,
    ) -> ServiceResult<Review> {
        self.admit(principal.payer(), principal.key_id(), true).await?;
        self.run_review(principal.client, principal.payer(), reviewer, progress).await
    }

    /// Its key pays, and only once for a finished game: that review is completed even if its client hangs up.
    pub async fn review_session(
        self: &Arc<Self>,
        access: Access,
        progress: Progress,
    ) -> ServiceResult<(Review, Arc<Referee>)> {
        let live = self.open_for(access).await?;
        live.session.check_review(live.session.identify(access.credentials)?)?;
        let (game, payer) = (live.session.shared_referee(), live.session.key());
        let (service, is_finished) = (Arc::clone(self), live.session.result().is_some());
        drop(live);
        if !is_finished {
            return Ok((self.review_afresh(access, payer, &game, &progress).await?, game));
        }
        let stored = async move || service.store.read(move |tables| tables.review(access.id)).await;
        if let Some(review) = stored().await? {
            return Ok((review, game));
        }
        let (service, turn) = (Arc::clone(self), self.reviews.pass(access.id.into()).await);
        if let Some(review) = stored().await? {
            return Ok((review, game));
        }
        tokio::spawn(async move {
            let (_turn, review) = (turn, service.review_afresh(access, payer, &game, &progress).await?);
            // It is worth giving even if it cannot be kept.
            _ = service.keep_review(access, review.clone()).await;
            Ok((review, game))
        })
        .await?
    }

    async fn review_afresh(
        &self,
        access: Access,
        payer: Option<KeyId>,
        game: &Arc<Referee>,
        progress: &Progress,
    ) -> ServiceResult<Review> {
        self.admit(payer, access.key, true).await?;
        let game = Arc::clone(game);
        let reviewer = self.offload.replay(access.client, false, move || Reviewer::new(&game, 0, 1)).await??;
        self.run_review(access.client, payer, reviewer, progress).await
    }

    async fn keep_review(&self, Access { id, .. }: Access, review: Review) -> Result<(), ServiceError> {
        self.store.write(move |tables| tables.put_review(id, &review)).await?;
        // The session may have been deleted meanwhile.
        if self.store.events(id, u32::MAX).await?.is_none() {
            self.store.write(move |tables| tables.delete_review(id)).await?;
        }
        Ok(())
    }

    async fn run_review(
        &self,
        client: Client,
        payer: Option<KeyId>,
        mut reviewer: Reviewer,
        progress: &Progress,
    ) -> ServiceResult<Review> {
        let (ticket, mut answer) = (self.admit_analysis(client)?, None);
        loop {
            // Going back to a position takes a replay.
            let step = move |_: &_| {
                answer.into_iter().for_each(|(question, analysis)| reviewer.hear(&question, &analysis));
                (reviewer.question().ok_or_else(|| reviewer.review()), reviewer.progress(), reviewer)
            };
            let (next, done, same) = self.offload.replays.run(None, step).await?;
            progress.send_if_modified(|told| std::mem::replace(told, done) != done);
            let question = match next {
                Ok(question) => question,
                Err(review) => return Ok(review),
            };
            let search = self.search_by(question.referee.clone().into(), question.plan.clone());
            (reviewer, answer) = (same, Some((question, self.run_analysis(&ticket, payer, &search).await?)));
        }
    }
}
