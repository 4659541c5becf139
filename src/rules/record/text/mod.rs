//! PGN, and games as people write and paste them: one tokeniser and one grammar, to which each game brings a [`Dialect`].
//!
//! Text goes through four stages. `tokens` names its words; `lines` tells play from prose; `games` finds where each
//! game ends; and `movetext` builds its draft, once `rounds` has checked the prose against the move numbers.

mod brackets;
mod dialect;
mod games;
mod lines;
mod movetext;
mod rounds;
mod tokens;
mod typed;
mod vocabulary;
mod write;

pub use self::dialect::{Dialect, Kind, Pattern, Rounds};
pub use self::movetext::Game;
use self::tokens::{Source, Token};
pub use self::typed::typed_moves;
pub use self::write::write;
use super::{Entries, Record, Warning};
use crate::rules::RuleError;

/// Reads the games in `text`. `replay` settles a game's rules and start, and checks it.
pub fn read(text: &str, dialect: &Dialect, entries: &mut Entries, replay: impl Fn(Game) -> Result<Record, RuleError>) {
    // XML of a kind that no reader knows would give its start position and none of its moves.
    let source = Source::new(if text.starts_with("<?xml") { "" } else { text }, dialect);
    entries.take_from(games::games(&source).flat_map(|tokens| read_game(&tokens, &replay)));
}

/// Whether `text` has a move of this dialect that is not mere prose.
pub fn has_moves(text: &str, dialect: &Dialect) -> bool {
    games::games(&Source::new(text, dialect)).any(|tokens| tokens.iter().any(Token::is_move))
}

/// Where nothing marks the end of a game, only an illegal move shows that there are several.
fn read_game(tokens: &[Token], replay: impl Fn(Game) -> Result<Record, RuleError>) -> Vec<Result<Record, RuleError>> {
    let whole = replay(movetext::game(tokens));
    let apart = |parts: Vec<&[Token]>| {
        let mut records: Vec<_> = parts.iter().map(|part| replay(movetext::game(part)).ok()).collect::<Option<_>>()?;
        records.iter_mut().skip(1).for_each(|record| record.warnings.push(Warning::PartsSplit));
        Some(records.into_iter().map(Ok).collect())
    };
    whole.is_err().then(|| games::parts(tokens).and_then(apart)).flatten().unwrap_or_else(|| vec![whole])
}
