//! The board, the side to move, and what each piece bears on.

use super::attacks::{ATTACKS, Attacks};
use super::{Color, Kind, Move, Piece, Square, Squares};
use crate::rules::zobrist;

#[derive(Debug, Clone)]
pub struct Position {
    pub attacks: &'static Attacks,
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
            attacks: &ATTACKS,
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

    pub fn occupancy(&self, square: Square) -> Occupancy {
        Occupancy { attacks: self.attacks, square, all: self.occupied(), file: self.files[square.file() as usize] }
    }

    /// The squares that `piece` bears on from `from`: where it could capture, were an enemy there.
    #[inline(always)]
    pub fn sway(&self, from: Square, piece: Piece) -> Squares {
        self.occupancy(from).sway(piece)
    }

    /// Where `piece` could go from `from`, counting squares that its own side holds and ignoring its king.
    #[inline(always)]
    pub fn reach(&self, from: Square, piece: Piece) -> Squares {
        if piece.kind != Kind::Cannon {
            return self.sway(from, piece);
        }
        let (open, screened) = self.occupancy(from).lines();
        open & !self.occupied() | screened & self.occupied()
    }

    /// `color`'s rooks, cannons, horses and pawns that bear on a square, with `sliders` moving as rooks.
    #[inline(always)]
    fn strikers(&self, color: Color, around: Occupancy, sliders: Squares) -> Squares {
        let (kind, at) = (|kind: Kind| self.by_kind[kind as usize], around.square.index());
        let (open, screened) = around.lines();
        self.side(color)
            & around.all
            & (open & sliders
                | screened & kind(Kind::Cannon)
                | self.attacks.horse_origins[at].reach_among(kind(Kind::Horse) & self.side(color), around.all)
                | self.attacks.pawn_origins[color as usize][at] & kind(Kind::Pawn))
    }

    /// All of `color`'s pieces that bear on a square, pinned or not.
    #[inline(always)]
    pub fn attackers(&self, color: Color, around: Occupancy) -> Squares {
        let (own, at) = (|kind| self.squares(color, kind) & around.all, around.square.index());
        self.strikers(color, around, own(Kind::Rook))
            | self.attacks.king[at] & own(Kind::King)
            | self.attacks.advisor[at] & own(Kind::Advisor)
            | self.attacks.elephant[at].reach_among(own(Kind::Elephant), around.all)
    }

    #[inline]
    fn attackers_of_king(&self, color: Color, around: Occupancy) -> Squares {
        self.strikers(!color, around, self.by_kind[Kind::Rook as usize] | self.by_kind[Kind::King as usize])
    }

    /// The pieces that attack `color`'s king, a facing king among them.
    pub fn checkers(&self, color: Color) -> Squares {
        self.attackers_of_king(color, self.occupancy(self.king(color)))
    }

    /// The pieces that would attack `color`'s king once it has played `mv`.
    pub fn checkers_after(&self, color: Color, mv: Move) -> Squares {
        let king = if mv.from == self.king(color) { mv.to } else { self.king(color) };
        self.attackers_of_king(color, self.occupancy(king).without(mv.from).with(mv.to)) & !mv.to.bit()
    }

    /// Where a horse, a rook and a cannon would attack `target` from, were nothing else to move.
    #[inline(always)]
    pub fn origins(&self, target: Square) -> [Squares; 3] {
        let (open, screened) = self.occupancy(target).lines();
        [self.attacks.horse_origins[target.index()].reach(self.occupied()), open, screened]
    }

    /// Whether `mv` uncovers an attack on the enemy king, or gives a cannon its screen.
    #[inline]
    pub fn discovers_check(&self, mv: Move) -> bool {
        let shelter = self.attacks.shelter[self.king(!self.turn).index()];
        shelter & (mv.from.bit() | mv.to.bit()) != 0 && self.checkers_after(!self.turn, mv) != 0
    }

    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let sway = self.piece(mv.from).map_or(0, |piece| self.occupancy(mv.to).without(mv.from).sway(piece));
        sway & self.king(!self.turn).bit() != 0 || self.discovers_check(mv)
    }

    pub fn is_check(&self) -> bool {
        self.checkers(self.turn) != 0
    }
}

/// The occupied squares as seen from one square, which a move can be tried on without playing it.
#[derive(Clone, Copy)]
pub struct Occupancy {
    attacks: &'static Attacks,
    square: Square,
    all: Squares,
    file: u16,
}

impl Occupancy {
    fn file_bit(self, other: Square) -> u16 {
        u16::from(other.file() == self.square.file()) << other.rank()
    }

    pub fn without(self, other: Square) -> Self {
        Self { all: self.all & !other.bit(), file: self.file & !self.file_bit(other), ..self }
    }

    fn with(self, other: Square) -> Self {
        Self { all: self.all | other.bit(), file: self.file | self.file_bit(other), ..self }
    }

    /// The squares that `piece` bears on from here.
    #[inline(always)]
    pub fn sway(self, piece: Piece) -> Squares {
        let at = self.square.index();
        match piece.kind {
            Kind::King => self.attacks.king[at],
            Kind::Advisor => self.attacks.advisor[at],
            Kind::Elephant => self.attacks.elephant[at].reach(self.all),
            Kind::Horse => self.attacks.horse[at].reach(self.all),
            Kind::Rook => self.lines().0,
            Kind::Cannon => self.lines().1,
            Kind::Pawn => self.attacks.pawn[piece.color as usize][at],
        }
    }

    #[inline(always)]
    fn lines(self) -> (Squares, Squares) {
        self.attacks.lines(self.square, self.all, self.file)
    }
}
