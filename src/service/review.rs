//! Going over a finished game for the turns that cost their player most.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{Access, Question, Service, ServiceResult};
use crate::ai::{AiSettings, Budget};
use crate::community::{Need, Principal, Scope};
use crate::rules::{Referee, RuleError, Seat};
use crate::session::Session;

const MAX_PLIES: usize = 600;
/// For each turn, and all of them together get no longer than one analysis may.
const NODES: i64 = 30_000;
/// Falls in value, as Lichess grades them.
const KINDS: [(f64, &str); 3] = [(0.3, "a blunder"), (0.2, "a mistake"), (0.1, "an inaccuracy")];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Unreviewable {
    #[error("only a finished game can be reviewed")]
    NotYetFinished,
    #[error("a game with hidden pieces cannot be reviewed")]
    ReviewWithSecrets,
    #[error("a review takes at most {limit} moves")]
    ReviewTooLong { limit: usize },
}

/// A turn that lost its player at least the least of the `KINDS`.
pub struct Lapse {
    pub ply: usize,
    pub seat: Seat,
    pub played: String,
    pub better: String,
    pub before: f64,
    pub after: f64,
}

impl Lapse {
    pub fn kind(&self) -> &'static str {
        KINDS.iter().find(|(fall, _)| self.before - self.after >= *fall).map_or("", |(_, kind)| kind)
    }
}

/// The game at the start of each turn, and at its end.
fn turns(session: &Session) -> Result<Vec<Referee>, RuleError> {
    let game = session.referee();
    if session.result().is_none() {
        return Err(RuleError::option(Unreviewable::NotYetFinished));
    } else if game.config().spec.private_moves {
        return Err(RuleError::option(Unreviewable::ReviewWithSecrets));
    } else if game.ply() > MAX_PLIES {
        return Err(RuleError::option(Unreviewable::ReviewTooLong { limit: MAX_PLIES }));
    }
    let positions = (0..=game.ply()).map(|ply| game.rewound(ply));
    Ok(positions.filter(|then| !then.is_mid_turn() || then.won_mid_turn()).collect())
}

impl Service {
    pub async fn review(self: &Arc<Self>, principal: &Principal, access: Access) -> ServiceResult<Vec<Lapse>> {
        principal.may(Need::Scope(Scope::Analysis))?;
        let turns = self.peruse(access, |session, _| turns(session)).await??;
        let time_ms = (self.settings.max_think.as_millis() as i64 / turns.len() as i64).max(1);
        let budget = Budget { nodes: Some(NODES), time_ms: Some(time_ms), ..Budget::default() };
        let question =
            Question { settings: AiSettings { budget: Some(budget), ..AiSettings::default() }, candidates: 1 };
        // Each with its value for the mover, and the best turn.
        let mut judged = Vec::new();
        for then in &turns {
            judged.push(match then.outcome() {
                Some(outcome) if outcome.winners.is_empty() => (then, 0.0, String::new()),
                Some(outcome) => {
                    (then, if outcome.winners.contains(&then.mover()) { 1.0 } else { -1.0 }, String::new())
                }
                None => {
                    let analysis = self.analyse(principal, then.clone(), &question, None).await?;
                    (then, analysis.score.value, then.first_turn(&analysis.pv))
                }
            });
        }
        let mut lapses = Vec::new();
        for ((then, before, better), (next, value, _)) in judged.iter().zip(&judged[1..]) {
            let (seat, played) = (then.mover(), &next.moves()[then.ply()..]);
            let (before, after) = (*before, if next.mover() == seat { *value } else { -value });
            // The next search sees further, but the engine's own choice is never marked.
            let is_best = better.is_empty() || played.iter().sorted().eq(better.split(' ').sorted());
            let lapse =
                Lapse { ply: then.ply(), seat, played: played.iter().join(" "), better: better.clone(), before, after };
            lapses.extend((!is_best && !lapse.kind().is_empty()).then_some(lapse));
        }
        Ok(lapses)
    }
}
