//! The board and the side to move, with the move generator that the referee and the engine share.

use super::attacks::{ATTACKS, through};
use super::{Color, Kind, Move, Piece, Square, Squares};
use crate::rules::zobrist;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    pieces: [Option<Piece>; Square::COUNT],
    by_color: [Squares; 2],
    by_kind: [Squares; 7],
    /// Each file's occupied ranks.
    files: [u16; 9],
    kings: [Square; 2],
    turn: Color,
    key: u64,
}

impl Position {
    pub(super) fn empty() -> Self {
        Self {
            pieces: [None; Square::COUNT],
            by_color: [0; 2],
            by_kind: [0; 7],
            files: [0; 9],
            kings: [Square::default(); 2],
            turn: Color::Red,
            key: 0,
        }
    }

    pub fn turn(&self) -> Color {
        self.turn
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    pub fn piece(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        Square::each(self.occupied()).filter_map(|square| Some((square, self.piece(square)?)))
    }

    pub fn side(&self, color: Color) -> Squares {
        self.by_color[color as usize]
    }

    pub fn squares(&self, color: Color, kind: Kind) -> Squares {
        self.side(color) & self.by_kind[kind as usize]
    }

    pub fn occupied(&self) -> Squares {
        self.by_color[0] | self.by_color[1]
    }

    pub fn king(&self, color: Color) -> Square {
        self.kings[color as usize]
    }

    /// Whether any piece is left that could cross the river.
    pub fn has_attackers(&self) -> bool {
        Kind::ATTACKERS.iter().any(|kind| self.by_kind[*kind as usize] != 0)
    }

    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_color[piece.color as usize] ^= square.bit();
        self.by_kind[piece.kind as usize] ^= square.bit();
        self.files[square.file() as usize] ^= 1 << square.rank();
        self.key ^= zobrist::key(square.index() * 16 + piece.color as usize * 8 + piece.kind as usize);
    }

    pub(super) fn put(&mut self, square: Square, piece: Piece) {
        self.pieces[square.index()] = Some(piece);
        self.toggle(square, piece);
        if piece.kind == Kind::King {
            self.kings[piece.color as usize] = square;
        }
    }

    fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.pieces[square.index()].take()?;
        self.toggle(square, piece);
        Some(piece)
    }

    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.key ^= zobrist::SECOND_TO_MOVE;
    }

    /// Returns the captured piece.
    pub fn play(&mut self, mv: Move) -> Option<Piece> {
        let captured = self.take(mv.to);
        if let Some(piece) = self.take(mv.from) {
            self.put(mv.to, piece);
        }
        self.pass();
        captured
    }

    pub fn undo(&mut self, mv: Move, captured: Option<Piece>) {
        self.play(Move { from: mv.to, to: mv.from });
        if let Some(piece) = captured {
            self.put(mv.to, piece);
        }
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// What a rook on `from` reaches, and what a cannon there could capture.
    pub fn lines(&self, from: Square) -> (Squares, Squares) {
        ATTACKS.lines(from, self.occupied(), self.files[from.file() as usize])
    }

    /// Where `piece` could go from `from`, counting squares that its own side holds and ignoring its king.
    pub fn reach(&self, from: Square, piece: Piece) -> Squares {
        let at = from.index();
        match piece.kind {
            Kind::King => ATTACKS.king[at],
            Kind::Advisor => ATTACKS.advisor[at],
            Kind::Elephant => through(&ATTACKS.elephant[at], self.occupied()),
            Kind::Horse => through(&ATTACKS.horse[at], self.occupied()),
            Kind::Rook => self.lines(from).0,
            Kind::Cannon => {
                let (open, screened) = self.lines(from);
                open & !self.occupied() | screened
            }
            Kind::Pawn => ATTACKS.pawn[piece.color as usize][at],
        }
    }

    /// The pieces that attack `color`'s king, a facing king among them.
    pub fn checkers(&self, color: Color) -> Squares {
        let king = self.king(color);
        self.attackers_of_king(color, king, self.occupied(), self.files[king.file() as usize])
    }

    fn attackers_of_king(&self, color: Color, king: Square, occupied: Squares, file_occupancy: u16) -> Squares {
        let attacks = &*ATTACKS;
        let kind = |kind: Kind| self.by_kind[kind as usize];
        let (open, screened) = attacks.lines(king, occupied, file_occupancy);
        self.side(!color)
            & (open & (kind(Kind::Rook) | kind(Kind::King))
                | screened & kind(Kind::Cannon)
                | through(&attacks.horse_origins[king.index()], occupied) & kind(Kind::Horse)
                | attacks.pawn_origins[!color as usize][king.index()] & kind(Kind::Pawn))
    }

    /// The pieces that would attack `color`'s king once it has played `mv`.
    pub fn checkers_after(&self, color: Color, mv: Move) -> Squares {
        let king = if mv.from == self.king(color) { mv.to } else { self.king(color) };
        let on_file = |square: Square| u16::from(square.file() == king.file()) << square.rank();
        let file_occupancy = self.files[king.file() as usize] & !on_file(mv.from) | on_file(mv.to);
        let occupied = self.occupied() & !mv.from.bit() | mv.to.bit();
        self.attackers_of_king(color, king, occupied, file_occupancy) & !mv.to.bit()
    }

    pub fn is_check(&self) -> bool {
        self.checkers(self.turn) != 0
    }

    /// The legal moves that end on `targets`.
    pub fn moves_to(&self, targets: Squares) -> impl Iterator<Item = Move> + '_ {
        let color = self.turn;
        let targets = targets & !self.side(color);
        let sensitive = if self.is_check() { Squares::MAX } else { ATTACKS.shelter[self.king(color).index()] };
        Square::each(self.side(color))
            .flat_map(move |from| {
                let reach = self.piece(from).map_or(0, |piece| self.reach(from, piece));
                Square::each(reach & targets).map(move |to| Move { from, to })
            })
            .filter(move |mv| (mv.from.bit() | mv.to.bit()) & sensitive == 0 || self.checkers_after(color, *mv) == 0)
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.moves_to(Squares::MAX)
    }

    pub fn has_legal_move(&self) -> bool {
        self.legal_moves().next().is_some()
    }
}
