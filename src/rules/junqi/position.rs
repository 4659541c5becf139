//! The text of a position in mid-game:
//! `<south> <east> <north> <west> <mover> <quiet> <passes> <revealed>`, as in
//! `Fh1,5k6 5l7,Fq8 - - south 0 0,0,0,0 east`.

use itertools::Itertools;

use super::layout::may_start;
use super::refusal::InvalidPosition;
use super::world::FATAL_PASS;
use super::{Field, Kind, PieceId, Side, Station, World};
use crate::rules::{Excerpt, Point, RuleError};

const NOTHING: &str = "-";

fn list(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    Some(itertools::join(items, ",")).filter(|text| !text.is_empty()).unwrap_or_else(|| NOTHING.into())
}

pub fn write(field: &Field, symbol: impl Fn(PieceId) -> char) -> String {
    let army = |side: Side| {
        let pieces = field.pieces(side).sorted_by_key(|(_, station)| station.point());
        list(pieces.map(|(piece, station)| format!("{}{station}", symbol(piece))))
    };
    let revealed = list(Side::ALL.into_iter().filter(|side| field.flag_revealed[side.index()]).map(Side::seat));
    format!(
        "{} {} {} {} {revealed}",
        Side::ALL.map(army).join(" "),
        field.turn.seat(),
        field.quiet,
        list(field.passes.iter())
    )
}

pub fn read(text: &str, has_teams: bool) -> Result<World, RuleError> {
    let [south, east, north, west, mover, quiet, passes, revealed] = text.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err(RuleError::position(InvalidPosition::FieldCount));
    };
    let field = read_empty_field(has_teams, [mover, quiet, passes, revealed]).map_err(RuleError::position)?;
    let mut world = World { field, kinds: [Kind::Flag; PieceId::COUNT] };
    for (side, army) in Side::ALL.into_iter().zip([south, east, north, west]) {
        read_army(&mut world, side, army).map_err(|why| RuleError::position(why).at(side.seat()))?;
    }
    if !world.field.is_in[world.field.turn.index()] {
        return Err(RuleError::position(InvalidPosition::MoverIsOut { seat: world.field.turn.seat() }));
    }
    Ok(world)
}

fn read_empty_field(has_teams: bool, [mover, quiet, passes, revealed]: [&str; 4]) -> Result<Field, InvalidPosition> {
    let side_named = |name: &str| {
        let side = Side::ALL.into_iter().find(|side| side.seat().name().eq_ignore_ascii_case(name));
        side.ok_or_else(|| InvalidPosition::UnknownSeat { text: Excerpt::of(name) })
    };
    let mut field = Field::new(has_teams, side_named(mover)?);
    field.quiet = quiet
        .parse()
        .ok()
        .filter(|quiet| *quiet < 10_000)
        .ok_or_else(|| InvalidPosition::BadCounter { text: Excerpt::of(quiet) })?;
    let counts = passes
        .split(',')
        .map(|count| count.parse::<u8>().ok().filter(|count| *count <= FATAL_PASS))
        .collect::<Option<Vec<u8>>>();
    field.passes = counts.and_then(|counts| counts.try_into().ok()).ok_or(InvalidPosition::BadPasses)?;
    for name in revealed.split(',').filter(|name| *name != NOTHING) {
        field.flag_revealed[side_named(name)?.index()] = true;
    }
    Ok(field)
}

fn read_army(world: &mut World, side: Side, text: &str) -> Result<(), InvalidPosition> {
    let mut pieces = text.split(',').filter(|_| text != NOTHING).map(read_piece).collect::<Result<Vec<_>, _>>()?;
    // Numbering by station keeps the order of the text from hinting at ranks.
    pieces.sort_by_key(|(_, station)| *station);
    let mut dead: Vec<_> = Kind::ALL.into_iter().flat_map(|kind| std::iter::repeat_n(kind, kind.count())).collect();
    for (number, &(kind, station)) in pieces.iter().enumerate() {
        let spare = dead
            .iter()
            .position(|spare| *spare == kind)
            .ok_or_else(|| InvalidPosition::TooManyPieces { piece: kind, most: kind.count() })?;
        dead.remove(spare);
        if world.field.occupant(station).is_some() {
            return Err(InvalidPosition::SharedStation { point: station.point() });
        }
        if !kind.can_move() && !station.slot().is_some_and(|(home, slot)| home == side && may_start(kind, slot)) {
            return Err(InvalidPosition::UnreachablePoint { piece: kind, point: station.point() });
        }
        world.field.put(PieceId::new(side, number), station);
    }
    let kinds = pieces.iter().map(|(kind, _)| *kind).chain(dead.iter().copied());
    PieceId::army(side).zip(kinds).for_each(|(piece, kind)| world.kinds[piece.index()] = kind);
    world.field.is_in[side.index()] = !pieces.is_empty();
    if pieces.is_empty() {
        Ok(())
    } else if !world.field.sides().contains(&side) {
        Err(InvalidPosition::SeatNotInPlay)
    } else if dead.contains(&Kind::Flag) {
        Err(InvalidPosition::NoFlag)
    } else if world.field.flag_revealed[side.index()] && !dead.contains(&Kind::Marshal) {
        Err(InvalidPosition::FlagRevealedEarly)
    } else if world.field.passes[side.index()] >= FATAL_PASS {
        Err(InvalidPosition::TooManyPasses)
    } else {
        Ok(())
    }
}

fn read_piece(text: &str) -> Result<(Kind, Station), InvalidPosition> {
    let mut symbols = text.chars();
    let kind = symbols.next().and_then(Kind::from_symbol);
    let station = Point::parse(symbols.as_str()).and_then(Station::at);
    kind.zip(station).ok_or_else(|| InvalidPosition::BadPiece { text: Excerpt::of(text) })
}
