//! A connected bandit's thread, which sends its events to the server and fetches new models.

mod endpoint;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use leveret_core::{BanditOptions, Error, Fault, Uplink, Warning};
use ureq::http::StatusCode;

pub(super) use endpoint::Endpoint;

use super::engine::Engine;
use super::settings::Settings;
use crate::util::sync::lock;

/// How long events gather, and the longest pause after failures.
const PAUSE: Duration = Duration::from_millis(100);
const MAX_PAUSE: Duration = Duration::from_secs(3);
/// How often a new model is asked for, with the full key and with a page's.
const REFRESH: Duration = Duration::from_secs(5);
const PAGE_REFRESH: Duration = Duration::from_secs(300);

pub(super) struct Client {
    session: Arc<Session>,
    /// Dropping the sender stops the thread.
    thread: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

struct Session {
    engine: Arc<Engine>,
    endpoint: Endpoint,
    /// Whether the key is the full one.
    may_upload: bool,
    /// That of the last model. Its lock is held for a whole exchange, so that there is one at a time.
    etag: Mutex<String>,
    /// Why the last exchange failed, if it did.
    failure: Mutex<Option<String>>,
}

impl Client {
    /// Asks the server for its settings and its model, of which `load` makes the engine.
    pub fn connect(
        endpoint: Endpoint,
        refresh: Option<Duration>,
        load: impl FnOnce(&[u8]) -> Result<Arc<Engine>, Error>,
    ) -> Result<Self, Error> {
        let settings = match endpoint.send(&[]) {
            Ok(answer) => Some(answer.settings),
            Err(failure) if failure.status == Some(StatusCode::FORBIDDEN) => None,
            Err(failure) => return Err(failure.into()),
        };
        let model = endpoint.fetch_model("")?.ok_or(Fault::Structure("the server has sent no model"))?;
        let engine = load(&model.file)?;
        if let Some(settings) = settings {
            let options = settings.laid_over(engine.options);
            check_agreement(&engine.options, &options)?;
            engine.with_ledger(|ledger, _| {
                ledger.connect(engine.options.seed);
                engine.configure(ledger, &options)
            })?;
        }
        let may_upload = settings.is_some();
        let refresh = refresh.unwrap_or(if may_upload { REFRESH } else { PAGE_REFRESH });
        let session = Arc::new(Session {
            engine,
            endpoint,
            may_upload,
            etag: model.etag.into(),
            failure: Mutex::default(),
        });
        let (stop, stopped) = mpsc::channel();
        let own_session = Arc::clone(&session);
        let thread = thread::Builder::new().name("leveret-client".into());
        let thread = thread.spawn(move || own_session.run(&stopped, refresh))?;
        Ok(Self { session, thread: Some((stop, thread)) })
    }

    pub fn engine(&self) -> Arc<Engine> {
        Arc::clone(&self.session.engine)
    }

    /// Sends all events so far, and takes the server's model.
    pub fn sync(&self) -> Result<(), Error> {
        self.session.exchange(true)
    }

    pub fn warning(&self) -> Option<Warning> {
        lock(&self.session.failure).clone().map(|cause| Warning::ServerFails { cause })
    }
}

impl Drop for Client {
    /// Makes one last try to send what waits.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            _ = thread.join();
        }
        if self.session.has_events() {
            _ = self.session.exchange(false);
        }
    }
}

impl Session {
    fn run(&self, stopped: &mpsc::Receiver<()>, refresh: Duration) {
        let mut pause = PAUSE;
        let mut refreshed = Instant::now();
        while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let wants_model = refreshed.elapsed() >= refresh;
            if !wants_model && !self.has_events() {
                continue;
            }
            let has_failed = self.exchange(wants_model).is_err();
            pause = if has_failed { MAX_PAUSE.min(2 * pause) } else { PAUSE };
            if wants_model {
                refreshed = Instant::now();
            }
        }
    }

    fn has_events(&self) -> bool {
        self.with_uplink(|uplink, _| !uplink.is_empty()).unwrap_or(false)
    }

    fn exchange(&self, wants_model: bool) -> Result<(), Error> {
        let mut etag = lock(&self.etag);
        let mut result = self.upload();
        if wants_model && result.is_ok() {
            result = self.take_model(&mut etag);
        }
        *lock(&self.failure) = result.as_ref().err().map(ToString::to_string);
        result
    }

    /// Sends batches until all that has happened by now is sent.
    fn upload(&self) -> Result<(), Error> {
        let start = self.engine.now();
        while let Some(batch) = self.with_uplink(|uplink, now| uplink.batch(now).to_vec()) {
            let answer = self.endpoint.send(&batch).inspect_err(|failure| {
                if matches!(failure.status, Some(StatusCode::BAD_REQUEST | StatusCode::PAYLOAD_TOO_LARGE)) {
                    self.with_uplink(|uplink, _| uplink.discard());
                }
            })?;
            let has_more = self.with_uplink(|uplink, now| uplink.acknowledge(&answer.unknown, start, now));
            let options = answer.settings.laid_over(self.engine.options);
            self.engine.with_ledger(|ledger, _| self.engine.configure(ledger, &options))?;
            if has_more != Some(true) {
                break;
            }
        }
        Ok(())
    }

    fn take_model(&self, etag: &mut String) -> Result<(), Error> {
        let Some(model) = self.endpoint.fetch_model(etag)? else { return Ok(()) };
        let replacement = self.engine.model.load_replacement(&model.file)?;
        self.engine.with_ledger(|ledger, _| {
            if self.may_upload { ledger.swap(replacement) } else { _ = ledger.rebase(replacement) }
        });
        *etag = model.etag;
        Ok(())
    }

    /// Lends `work` the queue and the time, unless the key is a page's.
    fn with_uplink<R>(&self, work: impl FnOnce(&mut Uplink, u64) -> R) -> Option<R> {
        self.engine.with_ledger(|ledger, now| Some(work(ledger.uplink()?, now)))
    }
}

/// Refuses a setting that was `given`, and that the `server`'s would overrule.
fn check_agreement(given: &BanditOptions, server: &BanditOptions) -> Result<(), Error> {
    let default = BanditOptions::with_seed(0);
    let [given, server, default] =
        [*given, *server, default].map(|options| serde_json::json!(Settings::from(options)));
    let mut settings = given.as_object().into_iter().flatten();
    match settings.find(|(name, value)| **value != default[name] && **value != server[name]) {
        Some((name, _)) => {
            Err(Error::Unavailable(format!("`{name}` is set by the server, to {}", server[name]).into()))
        }
        None => Ok(()),
    }
}
