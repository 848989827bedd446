//! A bandit's routes on a server, as a client calls them.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use leveret_core::Error;
use ureq::http::{Response, StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, RequestBuilder};

use crate::bandit::engine::Clock;
use crate::bandit::settings::Acknowledgement;
use crate::util::tls::crypto_provider;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_MODEL_BYTES: u64 = 1 << 30;
/// A clock that is within this many milliseconds of the server's is left as it is.
const TOLERATED_SKEW: i64 = 1000;

pub(in crate::bandit) struct Endpoint {
    agent: Agent,
    url: String,
    key: Option<String>,
    own_clock: Clock,
    /// The milliseconds by which the server's clock is ahead.
    skew: Arc<AtomicI64>,
}

/// A call that has failed.
pub(super) struct Failure {
    /// That of the answer, if one came.
    pub status: Option<StatusCode>,
    pub message: String,
}

pub(super) struct Model {
    pub file: Vec<u8>,
    pub etag: String,
}

impl Endpoint {
    /// Without a `clock` it has one that never jumps, since a decision from the future would be refused.
    pub fn new(url: &str, key: Option<&str>, clock: Option<Clock>) -> Self {
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.unversioned_rustls_crypto_provider(crypto_provider()).build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(TIMEOUT));
        let start_time = SystemTime::now();
        let start = Instant::now();
        Self {
            agent: config.build().into(),
            url: url.trim_end_matches('/').into(),
            key: key.map(String::from),
            own_clock: clock.unwrap_or_else(|| Arc::new(move || start_time + start.elapsed())),
            skew: Arc::default(),
        }
    }

    /// A clock that follows the server's.
    pub fn clock(&self) -> Clock {
        let own_clock = Arc::clone(&self.own_clock);
        let skew = Arc::clone(&self.skew);
        Arc::new(move || {
            let time = milliseconds(&own_clock) + skew.load(Relaxed);
            UNIX_EPOCH + Duration::from_millis(time.max(0) as u64)
        })
    }

    pub(super) fn send(&self, batch: &[u8]) -> Result<Acknowledgement, Failure> {
        let request =
            self.agent.post(format!("{}/events", self.url)).content_type("application/octet-stream");
        let sent = milliseconds(&self.own_clock);
        let mut response = self.check(self.with_key(request).send(batch))?;
        let body = response.body_mut().read_to_vec().map_err(|error| self.failure(None, error))?;
        let answer: Acknowledgement =
            serde_json::from_slice(&body).map_err(|error| self.failure(None, error))?;
        // The server read its clock at some moment between the call and the answer.
        let least = answer.time as i64 - milliseconds(&self.own_clock);
        let most = answer.time as i64 - sent;
        if !(least - TOLERATED_SKEW..=most + TOLERATED_SKEW).contains(&self.skew.load(Relaxed)) {
            self.skew.store(least, Relaxed);
        }
        Ok(answer)
    }

    /// The server's model, unless it is the one with this `etag`.
    pub(super) fn fetch_model(&self, etag: &str) -> Result<Option<Model>, Failure> {
        let request = self.agent.get(format!("{}/model", self.url)).header(header::IF_NONE_MATCH, etag);
        let mut response = self.check(self.with_key(request).call())?;
        if response.status() == StatusCode::NOT_MODIFIED {
            return Ok(None);
        }
        let file = response.body_mut().with_config().limit(MAX_MODEL_BYTES).read_to_vec();
        let etag = response.headers().get(header::ETAG).and_then(|etag| etag.to_str().ok());
        Ok(Some(Model {
            file: file.map_err(|error| self.failure(None, error))?,
            etag: etag.unwrap_or_default().into(),
        }))
    }

    fn with_key<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.key {
            Some(key) => request.header(header::AUTHORIZATION, format!("Bearer {key}")),
            None => request,
        }
    }

    fn check(&self, response: Result<Response<Body>, ureq::Error>) -> Result<Response<Body>, Failure> {
        let mut response = response.map_err(|error| self.failure(None, error))?;
        let status = response.status();
        if status.is_success() || status == StatusCode::NOT_MODIFIED {
            return Ok(response);
        }
        let body = response.body_mut().read_to_vec().unwrap_or_default();
        let body: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
        let reason = body["error"]["message"].as_str().unwrap_or("the answer is not Leveret's");
        Err(self.failure(Some(status), format!("{status}: {reason}")))
    }

    fn failure(&self, status: Option<StatusCode>, cause: impl std::fmt::Display) -> Failure {
        Failure { status, message: format!("{}: {cause}", self.url) }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Unavailable(failure.message.into())
    }
}

fn milliseconds(clock: &Clock) -> i64 {
    clock().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as i64)
}
