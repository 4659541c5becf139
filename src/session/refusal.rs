//! Why a session may say no.

use serde::Serialize;

use super::Timestamp;
use super::offers::OfferKind;
use crate::rules::{RuleError, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Refusal {
    #[error("this needs a seat's token")]
    SeatTokenNeeded,
    #[error("this needs the owner's token")]
    OwnerTokenNeeded,
    #[error("the token does not belong to this session")]
    UnknownToken,
    #[error("a rated game can be joined only by a player")]
    RatedNeedsPlayer,
    #[error("the session belongs to another app")]
    OfAnotherApp,

    #[error("this needs a seat's token, not the owner's")]
    NotASeat,
    #[error("this needs the owner's token, not a seat's")]
    NotTheOwner,
    #[error("the owner's token cannot also be a seat's")]
    OwnerTokenAsSeat,
    #[error("hints are turned off in this session")]
    HintsOff,
    #[error("a game with hidden pieces has no undo")]
    NoUndoWithSecrets,
    #[error("this session allows no {offer}")]
    OfferNotAllowed { offer: OfferKind },
    #[error("the player has no seat in this session")]
    PlayerNotSeated,
    #[error("the player in this seat is banned, or has been deleted")]
    SeatBarred,
    #[error("only a key with the admin scope can end or delete a rated game")]
    RatedNeedsAdmin,

    #[error("it is {mover}'s turn, not {seat}'s")]
    NotYourTurn { seat: Seat, mover: Seat },
    #[error("the request was made at revision {given}, but the session is at revision {current}")]
    StaleRevision { given: u32, current: u32 },
    #[error("the game is over")]
    GameOver,
    #[error("this session has reached the limit of {limit} events, and takes no more offers or changes of seat")]
    TooManyEvents { limit: u32 },

    #[error("this token already holds {seat}")]
    AlreadySeated { seat: Seat },
    #[error("{seat} is taken")]
    SeatTaken { seat: Seat },
    #[error("every seat is taken")]
    NoOpenSeat,

    #[error("a session with a custom position cannot have open seats, since its creator knows every piece")]
    OpenSeatWithPosition,
    #[error("result.winners are of one side; for a draw, name none")]
    WinnersOfBothSides,
    #[error("an aborted game has no winners")]
    AbortedWithWinners,
    #[error("a tournament's game cannot be aborted: play it, or resign")]
    AbortInTournament,

    #[error(transparent)]
    #[serde(untagged)]
    WrongStatus(#[from] WrongStatus),
    #[error(transparent)]
    #[serde(untagged)]
    Rule(#[from] RuleError),
}

/// The action is the caller's to take, but not now.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum WrongStatus {
    #[error("a game in play can be reviewed only if it allows hints and has no hidden pieces")]
    NotYetFinished,
    #[error("the game has not begun: a seat is still open")]
    SeatStillOpen,
    #[error("the game has not begun: layouts are still due")]
    LayoutsDue,
    #[error("the game is being played")]
    GameInPlay,
    #[error("{seat} has already set up")]
    AlreadySetUp { seat: Seat },
    #[error("{seat} is out of the game")]
    OutOfGame { seat: Seat },
    #[error("no person sits in {seat}")]
    NobodySeated { seat: Seat },

    #[error("no {offer} is on offer")]
    NoOffer { offer: OfferKind },
    #[error("the {offer} is {seat}'s own offer")]
    OwnOffer { offer: OfferKind, seat: Seat },
    #[error("{seat} has asked for an undo: accept or decline it first")]
    UndoPending { seat: Seat },
    #[error("{seat} has made no move to take back")]
    NothingToUndo { seat: Seat },
    #[error("an undo cannot bring back a seat that is out")]
    UndoPastElimination,

    #[error("the table is full: abort or resign")]
    TooLateToLeave,
    #[error("both sides have moved: resign, or offer a draw")]
    TooLateToAbort,
    #[error("only a game with a clock of up to three hours, or with clock.absence_ms, can be claimed")]
    NotClaimable,
    #[error("it is {seat}'s own turn")]
    ClaimOnOwnTurn { seat: Seat },
    #[error("{mover} has not left the game")]
    NotAbsent { mover: Seat },
    #[error("{mover} has until {until} to come back")]
    ClaimTooEarly { mover: Seat, until: Timestamp },
}
