//! What each client owes for the processor time that it has used. Debts are paid off by waiting.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::Client;

pub struct Ledger {
    /// A client gets one part in this many of a core.
    price: u32,
    /// How much it can save while idle.
    savings: Duration,
    paid_until: Mutex<HashMap<Client, Instant>>,
}

impl Ledger {
    pub fn new(price: u32, savings: Duration) -> Self {
        Self { price, savings, paid_until: Mutex::default() }
    }

    pub fn charge(&self, client: Client, used: Duration) {
        let mut times = self.paid_until.lock();
        let time = times.entry(client).or_insert_with(Instant::now);
        *time = Instant::now().max(*time) + self.price * used;
    }

    pub fn debt(&self, client: Client) -> Option<Duration> {
        self.paid_until.lock().get(&client)?.duration_since(Instant::now()).checked_sub(self.savings)
    }

    pub fn forget_quiet_clients(&self) {
        self.paid_until.lock().retain(|_, time| *time > Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn savings_are_spent_first_and_waiting_pays_a_debt_off() {
        let (client, hour) = (Client::default(), Duration::from_secs(3_600));
        let ledger = Ledger::new(2, 3 * hour);
        ledger.charge(client, hour);
        assert_eq!(ledger.debt(client), None);
        ledger.charge(client, hour);
        assert!(ledger.debt(client).is_some_and(|debt| hour / 2 < debt && debt <= hour));

        let ledger = Ledger::new(1, Duration::from_nanos(1));
        ledger.charge(client, Duration::from_millis(1));
        std::thread::sleep(Duration::from_millis(2));
        assert_eq!(ledger.debt(client), None);
        ledger.forget_quiet_clients();
        assert!(ledger.paid_until.lock().is_empty());
    }
}
