//! Moves as players write them: ICCS, WXF and Chinese.
//!
//! WXF and Chinese say the same things in different characters, so both are folded to one ASCII
//! form and matched against the position.

use arrayvec::ArrayVec;
use unicode_normalization::UnicodeNormalization;

use super::objection::objection;
use super::refusal::{Expected, IllegalMove};
use super::{Color, Kind, Move, PIECES, Position, Square};
use crate::rules::{Excerpt, RuleError, excerpt};

const LONGER_THAN_ANY_MOVE: usize = 8;
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

pub fn read(position: &Position, text: &str) -> Result<Move, RuleError> {
    let folded = folded(text);
    if let Some(mv) = read_iccs(&folded) {
        return Ok(mv);
    }
    let description = Description::parse(&folded).ok_or_else(|| RuleError::unreadable(text, Expected::XiangqiMove))?;
    let pieces: Vec<_> = Square::each(position.squares(position.turn(), description.kind))
        .filter(|from| description.names(position, *from))
        .collect();
    let moves: Vec<_> = pieces.iter().filter_map(|from| description.move_from(*from, position.turn())).collect();
    let legal: Vec<_> = moves.iter().copied().filter(|mv| objection(position, *mv).is_none()).collect();
    only_move(text, &legal).unwrap_or_else(|| {
        let why = match (moves.first().and_then(|mv| objection(position, *mv)), pieces.first()) {
            (Some(why), _) => why,
            (None, Some(from)) => IllegalMove::NoSuchMove { piece: description.kind, point: from.point() },
            (None, None) => IllegalMove::NoSuchPiece { seat: position.turn().seat(), piece: description.kind },
        };
        Err(RuleError::illegal(excerpt(text), why))
    })
}

/// The one move that `text` can mean; `None` if there is none.
pub(super) fn only_move(text: &str, candidates: &[Move]) -> Option<Result<Move, RuleError>> {
    match candidates {
        [] => None,
        [only] => Some(Ok(*only)),
        _ => {
            let candidates = itertools::sorted(candidates.iter().map(Move::to_string)).collect();
            Some(Err(RuleError::AmbiguousMove { text: Excerpt::of(text), candidates }))
        }
    }
}

/// Splits a list at its spaces, but for those inside a move such as `h0 g2`.
pub fn split(text: &str) -> Vec<&str> {
    let (mut moves, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let is_spaced =
            rest.get(..5).is_some_and(|five| five.as_bytes()[2] == b' ' && read_iccs(&folded(five)).is_some());
        let start = if is_spaced { 5 } else { 0 };
        let (word, after) =
            rest.split_at(rest[start..].find(char::is_whitespace).map_or(rest.len(), |end| start + end));
        moves.push(word);
        rest = after.trim_start();
    }
    moves
}

fn folded(text: &str) -> ArrayVec<u8, LONGER_THAN_ANY_MOVE> {
    fn fold_all(symbols: impl Iterator<Item = char>) -> ArrayVec<u8, LONGER_THAN_ANY_MOVE> {
        symbols.filter(|c| !c.is_whitespace()).take(LONGER_THAN_ANY_MOVE).map(fold).collect()
    }
    // Normalising is most of the cost of reading a file, and leaves ASCII and the common ideographs as they are.
    let is_normal = text.chars().all(|c| c.is_ascii() || matches!(c, '\u{4e00}'..='\u{9fff}'));
    if is_normal { fold_all(text.chars()) } else { fold_all(text.nfkc()) }
}

fn fold(c: char) -> u8 {
    match c {
        '帅' | '帥' | '将' | '將' => b'k',
        '仕' | '士' => b'a',
        '相' | '象' => b'e',
        '马' | '馬' | '傌' | '㐷' => b'h',
        '车' | '車' | '俥' | '伡' => b'r',
        '炮' | '砲' | '包' => b'c',
        '兵' | '卒' => b'p',
        '进' | '進' | '前' => b'+',
        '退' | '后' | '後' | '−' | '–' => b'-',
        '平' | '中' | '.' => b'=',
        _ => match NUMERALS.iter().position(|numeral| *numeral == c) {
            Some(index) => b'1' + index as u8,
            None if c.is_ascii() => c.to_ascii_lowercase() as u8,
            None => b'?',
        },
    }
}

