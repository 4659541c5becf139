//! Backpropagation. Each function adds to `gradients` the slope of a head's output, times the loss's slope at that output.

use multiversion::multiversion;

use crate::ai::junqi::network::belief::{self, LEAK, MOST_EVIDENCE, OUTPUTS};
use crate::ai::junqi::network::policy::{self, Choices, GATE_GAIN, Stem};
use crate::ai::junqi::network::row::{LANES, Row};
use crate::ai::junqi::network::value::{self, MIXING_GAIN, OUTPUT_GAIN, POOL_GAIN, Position};

/// The reverse of [`Row::embed`].
#[inline(always)]
fn scatter(gradients: &mut [Row], bag: &[u16], slopes: &Row) {
    for number in bag {
        let row = &mut gradients[usize::from(*number)];
        *row = row.plus(slopes, 1.0);
    }
}

/// The reverse of [`Row::relu`], times `factor`.
#[inline(always)]
fn through(hidden: &Row, slopes: Row, factor: f32) -> Row {
    slopes.zip(hidden, |slope, lane| if lane > 0.0 { factor * slope } else { 0.0 })
}

/// `slope` takes a kind's number and its evidence.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn belief(rows: &[Row], gradients: &mut [Row], inputs: &[u16], slope: impl Fn(usize, f32) -> f32) {
    let (hidden, mut sums) = (belief::hidden(rows, inputs), Row::ZERO);
    for (kind, evidence) in belief::evidence(rows, inputs).into_iter().enumerate() {
        let room = (1.0 - (evidence / MOST_EVIDENCE).powi(2)).max(0.0);
        let (output, slope) = (OUTPUTS + kind, slope(kind, evidence) * room * room.sqrt());
        gradients[output] = gradients[output].plus(&hidden, slope);
        sums = sums.plus(&rows[output], slope);
    }
    scatter(gradients, inputs, &through(&hidden, sums, 1.0 - LEAK).plus(&sums, LEAK));
}

/// `slopes` are for some of the moves, each by its place among the choices.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn policy(rows: &[Row], gradients: &mut [Row], choices: &Choices, slopes: &[(usize, f32)]) {
    let (bags, (gradients, gate_gradients)) = (&choices.bags, gradients.split_at_mut(policy::FEATURES));
    let (position, mut all_sums, mut all_gates) =
        (Stem::EMPTY.with(rows, &bags[choices.position]), Row::ZERO, Row::ZERO);
    for &(index, slope) in slopes {
        let choice = choices.list[index];
        let piece = position.with(rows, &bags[choice.piece]);
        let hidden = piece.sums.embed(rows, &bags[choice.own]).relu();
        let (sums, gates) = (through(&hidden, piece.gate(), slope), Row::ZERO.plus(&hidden, slope * GATE_GAIN));
        scatter(gradients, &bags[choice.own], &sums);
        scatter(gradients, &bags[choice.piece], &sums);
        scatter(gate_gradients, &bags[choice.piece], &gates);
        (all_sums, all_gates) = (all_sums.plus(&sums, 1.0), all_gates.plus(&gates, 1.0));
    }
    scatter(gradients, &bags[choices.position], &all_sums);
    scatter(gate_gradients, &bags[choices.position], &all_gates);
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
pub fn value(rows: &[Row], gradients: &mut [Row], position: &Position, slope: f32) {
    let (bags, parts) = (&position.bags, value::parts(rows, position));
    let outputs = Row::ZERO.plus(&Row::SIGNS, slope * position.fade * OUTPUT_GAIN);
    let mixed = through(&value::mix(rows, position, &parts), outputs, 1.0);
    scatter(gradients, &bags[position.table], &mixed);
    for (index, part) in parts.iter().enumerate() {
        let (army, mut slopes) = (&position.armies[index / 2], Row::ZERO.plus(&outputs, value::sign(index)));
        for lane in 0..LANES {
            let row = value::FEATURES + index * LANES + lane;
            gradients[row] = gradients[row].plus(&mixed, MIXING_GAIN * part.0[lane]);
            slopes.0[lane] += MIXING_GAIN * mixed.dot(&rows[row]);
        }
        if index.is_multiple_of(2) {
            for piece in &army.pieces {
                scatter(gradients, &bags[*piece], &through(&Row::ZERO.embed(rows, &bags[*piece]), slopes, POOL_GAIN));
            }
        } else {
            scatter(gradients, &bags[army.home], &through(part, slopes, 1.0));
        }
    }
}
