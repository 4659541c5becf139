//! The evaluation cache: iterative deepening asks about most positions more than once.

const SLOTS: usize = 1 << 14;
const VALUE_BITS: u64 = 0xffff;

/// Each slot is a key's upper bits, and an evaluation. They are allocated when first needed.
#[derive(Clone, Default)]
pub struct EvaluationCache(Vec<u64>);

impl EvaluationCache {
    #[inline]
    pub fn get(&self, key: u64) -> Option<i32> {
        self.0
            .get(key as usize % SLOTS)
            .filter(|slot| (*slot ^ key) & !VALUE_BITS == 0)
            .map(|slot| (*slot as i16).into())
    }

    /// Returns the evaluation as it is kept.
    #[inline]
    pub fn put(&mut self, key: u64, evaluation: i32) -> i32 {
        if self.0.is_empty() {
            self.0 = vec![0; SLOTS];
        }
        let evaluation = evaluation.clamp(i16::MIN.into(), i16::MAX.into());
        self.0[key as usize % SLOTS] = key & !VALUE_BITS | u64::from(evaluation as u16);
        evaluation
    }
}