fn read_iccs(folded: &[u8]) -> Option<Move> {
    let square = |file: u8, rank: u8| Square::new(file.checked_sub(b'a')? as i8, rank.checked_sub(b'0')? as i8);
    match *folded {
        [a, b, c, d] | [a, b, b'-', c, d] => Some(Move { from: square(a, b)?, to: square(c, d)? }),
        _ => None,
    }
}

/// Which of several like pieces is meant.
#[derive(Debug, Clone, Copy)]
enum Place {
    Front,
    Middle,
    Rear,
    /// Counted from 1 at the front of its own file.
    InFile(usize),
    /// Counted from 1 over every file that holds two or more.
    Overall(usize),
}

struct Description {
    kind: Kind,
    file: Option<i8>,
    place: Option<Place>,
    /// 1 forward, 0 sideways, -1 back.
    direction: i8,
    number: i8,
}

impl Description {
    fn parse(folded: &[u8]) -> Option<Self> {
        let digit = |byte: u8| matches!(byte, b'1'..=b'9').then(|| (byte - b'0') as i8);
        let letter = |byte: u8| Kind::from_letter(byte.into());
        let sign = |byte: u8| b"-=+".iter().position(|sign| *sign == byte);
        let place = |byte: u8| sign(byte).map(|sign| [Place::Rear, Place::Middle, Place::Front][sign]);
        let (head, [direction, number]) = folded.split_last_chunk()?;
        let (kind, file, place) = match *head {
            [kind] => (letter(kind)?, None, None),
            [b'p', ordinal @ b'a'..=b'e'] => (Kind::Pawn, None, Some(Place::Overall(usize::from(ordinal - b'a') + 1))),
            [ordinal @ b'1'..=b'5', b'p'] => (Kind::Pawn, None, Some(Place::Overall(digit(ordinal)? as usize))),
            [ordinal @ b'1'..=b'5', file] => {
                (Kind::Pawn, Some(digit(file)?), Some(Place::InFile(digit(ordinal)? as usize)))
            }
            [kind @ b'a'..=b'z', file @ b'1'..=b'9'] => (letter(kind)?, digit(file), None),
            [which, file @ b'1'..=b'9'] => (Kind::Pawn, digit(file), Some(place(which)?)),
            [kind @ b'a'..=b'z', which] | [which, kind] => (letter(kind)?, None, Some(place(which)?)),
            [which, kind, file] => (letter(kind)?, Some(digit(file)?), Some(place(which)?)),
            _ => return None,
        };
        Some(Self { kind, file, place, direction: sign(*direction)? as i8 - 1, number: digit(*number)? })
    }

    fn names(&self, position: &Position, from: Square) -> bool {
        let stack = Stack::of(position, from, self.kind);
        let in_place = |place: Place| match place {
            Place::Front => stack.place == 1,
            Place::Middle => stack.place * 2 == stack.size + 1,
            Place::Rear => stack.place == stack.size,
            Place::InFile(place) => stack.place == place,
            Place::Overall(place) => stack.overall_place == place,
        };
        self.file.is_none_or(|file| file == file_number(from.file(), position.turn()))
            && self.place.is_none_or(|place| stack.size > 1 && in_place(place))
    }

