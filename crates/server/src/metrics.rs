use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

pub(crate) struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    request_seconds: Histogram,
}

impl Metrics {
    pub fn new() -> Metrics {
        Metrics { requests: Family::default(), request_seconds: Histogram::new(exponential_buckets(0.001, 2.0, 14)) }
    }

    pub fn record(&self, route: &str, status: u16, time: Duration) {
        self.requests.get_or_create(&[("route", route.to_owned()), ("status", status.to_string())]).inc();
        self.request_seconds.observe(time.as_secs_f64());
    }

    /// With these gauges, each a name, its help and its value now.
    pub fn text(&self, gauges: &[(&str, &str, usize)]) -> String {
        let mut registry = Registry::with_prefix("quadrille");
        registry.register("requests", "Requests by route and status", self.requests.clone());
        registry.register("request_seconds", "Time to answer a request", self.request_seconds.clone());
        for &(name, help, value) in gauges {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any text");
        text
    }
}
