use rand::SeedableRng;

use super::table::Table;
use super::*;
use crate::ai::junqi::belief::deduction::Belief;
use crate::ai::junqi::determinization::reading::Reading;
use crate::ai::junqi::draw_layout;
use crate::ai::junqi::network::belief;
use crate::ai::junqi::network::policy::{self, Choices};
use crate::ai::junqi::network::value::{self, Position};
use crate::ai::junqi::reach::Pieces;
use crate::rules::junqi::{PieceId, Side};

fn middle_game(rng: &mut Generator) -> Table {
    let mut table = Table::deal(&[(); 8].map(|()| draw_layout(rng)), rng);
    for _ in 0..30 {
        let (action, _) = FITTED.moves(&table.state).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
        table.play(action, &FITTED);
    }
    table
}

/// Compares each row's gradient with a finite difference. A few may differ, where the step crosses a ReLU's kink.
fn check_gradients(mut rows: Vec<Row>, output: impl Fn(&[Row]) -> f32, backward: impl Fn(&[Row], &mut [Row])) {
    const STEP: f32 = 1e-3;
    let mut gradients = vec![Row::ZERO; rows.len()];
    backward(&rows, &mut gradients);
    let (mut checked, mut wrong) = (0, 0);
    for (row, gradient) in gradients.iter().enumerate() {
        let lane = row % gradient.0.len();
        let [above, below] = [STEP, -STEP].map(|step| {
            let weight = rows[row].0[lane];
            rows[row].0[lane] += step;
            let output = output(&rows);
            rows[row].0[lane] = weight;
            output
        });
        let (numeric, exact) = ((above - below) / (2.0 * STEP), gradient.0[lane]);
        checked += usize::from(exact != 0.0);
        wrong += usize::from((numeric - exact).abs() > 2e-4 + 0.02 * exact.abs());
    }
    assert!(checked >= 10 && wrong * 20 <= checked, "{wrong} of {checked} are wrong");
}

#[test]
fn the_belief_heads_gradients_are_right() {
    let mut rng = Generator::seed_from_u64(1);
    let table = middle_game(&mut rng);
    let observation = table.observation(Side::default(), Pieces::NONE);
    let (deductions, slopes) = (Belief::public(&observation), [(); 12].map(|()| rng.random_range(-1.0..1.0)));
    let piece: PieceId = Pieces::ALL.max_by_key(|piece| table.conduct.dossier(*piece).clues.len()).unwrap();
    let inputs = Reading::new(&table.conduct, &deductions, &observation.field).inputs(piece);
    check_gradients(
        random_network(&mut rng).belief,
        |rows| belief::evidence(rows, &inputs).iter().zip(slopes).map(|(sum, slope)| sum * slope).sum(),
        |rows, gradients| backward::belief(rows, gradients, &inputs, |kind, _| slopes[kind]),
    );
}

#[test]
fn the_policy_heads_gradients_are_right() {
    let mut rng = Generator::seed_from_u64(2);
    let choices = Choices::of(&middle_game(&mut rng).state);
    let slopes = [(0, 0.7), (1, -0.4), (choices.list.len() - 1, -0.3)];
    let output = |rows: &[Row]| {
        let logits = policy::logits(rows, &choices);
        slopes.iter().map(|(index, slope)| logits[*index] * slope).sum()
    };
    check_gradients(random_network(&mut rng).policy, output, |rows, gradients| {
        backward::policy(rows, gradients, &choices, &slopes)
    });
}

#[test]
fn the_value_heads_gradients_are_right() {
    let mut rng = Generator::seed_from_u64(3);
    let position = Position::of(&middle_game(&mut rng).state);
    check_gradients(
        random_network(&mut rng).value,
        |rows| value::lead(rows, &position),
        |rows, gradients| backward::value(rows, gradients, &position, 1.0),
    );
}
