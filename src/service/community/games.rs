//! A player's games.

use super::players::find_player;
use crate::community::{GameRow, Need, Principal};
use crate::service::{Service, ServiceResult};
use crate::session::PlayerId;
use crate::store::tables::GameQuery;

impl Service {
    /// Anyone but the player and its app is shown only the public ones.
    pub async fn games(
        &self,
        principal: &Principal,
        id: PlayerId,
        query: GameQuery,
    ) -> ServiceResult<Vec<(i64, GameRow)>> {
        principal.may(Need::Member)?;
        _ = self.rate_games().await;
        let (app, query) =
            (principal.app(), GameQuery { is_public: principal.may(Need::OwnOrApp(id)).is_err(), ..query });
        self.read(move |tables| Ok(tables.games(find_player(tables, app, id)?.id, &query)?)).await
    }
}
