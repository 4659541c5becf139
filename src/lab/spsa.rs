//! SPSA, simultaneous perturbation stochastic approximation, with the schedule that engine authors use.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

/// The exponents by which the steps and the perturbations shrink.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The last perturbation is this share of a parameter's range. Less than a half would often round to nothing.
const LAST_PERTURBATION: f64 = 0.05;
const LEAST_PERTURBATION: f64 = 0.5;

pub struct Parameter {
    pub range: RangeInclusive<i32>,
    pub value: f64,
}

pub struct Schedule {
    pub iterations: u32,
    /// In the last iteration, a game's lead moves a parameter by this share of its perturbation.
    pub last_rate: f64,
}

impl Schedule {
    /// Makes iteration number `step`, from 1. `play` gives the wins less the losses of one set of values against another.
    pub fn iterate<E>(
        &self,
        step: u32,
        parameters: &mut [Parameter],
        rng: &mut impl Rng,
        play: impl FnOnce([Vec<i32>; 2]) -> Result<i32, E>,
    ) -> Result<(), E> {
        let (step, all) = (f64::from(step), f64::from(self.iterations));
        let (mut sides, mut slopes) = ([Vec::new(), Vec::new()], Vec::new());
        for parameter in parameters.iter() {
            let last = (LAST_PERTURBATION * f64::from(parameter.range.end() - parameter.range.start()))
                .max(LEAST_PERTURBATION);
            let perturbation = last * (all / step).powf(GAMMA) * if rng.random() { 1.0 } else { -1.0 };
            let gain = self.last_rate * last * last * (1.1 * all / (0.1 * all + step)).powf(ALPHA);
            // Rounding at random keeps the mean, and one draw for both sides keeps them apart.
            let draw: f64 = rng.random();
            for (side, change) in sides.iter_mut().zip([perturbation, -perturbation]) {
                side.push(parameter.clamp((parameter.value + change + draw).floor()) as i32);
            }
            slopes.push(gain / perturbation);
        }
        let lead = f64::from(play(sides)?);
        for (parameter, slope) in parameters.iter_mut().zip(slopes) {
            parameter.value = parameter.clamp(parameter.value + slope * lead);
        }
        Ok(())
    }
}

impl Parameter {
    fn clamp(&self, value: f64) -> f64 {
        value.clamp((*self.range.start()).into(), (*self.range.end()).into())
    }
}

#[test]
fn noisy_games_lead_to_the_best_values_within_their_ranges() {
    let mut rngs = [1, 2].map(<crate::ai::Generator as rand::SeedableRng>::seed_from_u64);
    let [rng, luck] = &mut rngs;
    let mut parameters =
        [(0..=200, 40.0), (0..=10, 8.0), (50..=100, 70.0)].map(|(range, value)| Parameter { range, value });
    let weakness = |values: &[i32]| {
        let misses =
            [f64::from(values[0] - 120) / 200.0, f64::from(values[1] - 3) / 10.0, f64::from(values[2] - 30) / 100.0];
        misses.iter().map(|miss| miss * miss).sum::<f64>()
    };
    let schedule = Schedule { iterations: 3_000, last_rate: 0.002 };
    for step in 1..=schedule.iterations {
        let play = |[one, other]: [Vec<i32>; 2]| {
            assert!(one[2] >= 50 && other[2] >= 50);
            let chance = (0.5 + weakness(&other) - weakness(&one)).clamp(0.0, 1.0);
            Ok::<_, ()>((0..16).map(|_| if luck.random_bool(chance) { 1 } else { -1 }).sum())
        };
        schedule.iterate(step, &mut parameters, rng, play).unwrap();
    }
    let values = parameters.map(|parameter| parameter.value);
    assert!((values[0] - 120.0).abs() < 12.0 && (values[1] - 3.0).abs() < 0.7 && values[2] < 53.0, "{values:?}");
}
