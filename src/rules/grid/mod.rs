//! The square board of black and white stones that Gomoku and Connect6 share.

pub mod records;
pub mod refusal;

use std::fmt;
use std::ops::Not;

use self::refusal::{Expected, IllegalMove, InvalidPosition};
use super::geometry::{Geometry, Line, PieceShape, SpotKind, Symmetry};
use super::{Board, Excerpt, Piece, PieceSpec, Point, RuleError, Seat};

pub const MAX_SIZE: usize = 20;
/// Cells are numbered in a square with a margin, so that a step off any board meets a wall.
pub const STRIDE: usize = MAX_SIZE + 1;
pub const CELLS: usize = STRIDE * (MAX_SIZE + 2) + 1;
/// Along a row, a column and the two diagonals.
pub const DIRECTIONS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

pub const SEATS: &[Seat] = &[Seat::Black, Seat::White];
pub const PIECES: &[PieceSpec] = &[PieceSpec { id: "stone", symbol: "", faces: &[] }];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stone {
    Black,
    White,
}

impl Stone {
    pub const BOTH: [Stone; 2] = [Self::Black, Self::White];

    pub fn seat(self) -> Seat {
        SEATS[self as usize]
    }

    pub fn letter(self) -> char {
        match self {
            Self::Black => 'b',
            Self::White => 'w',
        }
    }

    pub fn from_letter(text: &str) -> Result<Self, RuleError> {
        match text {
            "b" | "B" => Ok(Self::Black),
            "w" | "W" => Ok(Self::White),
            _ => Err(RuleError::position(InvalidPosition::UnknownSide { text: Excerpt::of(text) })),
        }
    }
}

impl Not for Stone {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u16);

