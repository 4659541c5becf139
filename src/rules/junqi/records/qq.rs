//! QQ Games' binary files: `.jql` layouts and `.jgs` replays.

use std::collections::HashMap;

use super::super::board::SLOTS;
use super::super::refusal::InvalidLayout;
use super::super::{FIRST, Layout, PLAYERS, SPEC, Side, Station};
use crate::rules::record::{Content, Draft, Entries, File, Record, Replay};
use crate::rules::{Outcome, Place, Point, Reason, Referee, RuleError, Seat, Setup, Viewer};

const LAYOUT_SIGNATURE: &[u8] = b"QQGame JQL File\0";
const LAYOUT_SIZE: usize = 50;
const REPLAY_SIGNATURE: &[u8] = b"QQGame JQS";
const RECORDS_OFFSET: usize = 412;
const RECORD_SIZE: usize = 10;
const ABSENT: u8 = 255;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, serde::Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
enum Damage {
    #[error("bad_format: the .jgs header breaks off")]
    JgsHeaderCut,
    #[error("bad_format: the file breaks off after {found} of its {count} records")]
    JgsRecordsCut { found: usize, count: usize },
    #[error("bad_format: its points are not stations")]
    NotStations,
    #[error("bad_format: unknown record tag {tag:#04x}")]
    UnknownJgsRecord { tag: u8 },
    #[error("{text}: the recorded battle does not fit the layouts")]
    BattleDisagrees { text: String },
}

impl From<Damage> for RuleError {
    fn from(damage: Damage) -> Self {
        Self::record(damage)
    }
}

pub fn read_layout(file: &File, entries: &mut Entries) {
    let read = || match file.bytes.len() {
        LAYOUT_SIZE => Ok(Content::Layout(layout(&file.bytes[LAYOUT_SIZE - SLOTS..])?.to_string())),
        size => Err(RuleError::layout(InvalidLayout::FileSize { size, expected: LAYOUT_SIZE })),
    };
    entries.take_from(file.bytes.starts_with(LAYOUT_SIGNATURE).then(read));
}

pub fn read_replay(file: &File, entries: &mut Entries) {
    entries.take_from(file.bytes.starts_with(REPLAY_SIGNATURE).then(|| replay(file)));
}

fn layout(slots: &[u8]) -> Result<Layout, RuleError> {
    let symbol =
        |byte: &u8| b".?FMB987654321".get(usize::from(*byte)).copied().filter(|symbol| *symbol != b'?').map(char::from);
    if let Some(slot) = slots.iter().position(|byte| symbol(byte).is_none()) {
        return Err(RuleError::layout(InvalidLayout::UnknownByte { slot, byte: slots[slot] }));
    }
    Layout::parse(&itertools::join(slots.chunks(5).map(|row| row.iter().filter_map(symbol).collect::<String>()), "/"))
}

/// How the file's colours and coordinates lie on our board.
struct Orientation {
    /// A two-player game may use the colours that would otherwise sit west and east.
    is_turned: bool,
}

impl Orientation {
    fn seat(&self, colour: u8) -> Seat {
        let seats = if self.is_turned {
            [Seat::West, Seat::North, Seat::East, Seat::South]
        } else {
            [Seat::South, Seat::West, Seat::North, Seat::East]
        };
        seats[usize::from(colour % 4)]
    }

    fn station(&self, p: u8, q: u8) -> Option<Station> {
        let (x, y) =
            if self.is_turned { (16u8.checked_sub(p)?, q) } else { (16u8.checked_sub(q)?, 16u8.checked_sub(p)?) };
        Station::at(Point::new(x, y.checked_add(1)?))
    }
}

