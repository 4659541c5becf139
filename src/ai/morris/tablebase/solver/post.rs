//! Carries results to their slots. Written one by one, nearly each would miss the cache; so each thread sorts its own
//! by district, and they are delivered a district at a time.

use parking_lot::Mutex;

use super::on_threads;
use crate::ai::morris::tablebase::Value;

const DISTRICT: usize = 1 << 19;
/// What all threads together gather before a delivery. A letter takes four bytes.
const LETTERS_A_ROUND: usize = 1 << 25;

/// About what the outboxes grow to.
pub fn memory(slots: usize) -> usize {
    4 * size_of::<u32>() * LETTERS_A_ROUND.min(slots)
}

/// One thread's letters, by district: each a slot in it, and a value in the low byte.
#[derive(Default)]
pub struct Outbox {
    districts: Vec<Vec<u32>>,
    letters: usize,
}

impl Outbox {
    #[inline(always)]
    pub fn send(&mut self, slot: usize, value: Value) {
        self.districts[slot / DISTRICT].push(((slot % DISTRICT) as u32) << 8 | u32::from(value.0));
        self.letters += 1;
    }
}

pub struct Post {
    outboxes: Vec<Outbox>,
}

impl Post {
    pub fn new(threads: usize) -> Self {
        Self { outboxes: (0..threads).map(|_| Outbox::default()).collect() }
    }

    /// Does each of `jobs`, and writes what they send to `values`. A job sees `values` as some earlier ones left them.
    pub fn run<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        values: &mut [u8],
        work: impl Fn(J, &[u8], &mut Outbox) + Sync,
    ) {
        let (jobs, most) = (Mutex::new(jobs), LETTERS_A_ROUND / self.outboxes.len());
        let next = || jobs.lock().next();
        let mut is_unfinished = true;
        while is_unfinished {
            on_threads(self.outboxes.iter_mut(), |outbox| {
                outbox.letters = 0;
                outbox.districts.iter_mut().for_each(Vec::clear);
                outbox.districts.resize(values.len().div_ceil(DISTRICT), Vec::new());
                while outbox.letters < most
                    && let Some(job) = next()
                {
                    work(job, values, outbox);
                }
            });
            is_unfinished = self.outboxes.iter().any(|outbox| outbox.letters >= most);
            self.deliver(values);
        }
    }

    fn deliver(&self, values: &mut [u8]) {
        let districts = Mutex::new(values.chunks_mut(DISTRICT).enumerate());
        let next = || districts.lock().next();
        on_threads(self.outboxes.iter(), |_| {
            while let Some((district, values)) = next() {
                for letter in self.outboxes.iter().flat_map(|outbox| &outbox.districts[district]) {
                    values[(letter >> 8) as usize] = *letter as u8;
                }
            }
        });
    }
}
