//! What the routes share: the store, and the ways to call it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::State;
use leveret_core::{Chosen, Error, Offer, Tape};
use serde::Deserialize;
use tokio::sync::{Semaphore, oneshot};
use tokio::task;

use super::access::{Access, Role};
use super::failure::Failure;
use super::metrics::Metrics;
use super::options::ServerOptions;
use crate::bandit::engine::Engine;
use crate::bandit::store::{Call, Handle, Location, Store, StoreError, StoreOptions, Turn};

/// The memory of all request bodies together, in bytes.
const BODY_BYTES: usize = 512 << 20;
/// The most logs that may be read at a time. Each has a connection to the store.
const LOG_READERS: usize = 4;
/// A draw whose slots times its bytes are more than this would hold up a thread's other requests.
const QUICK_DRAW: usize = 256 << 10;

pub(super) type Shared = State<Arc<App>>;

pub(super) struct App {
    pub store: Store,
    pub location: Location,
    /// A bandit that is never used, and has the flags that models are loaded under.
    pub blank: Arc<Engine>,
    pub access: Access,
    pub metrics: Metrics,
    pub body_bytes: Semaphore,
    pub log_readers: Arc<Semaphore>,
    /// By its bandit's name, each model that has been handed out.
    pub saved_models: Mutex<HashMap<String, SavedModel>>,
}

/// A model's file, which serves every caller until the model changes.
#[derive(Clone)]
pub(super) struct SavedModel {
    pub bandit: Weak<Handle>,
    /// How often the model had been changed, and how often replaced.
    pub writes: u64,
    pub replacements: u64,
    pub time: Instant,
    pub etag: String,
    pub file: Bytes,
    pub gzipped: Option<Bytes>,
}

impl App {
    pub fn open(options: ServerOptions) -> Result<Self, Error> {
        let access = Access::new(&options);
        let blank = options.bandit.engine(None, true)?;
        let location = Location::new(&options.store);
        let store = Store::open(StoreOptions {
            location: location.clone(),
            keep: options.bandit.keep,
            max_bandits: options.max_bandits,
            only: None,
            make_engine: Box::new(move || options.bandit.engine(None, true)),
        })?;
        Ok(Self {
            store,
            location,
            blank,
            access,
            metrics: Metrics::new(),
            body_bytes: Semaphore::new(BODY_BYTES),
            log_readers: Arc::new(Semaphore::new(LOG_READERS)),
            saved_models: Mutex::default(),
        })
    }

    /// Has `work` run in a transaction, and returns its result once that is stored.
    pub async fn call<R: Send + 'static>(
        &self,
        call: Call,
        work: impl FnOnce(&mut Turn) -> Result<R, Failure> + Send + 'static,
    ) -> Result<R, Failure> {
        self.try_call(call, |turn| Ok(work(turn))).await?
    }

    /// [`Self::call`] for work that may meet a failure of the store.
    pub async fn try_call<R: Send + 'static>(
        &self,
        call: Call,
        work: impl FnOnce(&mut Turn) -> Result<R, StoreError> + Send + 'static,
    ) -> Result<R, Failure> {
        let (sender, answer) = oneshot::channel();
        self.store.submit(call, work, move |result| _ = sender.send(result));
        Ok(answer.await.map_err(|_| Failure::unavailable("the store has stopped"))??)
    }

    /// A bandit, as this server knows it.
    pub async fn bandit(&self, call: &Call) -> Result<Arc<Handle>, Failure> {
        match self.store.bandit(&call.bandit) {
            Some(bandit) => Ok(bandit),
            None => self.catch_up(call.clone()).await,
        }
    }

    /// A bandit with all that any server has stored. While the store fails, it is as this server knows it.
    pub async fn current_bandit(&self, name: &str) -> Result<Arc<Handle>, Failure> {
        let caught_up = self.catch_up(Call::to(name)).await;
        caught_up.or_else(|failure| self.store.bandit(name).ok_or(failure))
    }

    /// Draws on this thread, and has the store's thread make the decision.
    pub async fn choose(&self, name: &str, offer: Offer<'_>, role: Role) -> Result<Chosen, Failure> {
        let call =
            Call { bandit: name.into(), creates: role == Role::Full, bytes: offer.request.bytes.len() };
        let bandit = self.bandit(&call).await?;
        let is_quick = offer.count.saturating_mul(call.bytes) <= QUICK_DRAW;
        let draw = || bandit.engine.draw(offer);
        let draw = if is_quick { draw() } else { task::block_in_place(draw) }?;
        self.call(call, |turn| Ok(turn.ledger.decide(draw, turn.now))).await
    }

    async fn catch_up(&self, call: Call) -> Result<Arc<Handle>, Failure> {
        let name = call.bandit.clone();
        self.call(call, |_| Ok(())).await?;
        Ok(self.store.bandit(&name).ok_or(StoreError::NoBandit)?)
    }
}

/// Reads a body of JSON, after any byte order mark.
pub(super) fn parse<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Failure> {
    let json = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err(Failure::invalid("the body must be a JSON object"));
    }
    serde_json::from_slice(json).map_err(Failure::invalid)
}

/// The request of a context and some actions, which are valid JSON.
pub(super) fn request_of<'a>(context: &str, actions: impl Iterator<Item = &'a str>) -> Result<Tape, Failure> {
    // Valid JSON has a line break only where a space would do.
    fn on_one_line(json: &str) -> Cow<'_, str> {
        if json.contains('\n') { json.replace('\n', " ").into() } else { json.into() }
    }
    thread_local!(static BUFFER: RefCell<Tape> = RefCell::default());
    // The request is copied out of the buffer, so that a pending decision holds no spare capacity.
    BUFFER.with_borrow_mut(|tape| {
        tape.record_json_request(&on_one_line(context), actions.map(on_one_line))
            .map_err(Failure::invalid)?;
        Ok(tape.clone())
    })
}
