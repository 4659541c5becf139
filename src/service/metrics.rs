//! What an operator can watch.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::Service;
use crate::community::Key;

type Labels<const N: usize> = [(&'static str, String); N];

/// A counter for each app and key.
pub struct KeyCounter(Family<Labels<2>, Counter>);

impl KeyCounter {
    pub fn of(&self, key: &Key) -> Counter {
        self.0.get_or_create(&[("app", key.app.to_string()), ("key", key.name.to_string())]).clone()
    }
}

pub struct Metrics {
    registry: Registry,
    /// By method, route and status.
    pub requests: Family<Labels<3>, Counter>,
    pub request_seconds: Histogram,
    pub sockets: Gauge,
    pub(super) live_sessions: Gauge,
    pub(super) sessions_created: Counter,
    pub(super) events: Counter,
    pub(super) queue_depth: Gauge,
    pub(super) searches: Gauge,
    pub(super) queue_wait_seconds: Histogram,
    pub(super) search_seconds: Histogram,
    pub(super) failed_searches: Counter,
    pub(super) commit_seconds: Histogram,
    pub(super) failed_commits: Counter,
    pub(super) rewritten_logs: Counter,
    pub key_requests: KeyCounter,
    pub(super) key_sessions: KeyCounter,
    pub(super) key_ai_milliseconds: KeyCounter,
    pub(super) webhooks_delivered: Counter,
    pub(super) webhooks_failed: Counter,
}

impl Default for Metrics {
    fn default() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let seconds = || Histogram::new(exponential_buckets(0.000_25, 2.0, 17));
        let mut registry = Registry::with_prefix("qiyuan");
        let into = &mut registry;
        add(into, "damaged_reads", "Times that stored data could not be read", crate::store::DAMAGE_FOUND.clone());
        Self {
            requests: add(into, "http_requests", "Requests answered", Family::default()),
            request_seconds: add(
                into,
                "http_request_seconds",
                "Time to answer a request, long polls included",
                seconds(),
            ),
            sockets: add(into, "sockets", "Open WebSockets", Gauge::default()),
            live_sessions: add(into, "live_sessions", "Sessions held in memory", Gauge::default()),
            sessions_created: add(into, "sessions_created", "Sessions created", Counter::default()),
            events: add(into, "events", "Events committed", Counter::default()),
            queue_depth: add(into, "ai_queue_depth", "Searches waiting for a worker", Gauge::default()),
            searches: add(into, "ai_searches", "Searches waiting or running", Gauge::default()),
            queue_wait_seconds: add(into, "ai_queue_wait_seconds", "Time that a search waited for a worker", seconds()),
            search_seconds: add(into, "ai_search_seconds", "Time that a search ran", seconds()),
            failed_searches: add(into, "ai_failed_searches", "Searches that panicked", Counter::default()),
            commit_seconds: add(into, "commit_seconds", "Time to make events durable", seconds()),
            failed_commits: add(into, "failed_commits", "Writes that the store refused", Counter::default()),
            rewritten_logs: add(into, "rewritten_logs", "Sessions found to have lost events", Counter::default()),
            key_requests: KeyCounter(add(into, "key_requests", "Requests made with a key", Family::default())),
            key_sessions: KeyCounter(add(into, "key_sessions", "Sessions charged to a key", Family::default())),
            key_ai_milliseconds: KeyCounter(add(into, "key_ai_milliseconds", "AI time charged", Family::default())),
            webhooks_delivered: add(into, "webhooks_delivered", "Webhooks that were taken", Counter::default()),
            webhooks_failed: add(into, "webhooks_failed", "Attempts at webhooks that failed", Counter::default()),
            registry,
        }
    }
}

impl Service {
    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// In the OpenMetrics text format.
    pub fn report_metrics(&self) -> String {
        let metrics = &self.metrics;
        metrics.live_sessions.set(self.live.len() as i64);
        metrics.queue_depth.set((self.pool.queued() + self.quota.held_back()) as i64);
        metrics.searches.set(self.quota.in_use() as i64);
        let mut text = String::new();
        _ = prometheus_client::encoding::text::encode(&mut text, &metrics.registry);
        text
    }
}