    fn move_from(&self, from: Square, color: Color) -> Option<Move> {
        let named_file = if color == Color::Red { 9 - self.number } else { self.number - 1 };
        let files = named_file - from.file();
        let (files, distance) = match (self.kind, self.direction, files.abs()) {
            (kind, 0, _) => (kind.moves_in_lines().then_some(files)?, 0),
            (Kind::Advisor, _, 1) | (Kind::Horse, _, 2) => (files, 1),
            (Kind::Elephant, _, 2) | (Kind::Horse, _, 1) => (files, 2),
            (kind, ..) => (0, kind.moves_in_lines().then_some(self.number)?),
        };
        Some(Move { from, to: from.offset(files, distance * self.direction * color.forward())? })
    }
}

/// Each side numbers the files from its own right.
fn file_number(file: i8, color: Color) -> i8 {
    if color == Color::Red { 9 - file } else { file + 1 }
}

/// A piece among its likes on one file.
struct Stack {
    size: usize,
    place: usize,
    /// How many like pieces share a file with another, on any file.
    overall_size: usize,
    overall_place: usize,
}

impl Stack {
    fn of(position: &Position, from: Square, kind: Kind) -> Self {
        let color = position.turn();
        let likes = || Square::each(position.squares(color, kind));
        let on_file = |file: i8| likes().filter(move |other| other.file() == file);
        let stacked = || likes().filter(|square| on_file(square.file()).count() > 1);
        let order = |square: Square| (file_number(square.file(), color), -square.rank_for(color));
        let is_not_behind = |other: &Square| order(*other) <= order(from);
        Self {
            size: on_file(from.file()).count(),
            place: on_file(from.file()).filter(is_not_behind).count(),
            overall_size: stacked().count(),
            overall_place: stacked().filter(is_not_behind).count(),
        }
    }
}

/// The parts of a legal move that both notations write.
struct Parts {
    kind: Kind,
    file: i8,
    /// Present where the file alone would not say which piece moves.
    stack: Option<Stack>,
    /// 0 back, 1 sideways, 2 forward.
    direction: usize,
    number: i8,
}

impl Parts {
    fn of(position: &Position, mv: Move) -> Self {
        let color = position.turn();
        let kind = position.piece(mv.from).map_or(Kind::Pawn, |piece| piece.kind);
        let advance = mv.to.rank_for(color) - mv.from.rank_for(color);
        let stack = Stack::of(position, mv.from, kind);
        Self {
            kind,
            file: file_number(mv.from.file(), color),
            stack: (stack.size > 1 && !matches!(kind, Kind::Advisor | Kind::Elephant)).then_some(stack),
            direction: (advance.signum() + 1) as usize,
            number: if advance != 0 && kind.moves_in_lines() {
                advance.abs()
            } else {
                file_number(mv.to.file(), color)
            },
        }
    }
}

pub fn wxf(position: &Position, mv: Move) -> String {
    let Parts { kind, file, stack, direction, number } = Parts::of(position, mv);
    let letter = char::from(b"KAEHRCP"[kind as usize]);
    let head = match stack {
        None => format!("{letter}{file}"),
        Some(Stack { overall_size: 2, place, .. }) => format!("{letter}{}", ['+', '-'][place - 1]),
        Some(Stack { place, .. }) => format!("{place}{file}"),
    };
    format!("{head}{}{number}", ['-', '=', '+'][direction])
}

pub fn chinese(position: &Position, mv: Move) -> String {
    let Parts { kind, file, stack, direction, number } = Parts::of(position, mv);
    let color = position.turn();
    let name = PIECES[kind as usize].faces[color as usize];
    let numeral =
        |number: i8| if color == Color::Red { NUMERALS[number as usize - 1] } else { char::from(b'0' + number as u8) };
    let head = match stack {
        None => format!("{name}{}", numeral(file)),
        Some(Stack { overall_size: 2, place, .. }) => format!("{}{name}", ['前', '后'][place - 1]),
        Some(Stack { overall_size: 3, place, .. }) => format!("{}{name}", ['前', '中', '后'][place - 1]),
        Some(Stack { overall_place, .. }) => format!("{}{name}", NUMERALS[overall_place - 1]),
    };
    format!("{head}{}{}", ['退', '平', '进'][direction], numeral(number))
}
