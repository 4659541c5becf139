//! One suite for every store.

use super::tables::Tables;
use super::*;
use crate::community::{Entrant, SessionEvent};
use crate::rules::Seat;
use crate::rules::testing::game;
use crate::session::Action;
use crate::session::tests::Table;

/// Commits whatever `table` has after its first `after` events.
fn commit_of(table: &Table, after: u32) -> Commit {
    let (old, new) = table.events.split_at(after as usize);
    Commit::of(&table.session, Head::EMPTY.followed_by(old), new.to_vec(), true)
}

async fn stored(store: &dyn Store, name: &str, seats: &str) -> Table {
    let table = Table::new(&game(name, "", ""), seats, None);
    store.append(commit_of(&table, 0)).await.unwrap();
    table
}

async fn events_come_back_in_order_until_deleted(store: Arc<dyn Store>) {
    let mut table = stored(&*store, "xiangqi", "hh").await;
    let id = table.session.id();
    table.play("h2e2 h9g7");
    table.act(Seat::Red, Action::Resign).unwrap();
    store.append(commit_of(&table, 1)).await.unwrap();
    for after in [0, 2, 4] {
        assert_eq!(store.events(id, after).await, Ok(Some(table.events[after as usize..].to_vec())));
    }
    store.delete(id, Timestamp(0)).await.unwrap();
    assert_eq!(store.events(id, 0).await, Ok(None));
    assert_eq!(store.append(commit_of(&table, 3)).await, Err(StoreError::Conflict));
    assert_eq!(store.list(ListQuery { limit: 9, ..ListQuery::default() }).await, Ok(Vec::new()));
}

async fn one_of_many_racing_writers_wins(store: Arc<dyn Store>) {
    let mut table = stored(&*store, "gomoku", "hh").await;
    assert_eq!(store.append(commit_of(&table, 0)).await, Err(StoreError::Conflict));
    table.play("h8 h9");
    assert_eq!(store.append(commit_of(&table, 2)).await, Err(StoreError::Conflict), "a gap is refused");
    let mut foreign = commit_of(&table, 1);
    foreign.after.at = foreign.after.at.plus(1);
    assert_eq!(store.append(foreign).await, Err(StoreError::Conflict), "so is another log of the same length");
    let results = futures_util::future::join_all((0..20).map(|_| store.append(commit_of(&table, 1)))).await;
    assert_eq!(results.iter().filter(|result| **result == Err(StoreError::Conflict)).count(), 19);
    assert_eq!(store.events(table.session.id(), 0).await, Ok(Some(table.events)));
}

async fn listings_are_public_filtered_and_newest_first(store: Arc<dyn Store>) {
    let tables = [
        stored(&*store, "gomoku", "ho").await,
        stored(&*store, "morris", "hh").await,
        stored(&*store, "gomoku", "hh").await,
    ];
    assert_eq!(store.all().await.unwrap(), tables.each_ref().map(|table| table.session.id()));
    let mut private = commit_of(&Table::new(&game("gomoku", "", ""), "hh", None), 0);
    private.listing.as_mut().unwrap().public = false;
    store.append(private).await.unwrap();
    let all = ListQuery { limit: 9, ..ListQuery::default() };
    let newest = store.list(all.clone()).await.unwrap()[0].0;
    for (query, expected) in [
        (all.clone(), vec![2, 1, 0]),
        (ListQuery { game: Some("gomoku"), ..all.clone() }, vec![2, 0]),
        (ListQuery { status: Some(Status::Playing), ..all.clone() }, vec![2, 1]),
        (ListQuery { game: Some("gomoku"), status: Some(Status::Waiting), ..all.clone() }, vec![0]),
        (ListQuery { before: Some(newest), limit: 1, ..all }, vec![1]),
    ] {
        let listed: Vec<_> = store.list(query).await.unwrap().into_iter().map(|(_, summary)| summary).collect();
        assert_eq!(
            listed,
            expected.into_iter().map(|index: usize| tables[index].session.summary()).collect::<Vec<_>>()
        );
    }
}

async fn pending_work_and_expiry_follow_the_commits(store: Arc<dyn Store>) {
    let (mut table, far) = (stored(&*store, "gomoku", "ah").await, Timestamp(i64::MAX));
    let id = table.session.id();
    let expired = async |abandoned_before, ended_before| {
        store.expired(Expiry { abandoned_before, ended_before, limit: 9 }).await.unwrap()
    };
    assert_eq!((store.with_work().await.unwrap(), expired(far, Some(far)).await), (vec![id], vec![]));
    for (due_hours, expected) in [(9, vec![]), (3, vec![id]), (7, vec![])] {
        let hours = |count: i64| Timestamp(count * 3_600_000 + 5);
        let unchanged = Commit::of(&table.session, Head::of(&table.session), Vec::new(), false);
        store.append(Commit { due_at: Some(hours(due_hours)), ..unchanged }).await.unwrap();
        assert_eq!((store.due(hours(3), 9).await.unwrap(), store.with_work().await.unwrap()), (expected, vec![id]));
    }
    table.play("h8");
    store.append(commit_of(&table, 1)).await.unwrap();
    assert_eq!(
        [store.with_work().await.unwrap(), expired(Timestamp(0), Some(far)).await, expired(far, None).await],
        [vec![], vec![], vec![id]]
    );
    table.act(Seat::White, Action::Resign).unwrap();
    store.append(commit_of(&table, 2)).await.unwrap();
    assert_eq!(
        [expired(far, None).await, expired(far, Some(Timestamp(0))).await, expired(Timestamp(0), Some(far)).await],
        [vec![], vec![], vec![id]]
    );
}

