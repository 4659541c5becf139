//! What one viewer sees of a game. Every outlet is built from this and never from the true state.

use std::iter::zip;

use itertools::{EitherOrBoth, Itertools};
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::{Point, Seat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Seat(Seat),
    Spectator,
    /// Sees every secret: the author of a position, or anyone once the game is over.
    Omniscient,
}

impl Viewer {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Spectator | Self::Omniscient => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub position: String,
    pub board: Board,
    /// A JSON object of the game's own.
    pub details: serde_json::Value,
}

/// What a picture shows of a game after some move.
#[derive(Debug, Clone, PartialEq)]
pub struct Moment {
    pub board: Board,
    pub last_move_points: Vec<Point>,
}

/// A piece on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema)]
pub struct Piece {
    pub seat: Seat,
    /// Null when the viewer may not see what it is.
    #[schema(required)]
    pub piece: Option<&'static str>,
}

/// The occupied points, in point order so that the order tells nothing about hidden pieces.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Board(Vec<(Point, Piece)>);

impl Board {
    pub fn iter(&self) -> impl Iterator<Item = (Point, Piece)> + '_ {
        self.0.iter().copied()
    }

    pub fn get(&self, point: Point) -> Option<Piece> {
        self.0.binary_search_by_key(&point, |(at, _)| *at).ok().map(|index| self.0[index].1)
    }

    /// The points that differ from `earlier`, with what stands on them now.
    pub fn changes_since(&self, earlier: &Board) -> Vec<(Point, Option<Piece>)> {
        // A move changes few points, so the rest is trimmed from both ends before the slower merge.
        let (old, new) = (&earlier.0[..], &self.0[..]);
        let start = zip(old, new).take_while(|(old, new)| old == new).count();
        let (old, new) = (&old[start..], &new[start..]);
        let end = zip(old.iter().rev(), new.iter().rev()).take_while(|(old, new)| old == new).count();
        let [old, new] = [old, new].map(|pieces| pieces[..pieces.len() - end].iter().copied());
        old.merge_join_by(new, |old, new| old.0.cmp(&new.0))
            .filter_map(|pair| match pair {
                EitherOrBoth::Both(old, new) if old == new => None,
                EitherOrBoth::Both(_, (point, piece)) | EitherOrBoth::Right((point, piece)) => {
                    Some((point, Some(piece)))
                }
                EitherOrBoth::Left((point, _)) => Some((point, None)),
            })
            .collect()
    }
}

impl FromIterator<(Point, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Point, Piece)>>(pieces: I) -> Self {
        Vec::from_iter(pieces).into()
    }
}

impl From<Vec<(Point, Piece)>> for Board {
    fn from(mut pieces: Vec<(Point, Piece)>) -> Self {
        pieces.sort_unstable_by_key(|(point, _)| *point);
        Self(pieces)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
