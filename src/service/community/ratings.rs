//! Rating finished games, and ranking players.

use std::collections::HashMap;

use crate::community::{Entry, Happening, Need, Principal, Rating, RatingChange, RatingView, SessionEvent, rate};
use crate::service::{Service, ServiceResult};
use crate::store::StoreResult;
use crate::store::tables::{Standing, StandingQuery, Tables};

const GAMES_A_COMMIT: u32 = 64;

/// A player who has been deleted since counts as a newcomer, and gets no rating.
fn rate_game(tables: Tables, Entry { app, at, happening, .. }: &Entry) -> StoreResult<()> {
    let Happening::Session(SessionEvent { session, game, ending: Some(ending), .. }) = happening else { return Ok(()) };
    let (table, mut ratings) = (ending.rated.as_deref().unwrap_or_default(), HashMap::new());
    for id in table.iter().filter_map(|(_, entrant)| entrant.player()) {
        if tables.player(*app, id)?.is_some() {
            ratings.insert(id, tables.rating(id, game)?);
        }
    }
    let rated = rate(game, table, &ending.result, *at, |id| ratings.get(&id).copied().unwrap_or(Rating::NEWCOMER));
    for (player, before, after) in rated.into_iter().filter(|(id, ..)| ratings.contains_key(id)) {
        let (rating, change) = (after.points(), after.points() - before.points());
        let change = RatingChange { player, session: *session, game: game.clone(), rating, change };
        tables.put_rating(*app, player, game, after)?;
        tables.add_rating_change(&change)?;
        tables.publish(*app, *at, &Happening::Rating(change))?;
    }
    Ok(())
}

impl Service {
    /// The ratings and their cursor in the feed are committed together, so each game counts once whoever does this, and
    /// however often. Whatever shows a rating does it first, so that a game which has just ended is in it.
    pub(super) async fn rate_games(&self) -> ServiceResult<()> {
        self.store.number_feed().await?;
        if !self.store.read(|tables| tables.has_games_to_rate()).await? {
            return Ok(());
        }
        self.write(|tables| {
            let stretch = tables.games_to_rate(GAMES_A_COMMIT)?;
            stretch.entries.iter().try_for_each(|entry| rate_game(tables, entry))?;
            Ok(tables.mark_rated(stretch.reached)?)
        })
        .await
    }

    pub async fn leaderboard(
        &self,
        principal: &Principal,
        query: StandingQuery,
    ) -> ServiceResult<Vec<(RatingView, Standing)>> {
        principal.may(Need::Member)?;
        _ = self.rate_games().await;
        let (app, now) = (principal.app(), self.now());
        let standings = self.store.read(move |tables| tables.standings(app, query)).await?;
        Ok(standings.into_iter().map(|standing| (standing.rating.view(now), standing)).collect())
    }
}
