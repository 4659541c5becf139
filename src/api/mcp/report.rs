//! Games and analyses as short text for a language model. It holds no user's text, which could pass for instructions.

use itertools::Itertools;

use crate::ai::{Analysis, Candidate, Score};
use crate::picture::{self, Picture, Style};
use crate::rules::{RuleError, find_game};
use crate::session::{Status, View};
use crate::study::review::{Review, ReviewedMove};

const RECENT_MOVES: usize = 12;
const LINE_MOVES: usize = 8;

pub fn game(view: View) -> Result<String, RuleError> {
    let config = find_game(view.game)?.configure(Some(view.variant), &view.options)?;
    let (state, you) = (&view.state, view.you.map_or("a spectator", |seat| seat.name()));
    let mut lines = vec![format!("session: {}", view.id), format!("{} ({}); you are {you}", view.game, view.variant)];
    let picture = Picture::new(&config, state.clone(), view.status, Style::default());
    lines.extend([String::new(), picture::text(&picture), format!("position: {}", state.position)]);
    let pieces = config.spec.pieces.iter().filter(|piece| !piece.symbol.is_empty());
    let legend = pieces.map(|piece| format!("{} {}", piece.symbol, piece.id)).join(", ");
    lines.extend((!legend.is_empty()).then(|| format!("pieces: {legend}")));
    if state.ply > 0 {
        let recent = &state.moves[state.ply.saturating_sub(RECENT_MOVES)..];
        lines.push(format!("last {} of {} moves: {}", recent.len(), state.ply, recent.iter().join(" ")));
    }
    let details = state.details.as_object().into_iter().flatten();
    let said = details.filter(|(_, value)| !["null", "false", "{}", "[]"].contains(&&*value.to_string()));
    lines.extend(said.map(|(name, value)| format!("{name}: {}", latest(value))));
    lines.extend(view.offers.iter().map(|offer| format!("{} offers: {}", offer.by, offer.kind)));
    if let Some(clock) = &view.clock {
        let times = clock.remaining_ms.iter().map(|(seat, left)| format!("{seat} {} s", left / 1_000));
        lines.push(format!("time left: {}", times.format(", ")));
    }
    lines.extend(next_step(&view));
    Ok(lines.join("\n"))
}

/// A list, such as Junqi's battles, grows through the game.
fn latest(value: &serde_json::Value) -> String {
    match value.as_array() {
        Some(items) if items.len() > RECENT_MOVES => {
            format!("[…,{}]", items[items.len() - RECENT_MOVES..].iter().join(","))
        }
        _ => value.to_string(),
    }
}

fn next_step(view: &View) -> Option<String> {
    let (you, state) = (view.you?, &view.state);
    Some(match view.status {
        Status::Finished => return None,
        Status::Setup if view.layouts_due.contains(&you) => "Arrange your pieces: take_action with setup.".into(),
        Status::Playing if state.to_move.contains(&you) => {
            format!("Your turn. Legal moves: {}", state.legal_moves.iter().join(" "))
        }
        _ => "It is not your turn: call show_game with wait.".into(),
    })
}

fn value(score: Score) -> String {
    match (score.mate, score.exact) {
        (Some(plies), _) if plies > 0 => format!("wins in {plies} plies"),
        (Some(plies), _) => format!("loses in {} plies", -plies),
        (None, Some(exact)) => format!("a {exact} with perfect play"),
        (None, None) => format!("{:+.2}", score.value),
    }
}

pub fn analysis(analysis: &Analysis) -> String {
    let line = |it: &Candidate| {
        format!("{} ({}): {}", it.first_move, value(it.score), it.pv.iter().take(LINE_MOVES).join(" "))
    };
    format!(
        "Best first. Values are for the side to move, from -1 (lost) to +1 (won).\n{}",
        analysis.candidates.iter().map(line).join("\n")
    )
}

pub fn review(review: &Review) -> String {
    let line = |ReviewedMove { ply, seat, played, best, best_value, value, label, .. }: &ReviewedMove| {
        Some(format!(
            "move {ply} by {seat}: {played}, {} ({best_value:+.2} to {value:+.2}); better was {best}",
            (*label)?
        ))
    };
    let accuracy = review.accuracy.iter().map(|(seat, accuracy)| format!("{seat} {accuracy:.0}%")).join(", ");
    match review.moves.iter().filter_map(line).join("\n") {
        lines if lines.is_empty() => format!("The engine found no inaccuracy in this game.\naccuracy: {accuracy}"),
        lines => format!("Values are for the mover, from -1 (lost) to +1 (won).\n{lines}\naccuracy: {accuracy}"),
    }
}
