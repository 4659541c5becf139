//! The evaluation cache: iterative deepening asks about most positions more than once.

const SLOTS: usize = 1 << 14;
const VALUE_BITS: u64 = 0xffff;

/// Each slot is a key's upper bits, and an evaluation. They are allocated when first needed.
#[derive(Clone, Default)]
pub struct EvaluationCache(Vec<u64>);

impl EvaluationCache {
    #[inline]
    pub fn get_or(&mut self, key: u64, evaluate: impl FnOnce() -> i32) -> i32 {
        if self.0.is_empty() {
            self.0 = vec![0; SLOTS];
        }
        let slot = &mut self.0[key as usize % SLOTS];
        if (*slot ^ key) & !VALUE_BITS != 0 {
            *slot = key & !VALUE_BITS | u64::from(evaluate().clamp(i16::MIN.into(), i16::MAX.into()) as u16);
        }
        (*slot as i16).into()
    }
}
