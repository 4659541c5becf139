//! Whether prose hides a move. The move numbers show where one is missing; without them, only a word's shape can.
//!
//! A word that should have been a move is made one, and the referee then refuses it by name.

use std::ops::Range;

use itertools::Itertools;

use super::lines::is_terse;
use super::tokens::Token;
use super::{Kind, Rounds};
use crate::rules::Excerpt;
use crate::rules::record::{Draft, Warning};

/// The game's tokens, with each move that its prose holds brought out.
pub fn recover<'a>(tokens: &[Token<'a>], draft: &mut Draft) -> Vec<Token<'a>> {
    let rounds = rounds(tokens);
    let found = if rounds.is_empty() { in_list(tokens, draft) } else { in_rounds(tokens, &rounds, draft) };
    let mut found = found.into_iter().peekable();
    let mut recovered = Vec::with_capacity(tokens.len());
    for token in tokens {
        match found.next_if(|mv| matches!(token.kind, Kind::Prose { .. }) && mv.start < token.end) {
            Some(mv) => {
                let prose = token.with(Kind::Prose { is_inline: true });
                recovered.extend([
                    Token { end: mv.start, ..prose },
                    mv.with(Kind::Move),
                    Token { start: mv.end, ..prose },
                ]);
            }
            None => recovered.push(*token),
        }
    }
    recovered
}

/// A move number, and the tokens up to the next.
struct Round {
    number: u16,
    span: Range<usize>,
    moves: usize,
    /// How far it is to the next number; `None` for the last.
    step: Option<i32>,
}

fn rounds(tokens: &[Token]) -> Vec<Round> {
    let numbers = tokens.iter().enumerate().filter_map(|(index, token)| Some((index, Some(token.number()?))));
    let starts = numbers.dedup_by(|one, other| one.1 == other.1).chain([(tokens.len(), None)]);
    let round = |((start, number), (end, next)): ((usize, Option<u16>), (usize, Option<u16>))| {
        let moves = tokens[start..end].iter().filter(|token| matches!(token.kind, Kind::Move | Kind::Choice)).count();
        Some(Round {
            number: number?,
            span: start..end,
            moves,
            step: next.map(|next| i32::from(next) - i32::from(number.unwrap_or(0))),
        })
    };
    starts.tuple_windows().filter_map(round).collect()
}

/// A stretch of prose, word by word.
struct Prose<'a> {
    whole: Token<'a>,
    is_inline: bool,
    parts: Vec<Token<'a>>,
}

impl<'a> Prose<'a> {
    /// Only its start can matter.
    const PARTS: usize = 64;

    fn of(token: &Token<'a>) -> Option<Self> {
        let Kind::Prose { is_inline } = token.kind else { return None };
        let is_said = |part: &Token| {
            !matches!(part.kind, Kind::Mark | Kind::Figure | Kind::Number { .. } | Kind::Comment | Kind::Aside)
        };
        Some(Self { whole: *token, is_inline, parts: token.parts().filter(is_said).take(Self::PARTS).collect() })
    }

    fn first_word(&self) -> Option<Token<'a>> {
        self.parts.iter().find(|part| !part.is_move()).map(|word| word.whole_word().clipped(self.whole.end))
    }

    fn words(&self) -> usize {
        self.parts.iter().filter(|part| !part.is_move()).count()
    }

    fn only_move(&self) -> Option<Token<'a>> {
        self.parts.iter().filter(|part| part.is_move()).exactly_one().ok().copied()
    }

    /// Whether it is a mistyped move, and not a sentence that mentions one.
    fn is_slip(&self) -> bool {
        self.parts.first().is_some_and(|first| first.kind == Kind::Slip) && (self.is_inline || self.words() == 1)
    }

    /// One Latin word or number, which could be anything.
    fn is_stray(&self) -> bool {
        self.words() == 1 && self.whole.plain().is_ascii() && !self.whole.plain().ends_with(':')
    }

    /// Whether moves go on after a word or two.
    fn is_amid_moves(&self) -> bool {
        self.is_inline && self.parts.iter().any(Token::is_move) && is_terse(&self.parts)
    }
}

