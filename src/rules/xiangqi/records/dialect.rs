//! What Xiangqi's moves and positions look like in text.

use crate::rules::Seat;
use crate::rules::record::Score;
use crate::rules::record::text::{Dialect, Kind, Pattern};

const SIDES: [(Seat, &str); 2] = [(Seat::Red, "红|red|white"), (Seat::Black, "黑|black")];

macro_rules! piece {
    () => {
        "[帅将仕士相象马车炮包兵卒]"
    };
}
macro_rules! number {
    () => {
        "[一二三四五六七八九1-9]"
    };
}

const PLAY: &[Pattern] = &[
    (
        Kind::Position,
        r"(?:[0-9a-z]{1,12}/){7,11}[0-9a-z]{1,12}(?:\[\])?(?: +[wrb]\b(?: +- +-(?: +[0-9]+\b){0,2}| +[0-9]+ +[0-9]+\b)?)?",
    ),
    (Kind::Position, r"startpos\b"),
    // 炮二平五, 前车进一, 前兵七进一, 帅进一
    (Kind::Move, concat!("(?:[前中后] ?)?", piece!(), " ?(?:(?:", number!(), "|[前中后]) ?)?[进退平] ?", number!())),
    // 二兵平六, 前七进一
    (Kind::Move, concat!("(?:[一二三四五1-5][兵卒]|[前中后一二三四五]", number!(), ")[进退平]", number!())),
    // C2=5, R+=7, Pa.6, +R=7, and WXF mixed with Chinese
    (Kind::Move, concat!("(?:[kabehnrcp]|", piece!(), ")(?:", number!(), "|[-+=.a-e])[-+=.进退平]", number!())),
    (Kind::Move, r"[-+=.][kabehnrcp][1-9]?[-+=.][1-9]|(?:[-+][1-9][-+=]|[1-5][1-9p][-+=.])[1-9]\b"),
    // h2e2, H2-E2, Che2, exe6
    (Kind::Move, r"[a-i][0-9] - [a-i][0-9]|(?:[a-iknpr][a-i]?(?:10|[0-9])?[-x]?)?[a-i](?:10|[0-9])"),
    // One character wrong or missing.
    (Kind::Slip, concat!(piece!(), number!(), "(?:[进退平][一-龥0]?|[一-龥]?", number!(), ")")),
    (Kind::Slip, concat!("[一-龥]", number!(), "[进退平]", number!())),
];

/// A WXF file's header lines have no colon, and its moves stand between `START{` and `}END`.
const WXF_FILE: &[Pattern] = &[
    (Kind::Header("Format"), r"(?m:^) *format\b"),
    (Kind::Header("Game"), r"(?m:^) *game\b"),
    (Kind::Header("Red"), r"(?m:^) *red "),
    (Kind::Header("Black"), r"(?m:^) *black "),
    (Kind::Header("Result"), r"(?m:^) *result\b"),
    (Kind::Header("Date"), r"(?m:^) *date\b"),
    (Kind::Header("Event"), r"(?m:^) *event\b"),
    (Kind::Header("Site"), r"(?m:^) *(?:site|place)\b"),
    (Kind::Header("Round"), r"(?m:^) *round\b"),
    (Kind::Header("Author"), r"(?m:^) *author\b"),
    (Kind::Gap, r"start *\{"),
    (Kind::Result(Score::Open), r"\} *end\b"),
];

pub static DIALECT: Dialect = Dialect::new(SIDES, &[PLAY], str::to_string);
pub static WXF_DIALECT: Dialect = Dialect::new(SIDES, &[WXF_FILE, PLAY], str::to_string);
