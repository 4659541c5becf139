//! Why a file or one of its games is refused, and what was skipped in one that is not.

use serde::Serialize;

use crate::rules::{Excerpt, RuleError, Seat};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Fault {
    #[error("{cause} (the text was read as {encoding})")]
    InEncoding { encoding: &'static str, cause: RuleError },
    #[error("no {game} game was found in the file; the formats read are {}", .formats.join(", "))]
    NoGameFound { game: &'static str, formats: Vec<&'static str> },
    #[error("this is a record of {text}, not of {game}")]
    AnotherGame { text: Excerpt, game: &'static str },
    #[error("{seat} plays {text}, but it is {mover}'s turn")]
    OutOfTurn { seat: Seat, text: Excerpt, mover: Seat },
    #[error("{text} gives no square board of at most {limit} lines")]
    BadBoardSize { text: Excerpt, limit: usize },
    #[error("its points are not on the board")]
    PointsOffBoard,
    #[error("{text} is not a move like {example}")]
    BadMoveEntry { text: Excerpt, example: &'static str },
    #[error("the field {field} is missing or breaks off")]
    MissingRecordField { field: &'static str },
    #[error("the file breaks off")]
    BreaksOff,
    #[error("the game breaks off with no closing bracket")]
    UnclosedGame,
    #[error("a comment is never closed")]
    UnclosedComment,
    #[error("a variation is never closed")]
    UnclosedVariation,
    #[error("stones are added or removed after play has begun")]
    SetupAfterMoves,
    #[error("broken JSON: {fault}")]
    BrokenRecordJson { fault: String },
    #[error("the tree's first line is not the setup's moves")]
    TreeDisagrees,
    #[error("line {line} of the tree has a parent or a ply that the tree lacks")]
    LineAdrift { line: usize },

    #[error("a file holds at most {limit} games, so this one and the rest were not read")]
    TooManyGamesInFile { limit: usize },
    #[error(
        "a file's tags and positions come to at most {times} times its size, so this one and the rest were not read"
    )]
    FileOutgrown { times: usize },
    #[error("a record holds at most {limit} moves")]
    RecordTooLong { limit: usize },
    #[error("a game has at most {limit} words, not counting its comments and variations")]
    TooManyWords { limit: usize },
    #[error("a game has at most {limit} tags")]
    TooManyTags { limit: usize },
    #[error("variations nest more than {limit} deep")]
    NestedTooDeep { limit: usize },
    #[error("a game's {field} is at most {limit} bytes of JSON, not {length}")]
    JsonFieldTooLong { field: &'static str, length: usize, limit: usize },
    #[error("a written file is at most {limit} bytes long: convert fewer games at once")]
    WrittenTooLong { limit: usize },
    #[error("a session has at most {most} tags, of {bytes} bytes in all")]
    TagsTooLong { most: usize, bytes: usize },

    #[error("unknown charset {text}: give a label such as utf-8, gbk, big5 or shift_jis")]
    UnknownCharset { text: Excerpt },
    #[error("{format} cannot be written in {encoding}")]
    CharsetNotWritten { format: &'static str, encoding: &'static str },
    #[error("{encoding} has no {symbol:?}")]
    NotInCharset { encoding: &'static str, symbol: char },
    #[error("a tag's name is letters, digits and underscores, which {text} is not")]
    BadTagName { text: Excerpt },
    #[error("the file holds a layout, which is no game")]
    LayoutIsNoGame,
    #[error("a session's log must start with its creation")]
    LogWithoutCreation,
}

impl From<Fault> for RuleError {
    fn from(fault: Fault) -> Self {
        Self::record(fault)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Warning {
    #[error("skipped {text}, which is outside the game")]
    TextSkipped { text: Excerpt },
    #[error("{text} was kept as a comment, and not played")]
    TextAsComment { text: Excerpt },
    #[error("skipped {text}, which comes after the last move that counts")]
    MoveSkipped { text: Excerpt },
    #[error("the result {text} was not understood")]
    ResultNotRead { text: Excerpt },
    #[error("the file states results that disagree, and the one after the moves was taken")]
    ResultsDisagree,
    #[error("the file's result was taken, though the board shows another")]
    BoardDisagrees,
    #[error("the rule {text} is not known, and was ignored")]
    RuleNotRead { text: Excerpt },
    #[error("the move numbers do not fit the moves at number {number}, so a move may be missing")]
    OddNumbering { number: u16 },
    #[error("the moves go on at {text} after a break, and were read as one game")]
    PartsJoined { text: Excerpt },
    #[error("these moves cannot follow those before them, and were read as a game of their own")]
    PartsSplit,
    #[error("the players changed colours, so their names and the result were exchanged")]
    ColoursSwapped,
    #[error("a variation was cut short: {fault}")]
    VariationCut { fault: RuleError },
    #[error("skipped the variation {text}, which follows no move of the game")]
    VariationAdrift { text: Excerpt },
    #[error("skipped the comment {text}, which belongs to no move of the game")]
    CommentAdrift { text: Excerpt },
    #[error("skipped the board markup {property}")]
    MarkupSkipped { property: Excerpt },
    #[error("some bytes are no characters in the file's encoding, and were replaced")]
    BytesReplaced,
    #[error("the library marks this game as deleted")]
    DeletedGame,

    #[error("variations were skipped, since a tree holds at most {moves} moves and nests {depth} deep")]
    TreeTooLarge { moves: usize, depth: usize },
    #[error("a note was cut to {bytes} bytes of comment and {marks} marks")]
    NoteTooLong { bytes: usize, marks: usize },
    #[error("the tree was left out, since a file's trees come to at most {times} times its size")]
    TreeLeftOut { times: usize },
    #[error("{count} warnings are not shown")]
    MoreWarnings { count: usize },
}