fn in_rounds<'a>(tokens: &[Token<'a>], rounds: &[Round], draft: &mut Draft) -> Vec<Token<'a>> {
    let prose_of = |round: &Round| tokens[round.span.clone()].iter().filter_map(Prose::of).collect_vec();
    let has_start = draft.setup.position.is_some() || draft.tag("FEN").is_some();
    if rounds[0].number > 1 && !has_start {
        draft.warn(Warning::OddNumbering { number: rounds[0].number });
    }
    let (usual, mut found) = (usual_moves(rounds, prose_of), Vec::new());
    for (index, round) in rounds.iter().enumerate() {
        let expected = usual * round.step.unwrap_or(1).max(0) as usize;
        let missing = expected.saturating_sub(round.moves);
        let prose = if missing > 0 { prose_of(round) } else { Vec::new() };
        let may_be_short = match tokens[0].source.dialect.rounds {
            Rounds::Even => index == 0 && has_start,
            Rounds::EvenAfterFirst => index == 0,
            Rounds::Uneven => true,
        };
        let before = found.len();
        match round.step {
            Some(_) => found.extend(in_short_round(&prose, missing, may_be_short)),
            None => found.extend(in_last_round(&prose, before > 0)),
        }
        let moves = round.moves + found.len() - before;
        if round.step.is_some_and(|step| step != 1 || (moves != expected && !may_be_short)) {
            draft.warn(Warning::OddNumbering { number: round.number });
        }
    }
    found
}

/// The moves that the prose quotes, if they are just those that are missing, or else the word that stands in their place.
fn in_short_round<'a>(prose: &[Prose<'a>], missing: usize, may_be_short: bool) -> Vec<Token<'a>> {
    let offers = prose.iter().filter(|prose| !may_be_short || prose.is_inline || is_terse(&prose.parts));
    let quoted = offers.filter_map(Prose::only_move).collect_vec();
    let slip = prose.iter().find(|prose| prose.is_slip());
    if slip.is_none() && quoted.len() == missing {
        return quoted;
    }
    let suspect = slip.or_else(|| prose.iter().find(|prose| prose.is_stray() || (prose.is_inline && !may_be_short)));
    suspect.and_then(Prose::first_word).into_iter().collect()
}

/// Nothing shows how many moves it has, so a quoted move counts only if it leads its line or the writer has that habit.
fn in_last_round<'a>(prose: &[Prose<'a>], is_habit: bool) -> Option<Token<'a>> {
    let leads = |prose: &Prose| !prose.is_inline && prose.parts.first().is_some_and(Token::is_move);
    let mut offers = prose.iter().filter(|prose| is_terse(&prose.parts) && (is_habit || leads(prose)));
    let is_suspect = |prose: &&Prose| prose.is_slip() || (prose.is_amid_moves() && prose.words() == 1);
    offers.find_map(Prose::only_move).or_else(|| prose.iter().find(is_suspect)?.first_word())
}

/// How many moves a number stands over: most often one or two.
fn usual_moves<'a>(rounds: &[Round], prose_of: impl Fn(&Round) -> Vec<Prose<'a>>) -> usize {
    let is_sure = |round: &&Round| round.step == Some(1) && prose_of(round).is_empty();
    // A first round may be short, so it is no evidence.
    let counts = rounds.iter().skip(1).filter(is_sure).map(|round| round.moves).counts();
    let commonest = counts.into_iter().max_by_key(|(moves, count)| (*count, *moves)).map(|(moves, _)| moves);
    commonest.unwrap_or_else(|| {
        let most = rounds.iter().map(|round| round.moves).max().unwrap_or(0);
        let is_doubtful =
            |prose: Prose| prose.is_slip() || prose.is_amid_moves() || (prose.is_inline && prose.is_stray());
        if rounds.len() == 1 || rounds.iter().flat_map(prose_of).any(is_doubtful) { most.max(2) } else { most }
    })
}

fn in_list<'a>(tokens: &[Token<'a>], draft: &mut Draft) -> Vec<Token<'a>> {
    let Some((first, last)) = tokens.iter().positions(Token::is_move).minmax().into_option() else { return Vec::new() };
    let is_break = |token: &Token| token.kind == Kind::BlankLine;
    if let Some(next) = tokens[first..=last].iter().skip_while(|token| !is_break(token)).find(|token| token.is_move()) {
        draft.warn(Warning::PartsJoined { text: Excerpt::of(next.text()) });
    }
    let suspect = |(index, token): (usize, &Token<'a>)| {
        let (prose, is_between) = (Prose::of(token)?, (first..last).contains(&index));
        let is_apart = index > 0 && is_break(&tokens[index - 1]);
        let is_suspect = (prose.is_slip() && (prose.is_inline || is_between))
            || (prose.is_stray() && is_between && !is_apart)
            || (prose.is_amid_moves() && index > first);
        is_suspect.then(|| prose.first_word())?
    };
    tokens.iter().enumerate().filter_map(suspect).collect()
}