fn replay(file: &File) -> Result<Record, RuleError> {
    let (header, body) = file.bytes.split_at_checked(RECORDS_OFFSET).ok_or(Damage::JgsHeaderCut)?;
    let count = usize::from(u16::from_le_bytes([header[26], header[27]]));
    let records = body.as_chunks::<RECORD_SIZE>().0;
    let records = records.get(..count).ok_or(Damage::JgsRecordsCut { found: records.len(), count })?;
    let block = |colour: u8| &header[32 + 88 * usize::from(colour)..][..88];
    let orientation = Orientation { is_turned: block(0)[0] == ABSENT };
    let mut layouts = Vec::new();
    for seat in Side::ALL.map(Side::seat) {
        if let Some(colour) = (0..4).find(|colour| orientation.seat(*colour) == seat && block(*colour)[0] != ABSENT) {
            layouts.push(layout(&block(colour)[28..][..SLOTS]).map_err(|error| RuleError::record(error.at(seat)))?);
        }
    }
    let first = records.iter().find_map(|record| match *record {
        [0x5f, _, p, q, ..] => Some(orientation.station(p, q)?.slot()?.0.seat()),
        [0xf5, 2, colour, ..] => Some(orientation.seat(colour)),
        _ => None,
    });
    let options =
        [(PLAYERS.id.into(), header[25].into()), (FIRST.id.into(), first.unwrap_or(Seat::South).name().into())];
    let setup = Setup {
        variant: file.hints.variant.map(String::from),
        options: options.into_iter().collect(),
        position: Some(itertools::join(layouts, " ")),
        moves: Vec::new(),
    };
    let mut replay = Replay::new(Referee::new(&SPEC, &setup)?);
    let mut battles = Vec::new();
    let played = records.iter().try_for_each(|record| apply(&mut replay, &orientation, *record, &mut battles));
    check_battles(&replay, &battles).and(played)?;
    let is_drawn = records.iter().any(|record| matches!(record, [0xf5, 5, _, 2, ..]));
    replay.finish(&Draft::default(), &(), is_drawn.then(|| Outcome::draw(Reason::Agreement)))
}

/// A move's ply, and how the file says that its battle went.
type Recorded = (usize, Option<&'static str>);

fn check_battles(replay: &Replay, recorded: &[Recorded]) -> Result<(), RuleError> {
    let details = replay.referee.scene(Viewer::Spectator).details;
    let battles = details["battles"].as_array().into_iter().flatten();
    let fought: HashMap<_, _> =
        battles.filter_map(|battle| Some((battle["ply"].as_u64()? as usize, battle["outcome"].as_str()?))).collect();
    recorded.iter().find(|(ply, outcome)| fought.get(ply).copied() != *outcome).map_or(Ok(()), |(ply, _)| {
        let text = replay.referee.moves()[ply - 1].to_string();
        Err(RuleError::from(Damage::BattleDisagrees { text }).at(Place::Move { number: *ply }))
    })
}

fn apply(
    replay: &mut Replay,
    orientation: &Orientation,
    record: [u8; RECORD_SIZE],
    battles: &mut Vec<Recorded>,
) -> Result<(), RuleError> {
    match record {
        [0x5f, flags, p, q, to_p, to_q, ..] => {
            let stations = orientation.station(p, q).zip(orientation.station(to_p, to_q));
            let (from, to) = stations.ok_or_else(|| replay.blame(Damage::NotStations))?;
            replay.play(&format!("{from}-{to}"), None)?;
            battles
                .push((replay.referee.ply(), [None, Some("win"), Some("loss"), Some("both")][usize::from(flags & 3)]));
            Ok(())
        }
        [0xf5, 2, colour, ..] | [0xf5, 3, colour, 3, ..] => replay.play("pass", Some(orientation.seat(colour))),
        [0xf5, 3, colour, 4 | 6, ..] | [0xf5, 4, colour, ..] => {
            let (seat, referee) = (orientation.seat(colour), &replay.referee);
            let is_in = referee.outcome().is_none()
                && referee.seats().contains(&seat)
                && referee.eliminated().iter().all(|(out, _)| *out != seat);
            if is_in { replay.play(&format!("{seat}:resign"), None) } else { Ok(()) }
        }
        // Other events only confirm what the rules have already done.
        [0xf5, ..] => Ok(()),
        [tag, ..] => Err(replay.blame(Damage::UnknownJgsRecord { tag })),
    }
}
