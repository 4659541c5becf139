//! Moves in the notation that a request asks for. That takes a replay, so long games and lines leave the async threads.

use std::sync::Arc;

use super::offload::QUICK_PLIES;
use super::{Access, Client, Service, ServiceResult};
use crate::ai::Analysis;
use crate::rules::{Notation, Referee};
use crate::session::View;

impl Service {
    /// `view` must be of `referee`'s game as it stands. It may follow a commit, so a client over its share is not refused.
    pub(super) async fn notate_view(&self, access: Access, view: View, referee: Arc<Referee>) -> ServiceResult<View> {
        if access.notation.is_none() || referee.ply() <= QUICK_PLIES {
            return Ok(view.notated(&referee, access.notation));
        }
        let lane = &self.offload.replays;
        let turn = Box::pin(self.offload.enter(lane, access.client)).await.ok();
        Box::pin(lane.run(turn, move |_| view.notated(&referee, access.notation))).await
    }

    pub(super) async fn notate_analysis(
        &self,
        client: Client,
        mut analysis: Analysis,
        referee: Arc<Referee>,
        notation: Notation,
    ) -> ServiceResult<Analysis> {
        let plies: usize = analysis.candidates.iter().map(|candidate| candidate.pv.len()).sum();
        let notate = move || {
            for candidate in &mut analysis.candidates {
                let line = referee.notated_line(&candidate.pv, notation);
                (candidate.notated_move, candidate.notated_pv) = (line.first().cloned(), Some(line));
            }
            let line = referee.notated_line(&analysis.pv, notation);
            Analysis { notated_best_move: line.first().cloned(), notated_pv: Some(line), ..analysis }
        };
        self.offload.replay(client, plies <= QUICK_PLIES, notate).await
    }
}
