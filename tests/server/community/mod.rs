//! Apps, players and all that lies above a session.

/// Runs each test in memory, on SQLite, and on two nodes of PostgreSQL. Those after a `;` restart their servers.
macro_rules! on_every_store {
    ($($test:ident),* $(; $($durable:ident),*)?) => {
        mod memory {
            $(#[test] fn $test() { super::$test(super::World::in_memory()) })*
        }
        on_every_store!(@durable $($test)* $($($durable)*)?);
    };
    (@durable $($test:ident)*) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(super::World::on_sqlite()) })*
        }
        mod postgres {
            $(#[test] #[ignore = "needs QIYUAN_TEST_POSTGRES"] fn $test() { super::$test(super::World::on_postgres()) })*
        }
    };
}

mod access;
mod admin;
mod feed;
mod keys;
mod matchmaking;
mod my_games;
mod players;
mod ratings;
mod retries;
mod stores;
mod study;
mod swaps;
mod tables;
mod tournaments;
mod world;

pub use self::world::{Player, World};
