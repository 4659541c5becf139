//! Players' accounts.

use itertools::Itertools;
use rusqlite::ToSql;

use super::{Row, StoreResult, Tables};
use crate::community::{Account, Login, Username};
use crate::session::{App, Card, PlayerId, Roster};

const SELECT: &str = "SELECT id, app, name, external_id, username, password_hash, is_banned, created_at FROM players";

fn account(row: &mut Row) -> StoreResult<Account> {
    Ok(Account {
        id: row.take()?,
        app: row.take()?,
        name: row.take()?,
        external_id: row.take()?,
        login: Option::zip(row.take()?, row.take()?).map(|(username, password_hash)| Login { username, password_hash }),
        is_banned: row.take()?,
        created_at: row.take()?,
    })
}

impl Tables<'_> {
    pub fn put_player(self, account: &Account) -> StoreResult<()> {
        let sql = "INSERT INTO players VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
                   ON CONFLICT (id) DO UPDATE SET name = $3, username = $5, password_hash = $6, is_banned = $7";
        let Account { id, app, name, external_id, login, is_banned, created_at } = account;
        let (username, hash) = login.as_ref().map(|login| (&login.username, &login.password_hash)).unzip();
        self.execute(sql, &[id, app, name, external_id, &username, &hash, is_banned, created_at])
    }

    pub fn player(self, app: App, id: PlayerId) -> StoreResult<Option<Account>> {
        self.first(&format!("{SELECT} WHERE id = $2 AND app = $1"), &[&app, &id], account)
    }

    pub fn player_by_username(self, app: App, username: &Username) -> StoreResult<Option<Account>> {
        self.first(&format!("{SELECT} WHERE app = $1 AND username = $2"), &[&app, username], account)
    }

    pub fn player_by_external_id(self, app: App, external_id: &str) -> StoreResult<Option<Account>> {
        self.first(&format!("{SELECT} WHERE app = $1 AND external_id = $2"), &[&app, &external_id], account)
    }

    pub fn roster(self, ids: impl IntoIterator<Item = PlayerId>) -> StoreResult<Roster> {
        let (ids, mut cards) = (ids.into_iter().unique().collect_vec(), Vec::new());
        for some in ids.chunks(64) {
            // Few lengths of list make few statements to prepare.
            let count = some.len().next_power_of_two();
            let params = some.iter().cycle().take(count).map(|id| id as &dyn ToSql).collect_vec();
            let list = (1..=count).map(|number| format!("${number}")).join(", ");
            let sql = format!("SELECT id, name, is_banned FROM players WHERE id IN ({list})");
            let card = |row: &mut Row| Ok(Card { id: row.take()?, name: row.take()?, is_banned: row.take()? });
            cards.extend(self.all(&sql, &params, card)?);
        }
        Ok(cards.into_iter().collect())
    }

    /// Its games stay, with an id that now leads nowhere.
    pub fn delete_player(self, id: PlayerId) -> StoreResult<()> {
        for table in ["tokens", "ratings", "rating_changes", "puzzle_results", "seeks"] {
            self.execute(&format!("DELETE FROM {table} WHERE player = $1"), &[&id])?;
        }
        self.execute("DELETE FROM players WHERE id = $1", &[&id])
    }
}
