//! The text of a position in mid-game:
//! `<south> <east> <north> <west> <mover> <quiet> <passes> <revealed>`, as in
//! `Fh1,5k6 5l7,Fq8 - - south 0 0,0,0,0 east`.

use itertools::Itertools;

use super::layout::may_start;
use super::world::FATAL_PASS;
use super::{Field, Kind, PieceId, Side, Station, World};
use crate::rules::{Point, excerpt};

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

pub fn read(text: &str, has_teams: bool) -> Result<World, String> {
    let [south, east, north, west, mover, quiet, passes, revealed] = text.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return Err("a position is one layout for each seat, or eight fields: four lists of pieces, the mover, the quiet moves, the passes and the revealed flags".into());
    };
    let side_named = |name: &str| {
        let side = Side::ALL.into_iter().find(|side| side.seat().name().eq_ignore_ascii_case(name));
        side.ok_or_else(|| format!("{} is not a seat", excerpt(name)))
    };
    let mut world = World { field: Field::new(has_teams, side_named(mover)?), kinds: [Kind::Flag; PieceId::COUNT] };
    world.field.quiet = quiet
        .parse()
        .ok()
        .filter(|quiet| *quiet < 10_000)
        .ok_or_else(|| format!("{} is not a count of quiet moves", excerpt(quiet)))?;
    let counts = passes
        .split(',')
        .map(|count| count.parse().ok().filter(|count| *count <= FATAL_PASS))
        .collect::<Option<Vec<u8>>>();
    world.field.passes = counts
        .and_then(|counts| counts.try_into().ok())
        .ok_or("the passes are four numbers from 0 to 5, joined by commas")?;
    for name in revealed.split(',').filter(|name| *name != NOTHING) {
        world.field.flag_revealed[side_named(name)?.index()] = true;
    }
    for (side, army) in Side::ALL.into_iter().zip([south, east, north, west]) {
        read_army(&mut world, side, army).map_err(|why| format!("{}: {why}", side.seat()))?;
    }
    if !world.field.is_in[world.field.turn.index()] {
        return Err(format!("{} is to move but has no pieces", world.field.turn.seat()));
    }
    Ok(world)
}

fn read_army(world: &mut World, side: Side, text: &str) -> Result<(), String> {
    let mut pieces = text.split(',').filter(|_| text != NOTHING).map(read_piece).collect::<Result<Vec<_>, _>>()?;
    // Numbering by station keeps the order of the text from hinting at ranks.
    pieces.sort_by_key(|(_, station)| *station);
    let mut dead: Vec<_> = Kind::ALL.into_iter().flat_map(|kind| std::iter::repeat_n(kind, kind.count())).collect();
    for (number, &(kind, station)) in pieces.iter().enumerate() {
        let spare = dead
            .iter()
            .position(|spare| *spare == kind)
            .ok_or_else(|| format!("there are more than {} of kind {}", kind.count(), kind.id()))?;
        dead.remove(spare);
        if world.field.occupant(station).is_some() {
            return Err(format!("{station} holds two pieces"));
        }
        if !kind.can_move() && !station.slot().is_some_and(|(home, slot)| home == side && may_start(kind, slot)) {
            return Err(format!("the {} on {station} stands where it cannot have been set up", kind.id()));
        }
        world.field.put(PieceId::new(side, number), station);
    }
    let kinds = pieces.iter().map(|(kind, _)| *kind).chain(dead.iter().copied());
    PieceId::army(side).zip(kinds).for_each(|(piece, kind)| world.kinds[piece.index()] = kind);
    world.field.is_in[side.index()] = !pieces.is_empty();
    if pieces.is_empty() {
        Ok(())
    } else if !world.field.sides().contains(&side) {
        Err("this seat is empty in a game of two players".into())
    } else if dead.contains(&Kind::Flag) {
        Err("a seat that is still in needs its flag".into())
    } else if world.field.flag_revealed[side.index()] && !dead.contains(&Kind::Marshal) {
        Err("the flag cannot be revealed while the marshal lives".into())
    } else if world.field.passes[side.index()] >= FATAL_PASS {
        Err("a seat that has passed five times is out".into())
    } else {
        Ok(())
    }
}

fn read_piece(text: &str) -> Result<(Kind, Station), String> {
    let mut symbols = text.chars();
    let kind = symbols.next().and_then(Kind::from_symbol);
    let station = Point::parse(symbols.as_str()).and_then(Station::at);
    kind.zip(station).ok_or_else(|| {
        format!("{} is not a rank from 987654321BMF followed by a station; every rank must be given", excerpt(text))
    })
}
