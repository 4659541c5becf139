//! Tables of where each kind of piece can go.

use std::array::from_fn;
use std::sync::LazyLock;

use super::{Color, Move, Square, Squares};

pub static ATTACKS: LazyLock<Attacks> = LazyLock::new(Attacks::new);

const ORTHOGONAL: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const ELEPHANT: [(i8, i8); 4] = [(2, 2), (2, -2), (-2, 2), (-2, -2)];
const HORSE: [(i8, i8); 8] = [(1, 2), (-1, 2), (1, -2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];

type BySquare<T> = [T; Square::COUNT];

/// Squares reached through one point, which must be empty. Unused entries reach nothing.
#[derive(Clone, Copy, Default)]
pub struct Gate {
    leg: Squares,
    beyond: Squares,
}

/// Along one rank or file, as bits of that line.
#[derive(Clone, Copy, Default)]
struct Slide {
    /// Up to and including the first piece each way.
    open: u16,
    /// The second piece each way.
    screened: u16,
}

pub struct Attacks {
    pub king: BySquare<Squares>,
    pub advisor: BySquare<Squares>,
    pub elephant: BySquare<[Gate; 4]>,
    pub horse: BySquare<[Gate; 4]>,
    /// Where a horse that attacks the square stands.
    pub horse_origins: BySquare<[Gate; 4]>,
    pub pawn: [BySquare<Squares>; 2],
    pub pawn_origins: [BySquare<Squares>; 2],
    /// The rank, the file and the diagonal neighbours: no move elsewhere can expose a king here.
    pub shelter: BySquare<Squares>,
    /// By place in the line, then by the line's occupancy.
    slides: Vec<[Slide; 1024]>,
    /// A file's bits as squares of file `a`.
    file_squares: Vec<Squares>,
}

impl Attacks {
    fn new() -> Self {
        let home = |square: Square| if square.rank() < 5 { Color::Red } else { Color::Black };
        let in_palace = |offsets: [(i8, i8); 4]| {
            by_square(|from| set(steps(from, &offsets).filter(|to| to.is_in_palace(home(from)))))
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
            shelter: by_square(|king| {
                set(Square::all()
                    .filter(|at| at.file() == king.file() || at.rank() == king.rank())
                    .chain(steps(king, &DIAGONAL)))
            }),
            slides: (0..10).map(|place| from_fn(|occupied| slide(place, occupied as u16))).collect(),
            file_squares: (0..1024)
                .map(|bits| set((0..10).filter(|rank| bits >> rank & 1 == 1).filter_map(|rank| Square::new(0, rank))))
                .collect(),
        }
    }

    /// What a rook on `from` reaches, and what a cannon there could capture.
    pub fn lines(&self, from: Square, occupied: Squares, file_occupancy: u16) -> (Squares, Squares) {
        let rank_start = 9 * from.rank();
        let across = self.slides[from.file() as usize][(occupied >> rank_start) as usize & 0x1ff];
        let along = self.slides[from.rank() as usize][usize::from(file_occupancy) & 0x3ff];
        let squares = |across: u16, along: u16| {
            Squares::from(across & 0x1ff) << rank_start | self.file_squares[usize::from(along)] << from.file()
        };
        (squares(across.open, along.open), squares(across.screened, along.screened))
    }
}

pub fn through(gates: &[Gate; 4], occupied: Squares) -> Squares {
    gates.iter().fold(0, |reached, gate| if occupied & gate.leg == 0 { reached | gate.beyond } else { reached })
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

fn gates(far_ends: impl Iterator<Item = Square>, move_of: impl Fn(Square) -> Move) -> [Gate; 4] {
    let mut gates = [Gate::default(); 4];
    for end in far_ends {
        let leg = move_of(end).leg().bit();
        if let Some(gate) = gates.iter_mut().find(|gate| gate.leg == leg || gate.leg == 0) {
            *gate = Gate { leg, beyond: gate.beyond | end.bit() };
        }
    }
    gates
}

fn slide(place: i8, occupied: u16) -> Slide {
    let mut slide = Slide::default();
    for way in [1, -1] {
        let mut bits =
            (1..10).map(|distance| place + way * distance).take_while(|at| (0..10).contains(at)).map(|at| 1 << at);
        for bit in bits.by_ref() {
            slide.open |= bit;
            if occupied & bit != 0 {
                break;
            }
        }
        slide.screened |= bits.find(|bit| occupied & bit != 0).unwrap_or(0);
    }
    slide
}
