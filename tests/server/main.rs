//! Drives the real binary over real sockets.

mod bad_input;
mod clocks;
mod community;
mod connecting;
mod damage;
mod exits;
mod failover;
mod faults;
mod games;
mod languages;
mod limits;
mod neighbours;
mod notation;
mod offers;
mod operations;
mod pictures;
mod postgres;
mod proxies;
mod races;
mod records;
mod restarts;
mod secrets;
mod sessions;
mod shares;
mod socket;
mod support;
