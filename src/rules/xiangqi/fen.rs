//! FEN in its dialects, and the test of whether a position can be played from.

use std::fmt;

use super::refusal::InvalidPosition;
use super::{Color, Kind, Piece, Position, Square};
use crate::rules::{Excerpt, RuleError};

pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

#[derive(Debug, Clone)]
pub struct Fen {
    pub position: Position,
    /// Plies since the last capture.
    pub quiet: u32,
    pub move_number: u32,
}

impl Fen {
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        Self::read_fields(text).and_then(|fen| validate(&fen.position).map(|()| fen)).map_err(RuleError::position)
    }

    fn read_fields(text: &str) -> Result<Self, InvalidPosition> {
        let mut fields = text.split_whitespace().skip_while(|word| ["position", "fen"].contains(word));
        let mut position = match fields.next() {
            Some("startpos") => return Self::read_fields(START),
            board => read_board(board.unwrap_or_default().trim_end_matches("[]"))?,
        };
        let mut fields = fields.filter(|field| *field != "[]");
        match fields.next().unwrap_or("w") {
            "w" | "W" | "r" | "R" => {}
            "b" | "B" => position.pass(),
            side => return Err(InvalidPosition::UnknownSide { text: Excerpt::of(side) }),
        }
        let counter =
            |field: &str| field.parse::<u16>().map_err(|_| InvalidPosition::BadCounter { text: Excerpt::of(field) });
        let counters = fields.filter(|field| *field != "-").map(counter).collect::<Result<Vec<_>, _>>()?;
        if counters.len() > 2 {
            return Err(InvalidPosition::TooManyCounters);
        }
        let counter = |index: usize| u32::from(counters.get(index).copied().unwrap_or(0));
        Ok(Self { position, quiet: counter(0), move_number: counter(1).max(1) })
    }
}

fn read_board(text: &str) -> Result<Position, InvalidPosition> {
    let ranks = text.split('/').count();
    if ranks != 10 {
        return Err(InvalidPosition::RankCount { ranks });
    }
    let mut position = Position::empty();
    for (rank, contents) in (0..).zip(text.rsplit('/')) {
        let mut points = 0;
        for symbol in contents.chars() {
            if let Some(gap @ 1..) = symbol.to_digit(10) {
                points += gap;
                continue;
            }
            let kind = Kind::from_letter(symbol).ok_or(InvalidPosition::UnknownPiece { rank, symbol })?;
            let color = if symbol.is_ascii_uppercase() { Color::Red } else { Color::Black };
            if let Some(square) = Square::new(points.min(9) as i8, rank) {
                position.put(square, Piece { color, kind });
            }
            points += 1;
        }
        if points != 9 {
            return Err(InvalidPosition::RankLength { rank, points });
        }
    }
    Ok(position)
}

fn validate(position: &Position) -> Result<(), InvalidPosition> {
    for (color, kind) in itertools::iproduct!(Color::BOTH, Kind::ALL) {
        let squares = position.squares(color, kind);
        let most = match kind {
            Kind::King if squares == 0 => return Err(InvalidPosition::NoKing { seat: color.seat() }),
            Kind::King => 1,
            Kind::Pawn => 5,
            _ => 2,
        };
        if squares.count_ones() > most {
            let points = Square::each(squares).map(Square::point).collect();
            return Err(InvalidPosition::TooManyPieces { seat: color.seat(), piece: kind, points, most });
        }
    }
    if let Some((square, piece)) = position.pieces().find(|(square, piece)| !can_stand(*piece, *square)) {
        let (seat, point) = (piece.color.seat(), square.point());
        return Err(InvalidPosition::UnreachablePoint { seat, piece: piece.kind, point });
    }
    let waiting = !position.turn();
    let (seat, point, mover) = (waiting.seat(), position.king(waiting).point(), position.turn().seat());
    match Square::each(position.checkers(waiting)).next().map(Square::point) {
        Some(checker) if checker == position.king(!waiting).point() => {
            Err(InvalidPosition::KingsFace { seat, point, mover, checker })
        }
        Some(checker) => Err(InvalidPosition::LeftInCheck { seat, point, mover, checker }),
        None => Ok(()),
    }
}

fn can_stand(Piece { color, kind }: Piece, square: Square) -> bool {
    let (file, rank) = (square.file(), square.rank_for(color));
    match kind {
        Kind::King => square.is_in_palace(color),
        Kind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Kind::Pawn => rank > 4 || (rank > 2 && file % 2 == 0),
        Kind::Horse | Kind::Rook | Kind::Cannon => true,
    }
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..10).rev() {
            let mut gap = 0;
            for square in (0..9).filter_map(|file| Square::new(file, rank)) {
                let Some(piece) = self.position.piece(square) else {
                    gap += 1;
                    continue;
                };
                if gap > 0 {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                let letters = if piece.color == Color::Red { b"KABNRCP" } else { b"kabnrcp" };
                write!(f, "{}", char::from(letters[piece.kind as usize]))?;
            }
            if gap > 0 {
                write!(f, "{gap}")?;
            }
            f.write_str(if rank > 0 { "/" } else { " " })?;
        }
        let side = if self.position.turn() == Color::Red { 'w' } else { 'b' };
        write!(f, "{side} - - {} {}", self.quiet, self.move_number)
    }
}
