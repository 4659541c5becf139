//! A game under an opening rule as plain stones, for SGF, which has no way to write a swap or an offer.

use itertools::Itertools;

use crate::rules::gomoku::opening::OPTION;
use crate::rules::grid::Stone;
use crate::rules::record::Written;
use crate::rules::{Point, Referee};

/// The rule and all that was done under it, if the game began with one.
pub fn account_of_opening(referee: &Referee) -> Option<String> {
    let plies = (0..=referee.ply()).take_while(|ply| referee.rewound(*ply).is_in_opening()).count();
    let moves = referee.moves().iter().take(plies).join(" ");
    (plies > 0).then(|| format!("Opening {}: {moves}", referee.config().word(&OPTION)))
}

/// `turn` is the colour of the line's first stone. A choice hands its variations on to the next stone.
pub fn stones_alone(line: Written, mut turn: Stone) -> Written {
    let (mut moves, mut variations) = (Vec::new(), Vec::new());
    for mut written in line.moves {
        let own = written.variations.drain(..).map(|variation| stones_alone(variation, turn));
        variations.extend(own.filter(|variation| !variation.moves.is_empty()));
        if written.text == "pass" || Point::parse(&written.text).is_some() {
            (written.seat, written.variations, turn) = (turn.seat(), std::mem::take(&mut variations), !turn);
            moves.push(written);
        }
    }
    Written { moves, ..line }
}