impl Cell {
    /// Both count from 0 at `a1`.
    pub fn new(column: usize, row: usize) -> Self {
        Self(((row + 1) * STRIDE + column + 1) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn column(self) -> usize {
        self.index() % STRIDE - 1
    }

    pub fn row(self) -> usize {
        self.index() / STRIDE - 1
    }

    pub fn point(self) -> Point {
        Point::new(self.column() as u8, self.row() as u8 + 1)
    }

    /// For each of [`DIRECTIONS`]: the number of the line through it, and its place on that line.
    #[inline(always)]
    pub fn lines(self) -> [(usize, usize); 4] {
        let (column, row) = (self.column(), self.row());
        [(row, column), (column, row), (column + MAX_SIZE - row, row), (column + row, row)]
    }

    /// The reverse of [`Cell::lines`].
    #[inline(always)]
    pub fn on_line(direction: usize, line: usize, place: usize) -> Self {
        match direction {
            0 => Self::new(place, line),
            1 => Self::new(line, place),
            2 => Self::new(line + place - MAX_SIZE, place),
            _ => Self::new(line - place, place),
        }
    }

    /// The larger of the distances across and up.
    pub fn distance(self, other: Self) -> usize {
        self.column().abs_diff(other.column()).max(self.row().abs_diff(other.row()))
    }

    /// One step from a point of the board is at worst a wall.
    pub fn step(self, direction: isize) -> Self {
        Self(self.0.wrapping_add_signed(direction as i16))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Content {
    Empty,
    Stone(Stone),
    Wall,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    size: u8,
    stones: u16,
    contents: [Content; CELLS],
}

impl Grid {
    pub fn new(size: usize) -> Self {
        let mut grid = Self { size: size as u8, stones: 0, contents: [Content::Wall; CELLS] };
        for row in 0..size {
            let start = Cell::new(0, row).index();
            grid.contents[start..start + size].fill(Content::Empty);
        }
        grid
    }

    pub fn size(&self) -> usize {
        usize::from(self.size)
    }

    pub fn stone_count(&self) -> usize {
        usize::from(self.stones)
    }

    pub fn is_full(&self) -> bool {
        self.stone_count() == self.size() * self.size()
    }

    pub fn centre(&self) -> Cell {
        Cell::new(self.size() / 2, self.size() / 2)
    }

    /// Column by column, which is the order of their points.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size();
        (0..size).flat_map(move |column| (0..size).map(move |row| Cell::new(column, row)))
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(|cell| self.is_empty(*cell))
    }

    pub fn stones(&self) -> impl Iterator<Item = (Cell, Stone)> + '_ {
        self.cells().filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    pub fn stone(&self, cell: Cell) -> Option<Stone> {
        match self.contents[cell.index()] {
            Content::Stone(stone) => Some(stone),
            Content::Empty | Content::Wall => None,
        }
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.contents[cell.index()] == Content::Empty
    }

    pub fn is_on_board(&self, cell: Cell) -> bool {
        self.contents[cell.index()] != Content::Wall
    }

    pub fn place(&mut self, cell: Cell, stone: Stone) {
        self.contents[cell.index()] = Content::Stone(stone);
        self.stones += 1;
    }

    pub fn remove(&mut self, cell: Cell) {
        self.contents[cell.index()] = Content::Empty;
        self.stones -= 1;
    }

    /// The first cell past the `stone`s that follow `cell` in `direction`, and how many those are.
    pub fn reach(&self, cell: Cell, direction: isize, stone: Stone) -> (Cell, usize) {
        let (mut end, mut count) = (cell.step(direction), 0);
        while self.stone(end) == Some(stone) {
            end = end.step(direction);
            count += 1;
        }
        (end, count)
    }

    /// The length of the run that a `stone` on `cell` is, or would be, part of.
    pub fn run(&self, cell: Cell, direction: isize, stone: Stone) -> usize {
        1 + self.reach(cell, direction, stone).1 + self.reach(cell, -direction, stone).1
    }

    /// The points of the run through `cell` in the first direction that `counts`.
    pub fn line_through(&self, cell: Cell, stone: Stone, counts: impl Fn(isize) -> bool) -> Option<Vec<Point>> {
        let direction = DIRECTIONS.into_iter().find(|direction| counts(*direction))?;
        let first = self.reach(cell, -direction, stone).0.step(direction);
        let cells = std::iter::successors(Some(first), |cell| Some(cell.step(direction)));
        Some(cells.take(self.run(cell, direction, stone)).map(Cell::point).collect())
    }

    pub fn read_cell(&self, text: &str) -> Result<Cell, RuleError> {
        let point = Point::parse(text).ok_or_else(|| RuleError::unreadable(text, Expected::Point))?;
        if point.column >= self.size || !(1..=self.size).contains(&point.row) {
            let corner = Point::new(self.size - 1, self.size);
            return Err(RuleError::illegal(point, IllegalMove::OffBoard { point, corner }));
        }
        Ok(Cell::new(point.column.into(), usize::from(point.row) - 1))
    }

    pub fn check_empty(&self, cell: Cell) -> Result<(), RuleError> {
        match self.stone(cell) {
            Some(stone) => {
                Err(RuleError::illegal(cell, IllegalMove::Occupied { seat: stone.seat(), point: cell.point() }))
            }
            None => Ok(()),
        }
    }

    pub fn board(&self) -> Board {
        let mut pieces = Vec::with_capacity(self.stone_count());
        for column in 0..self.size {
            for row in 0..self.size {
                if let Some(stone) = self.stone(Cell::new(column.into(), row.into())) {
                    pieces.push((Point::new(column, row + 1), Piece { seat: stone.seat(), piece: Some(PIECES[0].id) }));
                }
            }
        }
        pieces.into()
    }

    /// Reads what [`Grid::rows`] writes.
    pub fn from_rows(size: usize, text: &str) -> Result<Self, RuleError> {
        let invalid = |why: InvalidPosition| Err(RuleError::position(why));
        let rows = text.split('/').count();
        if rows != size {
            return invalid(InvalidPosition::RowCount { rows, size });
        }
        let mut grid = Self::new(size);
        for (row, contents) in text.rsplit('/').enumerate() {
            let (mut column, mut gap) = (0, 0);
            for symbol in contents.chars() {
                let stone = match symbol.to_ascii_lowercase() {
                    'x' => Stone::Black,
                    'o' => Stone::White,
                    digit @ '0'..='9' => {
                        gap = (gap * 10 + usize::from(digit as u8 - b'0')).min(1000);
                        continue;
                    }
                    _ => return invalid(InvalidPosition::UnknownStone { row: row + 1, symbol }),
                };
                column += std::mem::take(&mut gap) + 1;
                if column <= size {
                    grid.place(Cell::new(column - 1, row), stone);
                }
            }
            if column + gap != size {
                return invalid(InvalidPosition::RowLength { row: row + 1, points: column + gap, size });
            }
        }
        Ok(grid)
    }

    /// The rows from the top, joined by `/`: `x` is black, `o` white, a number that many empty points.
    pub fn rows(&self) -> String {
        let mut text = String::with_capacity(4 * self.size() + 2 * self.stone_count());
        let write_gap = |text: &mut String, gap: u8| match gap {
            0 => {}
            1..=9 => text.push(char::from(b'0' + gap)),
            _ => text.extend([gap / 10, gap % 10].map(|digit| char::from(b'0' + digit))),
        };
        for row in (0..self.size()).rev() {
            let mut gap = 0;
            for column in 0..self.size() {
                match self.stone(Cell::new(column, row)) {
                    None => gap += 1,
                    Some(stone) => {
                        write_gap(&mut text, std::mem::take(&mut gap));
                        text.push(if stone == Stone::Black { 'x' } else { 'o' });
                    }
                }
            }
            write_gap(&mut text, gap);
            if row > 0 {
                text.push('/');
            }
        }
        text
    }
}

/// Splits points that are run together (`h8i9`) or set apart by spaces, commas or underscores.
pub fn split_points(text: &str) -> impl Iterator<Item = &str> {
    super::text::words(text).flat_map(|word| word.split('_')).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let seam =
                rest.as_bytes().windows(2).position(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
            let point;
            (point, rest) = rest.split_at(seam.map_or(rest.len(), |last| last + 1));
            (!point.is_empty()).then_some(point)
        })
    })
}

pub fn symmetries(size: usize) -> Vec<Symmetry> {
    Symmetry::of_square(size as u8).collect()
}

pub fn geometry(size: usize) -> Geometry {
    let last = size as u8 - 1;
    let inset = if size >= 13 { 3 } else { 2 };
    let is_centre = |line: u8| line * 2 == last;
    let is_inset = |line: u8| size >= 9 && (line == inset || line == last - inset);
    let kind = |Point { column, row }: Point| {
        let (x, y) = (column, row - 1);
        let on_a_side = size >= 19 && ((is_inset(x) && is_centre(y)) || (is_centre(x) && is_inset(y)));
        let is_star = on_a_side || (is_inset(x) && is_inset(y)) || (is_centre(x) && is_centre(y));
        if is_star { SpotKind::Star } else { SpotKind::Plain }
    };
    let points = Grid::new(size).cells().map(|cell| (cell.point(), kind(cell.point())));
    let mut geometry = Geometry::new(PieceShape::Stone, points);
    for line in 0..=last {
        geometry.lines.push(Line::plain(Point::new(0, line + 1), Point::new(last, line + 1)));
        geometry.lines.push(Line::plain(Point::new(line, 1), Point::new(line, last + 1)));
    }
    geometry
}
