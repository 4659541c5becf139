//! Tables of where each kind of piece can go.

use std::array::from_fn;
use std::fmt;
use std::sync::LazyLock;

use super::{Color, Move, Square, Squares};

/// A position keeps a reference, since each look at a lazy value stops the compiler from sharing look-ups.
pub static ATTACKS: LazyLock<Attacks> = LazyLock::new(Attacks::new);

const ORTHOGONAL: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const ELEPHANT: [(i8, i8); 4] = [(2, 2), (2, -2), (-2, 2), (-2, -2)];
const HORSE: [(i8, i8); 8] = [(1, 2), (-1, 2), (1, -2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];

type BySquare<T> = [T; Square::COUNT];

/// Squares reached through one point, which must be empty. Unused entries reach nothing.
#[derive(Clone, Copy, Default)]
pub struct Gate {
    pub leg: Squares,
    pub beyond: Squares,
}

pub struct Gates {
    all: Squares,
    gates: [Gate; 4],
}

impl Gates {
    #[inline]
    pub fn reach(&self, occupied: Squares) -> Squares {
        self.gates
            .iter()
            .fold(0, |reached, gate| if occupied & gate.leg == 0 { reached | gate.beyond } else { reached })
    }

    /// Which of `wanted` are reached. Most often none is even near.
    #[inline]
    pub fn reach_among(&self, wanted: Squares, occupied: Squares) -> Squares {
        if self.all & wanted == 0 { 0 } else { self.reach(occupied) & wanted }
    }

    pub fn towards(&self, wanted: Squares) -> impl Iterator<Item = &Gate> {
        let gates = if self.all & wanted == 0 { &[] } else { &self.gates[..] };
        gates.iter().filter(move |gate| gate.beyond & wanted != 0)
    }
}

/// Along one rank or file, as bits of that line.
#[derive(Clone, Copy, Default)]
struct Slide {
    /// Up to and including the first piece each way.
    open: u16,
    /// Beyond the first piece each way, up to and including the second.
    screened: u16,
}

pub struct Attacks {
    pub king: BySquare<Squares>,
    pub advisor: BySquare<Squares>,
    pub elephant: BySquare<Gates>,
    pub horse: BySquare<Gates>,
    /// Where a horse that attacks the square stands.
    pub horse_origins: BySquare<Gates>,
    pub pawn: [BySquare<Squares>; 2],
    pub pawn_origins: [BySquare<Squares>; 2],
    rank: BySquare<Squares>,
    file: BySquare<Squares>,
    /// The rank, the file and the diagonal neighbours: no move elsewhere can shield a king here.
    pub shelter: BySquare<Squares>,
    /// By place in the line, then by the line's occupancy.
    slides: [[Slide; 1024]; 10],
    /// A file's bits as squares of file `a`.
    file_squares: [Squares; 1024],
}

impl fmt::Debug for Attacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attacks").finish_non_exhaustive()
    }
}

impl Attacks {
    fn new() -> Self {
        let home = |square: Square| if square.rank() < 5 { Color::Red } else { Color::Black };
        let in_palace = |offsets: [(i8, i8); 4]| {
            by_square(|from| {
                set(steps(from, &offsets).filter(|to| [from, *to].iter().all(|at| at.is_in_palace(home(from)))))
            })
        };
        let pawn = Color::BOTH.map(|color| {
            by_square(|from| {
                let offsets = [(0, color.forward()), (1, 0), (-1, 0)];
                set(steps(from, &offsets[..if from.is_over_river(color) { 3 } else { 1 }]))
            })
        });
        Self {
            king: in_palace(ORTHOGONAL),
            advisor: in_palace(DIAGONAL),
            elephant: by_square(|from| {
                gates(steps(from, &ELEPHANT).filter(|to| home(*to) == home(from)), |to| Move { from, to })
            }),
            horse: by_square(|from| gates(steps(from, &HORSE), |to| Move { from, to })),
            horse_origins: by_square(|to| gates(steps(to, &HORSE), |from| Move { from, to })),
            pawn_origins: pawn
                .map(|targets| by_square(|to| set(Square::all().filter(|from| targets[from.index()] & to.bit() != 0)))),
            pawn,
            rank: by_square(|square| set(Square::all().filter(|at| at.rank() == square.rank()))),
            file: by_square(|square| set(Square::all().filter(|at| at.file() == square.file()))),
            shelter: by_square(|king| {
                set(Square::all()
                    .filter(|at| at.file() == king.file() || at.rank() == king.rank())
                    .chain(steps(king, &DIAGONAL)))
            }),
            slides: from_fn(|place| from_fn(|occupied| slide(place as i8, occupied as u16))),
            file_squares: from_fn(|bits| {
                set((0..10).filter(|rank| bits >> rank & 1 == 1).filter_map(|rank| Square::new(0, rank)))
            }),
        }
    }

    /// A square's rank and its file.
    #[inline]
    pub fn cross(&self, square: Square) -> Squares {
        self.rank[square.index()] | self.file[square.index()]
    }

    /// The squares between two that share a rank or a file.
    #[inline]
    pub fn between(&self, one: Square, other: Square) -> Squares {
        let line = if self.file[one.index()] & other.bit() != 0 { &self.file } else { &self.rank };
        ((one.bit() - 1) ^ (other.bit() - 1)) & line[one.index()] & !(one.bit() | other.bit())
    }

    /// The squares that a rook on `from` bears on, and those that a cannon there does.
    #[inline(always)]
    pub fn lines(&self, from: Square, occupied: Squares, file_occupancy: u16) -> (Squares, Squares) {
        let rank_start = 9 * from.rank();
        let across = self.slides[from.file() as usize][(occupied >> rank_start) as usize & 0x1ff];
        let along = self.slides[from.rank() as usize][usize::from(file_occupancy) & 0x3ff];
        let squares = |across: u16, along: u16| {
            Squares::from(across & 0x1ff) << rank_start
                | self.file_squares[usize::from(along) & 0x3ff] << (from.file() & 15)
        };
        (squares(across.open, along.open), squares(across.screened, along.screened))
    }
}

fn by_square<T>(entry: impl Fn(Square) -> T) -> BySquare<T> {
    let mut squares = Square::all();
    from_fn(|_| entry(squares.next().unwrap_or_default()))
}

fn steps(from: Square, offsets: &[(i8, i8)]) -> impl Iterator<Item = Square> {
    offsets.iter().filter_map(move |(files, ranks)| from.offset(*files, *ranks))
}

fn set(squares: impl Iterator<Item = Square>) -> Squares {
    squares.fold(0, |set, square| set | square.bit())
}

fn gates(far_ends: impl Iterator<Item = Square>, move_of: impl Fn(Square) -> Move) -> Gates {
    let mut gates = [Gate::default(); 4];
    for end in far_ends {
        let leg = move_of(end).leg().bit();
        if let Some(gate) = gates.iter_mut().find(|gate| gate.leg == leg || gate.leg == 0) {
            *gate = Gate { leg, beyond: gate.beyond | end.bit() };
        }
    }
    Gates { all: gates.iter().fold(0, |all, gate| all | gate.beyond), gates }
}

fn slide(place: i8, occupied: u16) -> Slide {
    let mut slide = Slide::default();
    for way in [1, -1] {
        let mut bits =
            (1..10).map(|distance| place + way * distance).take_while(|at| (0..10).contains(at)).map(|at| 1 << at);
        for stretch in [&mut slide.open, &mut slide.screened] {
            for bit in bits.by_ref() {
                *stretch |= bit;
                if occupied & bit != 0 {
                    break;
                }
            }
        }
    }
    slide
}
