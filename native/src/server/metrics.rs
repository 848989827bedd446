//! The figures that Prometheus reads.

use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::bandit::store::Store;

type Labels<const N: usize> = [(&'static str, String); N];

pub(super) struct Metrics {
    requests: Family<Labels<2>, Counter>,
    durations: Family<Labels<1>, Histogram>,
}

impl Metrics {
    pub fn new() -> Self {
        let histogram = || Histogram::new(exponential_buckets(0.00025, 2.0, 16));
        Self { requests: Family::default(), durations: Family::new_with_constructor(histogram) }
    }

    /// Counts a request. `route` is a pattern, so that callers cannot add labels.
    pub fn add(&self, route: &str, status: StatusCode, duration: Duration) {
        self.requests.get_or_create(&[("route", route.into()), ("status", status.as_str().into())]).inc();
        self.durations.get_or_create(&[("route", route.into())]).observe(duration.as_secs_f64());
    }

    /// All figures, as OpenMetrics text.
    pub fn text(&self, store: &Store) -> String {
        let pending = Family::<Labels<1>, Gauge>::default();
        let learned = Family::<Labels<1>, Gauge>::default();
        let warnings = Family::<Labels<1>, Gauge>::default();
        let outcomes = Family::<Labels<2>, Counter>::default();
        for (name, bandit) in store.bandits() {
            let label = ("bandit", name);
            let labels = [label.clone()];
            let counts = bandit.engine.with_ledger(|ledger, _| ledger.counts());
            pending.get_or_create(&labels).set(counts.pending as i64);
            learned.get_or_create(&labels).set(bandit.engine.model.totals().events as i64);
            warnings.get_or_create(&labels).set(bandit.warnings().len() as i64);
            let by_outcome = [
                ("rewarded", counts.rewarded),
                ("expired", counts.expired),
                ("evicted", counts.evicted),
                ("repeated", counts.repeated),
                ("late", counts.late),
                ("unknown", counts.unknown),
            ];
            for (outcome, count) in by_outcome {
                outcomes.get_or_create(&[label.clone(), ("outcome", outcome.into())]).inc_by(count);
            }
        }
        let is_up = Gauge::<i64>::default();
        is_up.set(store.failure().is_none().into());

        let mut registry = Registry::with_prefix("leveret");
        registry.register("requests", "Requests that were answered", self.requests.clone());
        registry.register("request_duration_seconds", "The time until an answer", self.durations.clone());
        registry.register("store_up", "Whether the last use of the store succeeded", is_up);
        registry.register("pending_decisions", "Decisions that wait for a reward, on any server", pending);
        registry.register("learned_decisions", "Decisions that the model has learned", learned);
        registry.register("warnings", "Reasons why the bandit may not be learning", warnings);
        registry.register("outcomes", "What this server has made of decisions and rewards", outcomes);
        let mut text = String::new();
        // Writing to a string cannot fail.
        _ = encode(&mut text, &registry);
        text
    }
}