async fn the_last_heartbeat_is_kept(store: Arc<dyn Store>) {
    assert_eq!(store.last_beat().await, Ok(None));
    for time in [Timestamp(5), Timestamp(9)] {
        store.beat(time).await.unwrap();
        assert_eq!(store.last_beat().await, Ok(Some(time)));
    }
}

fn deletion() -> Happening {
    Happening::SessionDeleted { session: Uuid::nil() }
}

async fn numbers_in_feed(store: &Arc<dyn Store>) -> Vec<i64> {
    store.number_feed().await.unwrap();
    let stretch = store.read(|tables| tables.entries((0, tables.feed_head()?), true, 99)).await.unwrap();
    stretch.entries.iter().map(|entry| entry.number).collect()
}

async fn a_write_that_fails_or_panics_is_undone_alone(store: Arc<dyn Store>) {
    let write = |number: u8| {
        store.write(move |tables| {
            tables.publish(App::default(), Timestamp(0), &deletion())?;
            assert_ne!(number, 2, "on purpose");
            if number == 1 { Err(StoreError::Conflict) } else { Ok(()) }
        })
    };
    let results = futures_util::future::join_all((0..4).map(write)).await;
    assert_eq!(results.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, false, true]);
    assert_eq!(numbers_in_feed(&store).await, [1, 2]);
}

async fn pruning_spares_the_last_entry_and_games_not_yet_rated(store: Arc<dyn Store>) {
    let mut table = Table::new(&game("gomoku", "", ""), "hh", None);
    table.act(Seat::Black, Action::Resign).unwrap();
    let mut end = SessionEvent::of_commit(None, &table.session, &table.events).pop().unwrap();
    end.ending.as_mut().unwrap().rated = Some(vec![(Seat::Black, Entrant::Level(1))]);
    let (app, news) = (App::default(), [deletion(), Happening::Session(end), deletion(), deletion(), deletion()]);
    let publish =
        move |tables: Tables| (1..).zip(&news).try_for_each(|(at, it)| tables.publish(app, Timestamp(at), it));
    store.write(publish).await.unwrap();
    store.number_feed().await.unwrap();
    for (rated_to, before, kept) in [(0, 9, vec![2, 3, 4, 5]), (2, 4, vec![4, 5]), (2, 9, vec![5])] {
        let prune = move |tables: Tables| {
            tables.mark_rated(rated_to)?;
            while tables.prune_feed(Timestamp(before))? {}
            tables.pruned_to(app)
        };
        assert_eq!((store.write(prune).await, numbers_in_feed(&store).await), (Ok(kept[0] - 1), kept));
    }
}

/// A new database on the throwaway server whose URL, without a database's name, is in `QIYUAN_TEST_POSTGRES`.
async fn fresh_postgres() -> Location {
    let (server, name) = (std::env::var("QIYUAN_TEST_POSTGRES").unwrap(), format!("test_{}", Uuid::new_v4().simple()));
    let (client, connection) =
        tokio_postgres::connect(&format!("{server}/postgres"), tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    client.batch_execute(&format!("CREATE DATABASE {name}")).await.unwrap();
    Location::Postgres(format!("{server}/{name}"))
}

macro_rules! suite {
    ($($test:ident),*) => {
        mod memory {$(
            #[tokio::test]
            async fn $test() {
                super::$test(super::Location::Memory.open().await.unwrap()).await;
            }
        )*}
        mod sqlite {$(
            #[tokio::test]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(super::Location::Sqlite(folder.path().join("test.db")).open().await.unwrap()).await;
            }
        )*}
        mod postgres {$(
            #[tokio::test]
            #[ignore = "needs QIYUAN_TEST_POSTGRES"]
            async fn $test() {
                super::$test(super::fresh_postgres().await.open().await.unwrap()).await;
            }
        )*}
    };
}

suite!(
    events_come_back_in_order_until_deleted,
    one_of_many_racing_writers_wins,
    listings_are_public_filtered_and_newest_first,
    pending_work_and_expiry_follow_the_commits,
    the_last_heartbeat_is_kept,
    a_write_that_fails_or_panics_is_undone_alone,
    pruning_spares_the_last_entry_and_games_not_yet_rated
);
