//! The few characters that a board bears, as pen strokes, so that no font is needed.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Place;
use super::shape::{Run, Step};

/// The side of the box that `glyphs.txt` draws in.
const EM: f32 = 100.0;

static GLYPHS: LazyLock<HashMap<char, Vec<Run>>> = LazyLock::new(|| {
    let lines = include_str!("glyphs.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| read_glyph(line).expect("the glyphs are well formed")).collect()
});

fn read_glyph(line: &str) -> Option<(char, Vec<Run>)> {
    let (character, strokes) = line.split_once(' ')?;
    Some((character.parse().ok()?, strokes.split('|').map(read_stroke).collect::<Option<_>>()?))
}

fn read_stroke(text: &str) -> Option<Run> {
    let (mut steps, mut bend) = (Vec::new(), None);
    for word in text.split_whitespace() {
        let (x, y) = word.trim_start_matches('~').split_once(',')?;
        let to = (x.parse().ok()?, y.parse().ok()?);
        if word.starts_with('~') {
            bend = Some(to);
        } else {
            steps.push(Step { bend: bend.take(), to });
        }
    }
    Some(steps)
}

/// The strokes of `text`, centred on `at` and `size` high.
pub fn strokes(text: &str, at: Place, size: f32) -> Vec<Run> {
    let advance = |character: char| if character.is_ascii() { 0.58 * size } else { size };
    let (mut runs, mut left) = (Vec::new(), at.0 - text.chars().map(advance).sum::<f32>() / 2.0);
    for character in text.chars() {
        let middle = left + advance(character) / 2.0;
        let place = |(x, y): Place| (middle + (x / EM - 0.5) * size, at.1 + (y / EM - 0.5) * size);
        let step = |step: &Step| Step { bend: step.bend.map(place), to: place(step.to) };
        runs.extend(GLYPHS.get(&character).into_iter().flatten().map(|run| run.iter().map(step).collect()));
        left += advance(character);
    }
    runs
}
