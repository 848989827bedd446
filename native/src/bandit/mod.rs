//! The engine's bandit, with locks, a clock, entropy and log writers.

mod builder;
#[cfg(feature = "connect")]
mod client;
pub(crate) mod engine;
mod log;
mod observer;
mod offer;
mod pool;
mod recorded;
#[cfg(any(feature = "connect", feature = "store"))]
pub(crate) mod settings;
mod shared;
#[cfg(feature = "store")]
#[cfg_attr(
    not(feature = "server"),
    allow(dead_code, unused_imports, reason = "some calls are the server's alone")
)]
pub(crate) mod store;
mod worker;

use std::path::Path;
use std::sync::Arc;

use leveret_core::{
    BanditReport, Chosen, Contribution, Counts, Error, Fault, Receipt, ResolvedId, RewardEstimate, Tape,
    Totals, Warning,
};
use serde::Serialize;

pub use builder::BanditBuilder;
use engine::{Engine, Ledger};
pub use offer::{Catalogue, Decision, Offer, Slot};
use pool::Pool;

use crate::io::Output;

/// Chooses actions, waits for their rewards, and learns from them. Every call takes `&self`, so threads can
/// share one, and `choose` waits neither for their learning nor for a log or a checkpoint. It waits only for a store.
///
/// ```
/// use leveret::{Bandit, Receipt};
/// use serde_json::json;
///
/// let bandit = Bandit::new()?;
/// let actions = [json!({ "id": "a", "topic": "sport" }), json!({ "id": "b", "topic": "music" })];
/// let decision = bandit.choose(&json!({ "user": { "plan": "pro", "visits": 12 } }), &actions)?;
/// println!("show {}", decision.action["id"]);
///
/// assert_eq!(bandit.reward(&decision.id, 1.0)?, Receipt::Learned); // now, or much later
/// assert_eq!(bandit.reward(&decision.id, 1.0)?, Receipt::Repeated);
/// let copy = Bandit::load(&bandit.save())?;
/// # assert_eq!(copy.totals().events, 1);
/// # Ok::<(), leveret::Error>(())
/// ```
pub struct Bandit {
    engine: Arc<Engine>,
    /// The buffers that requests are recorded in.
    tapes: Pool<Tape>,
    #[cfg(feature = "store")]
    stored: Option<store::StoredBandit>,
    #[cfg(feature = "connect")]
    client: Option<client::Client>,
}

impl Bandit {
    /// A bandit with the recommended policy, `--auto`, that knows nothing yet.
    pub fn new() -> Result<Self, Error> {
        Self::builder().build()
    }

    /// Loads what [`Self::save`] or [`Self::checkpoint`] wrote, or any model that explores among actions.
    pub fn load(model: &[u8]) -> Result<Self, Error> {
        Self::builder().load(model)
    }

    /// [`Self::load`] from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::builder().open(path)
    }

    /// A bandit of `leveret serve`, by a URL such as `http://localhost:8383/v1/bandits/home`. It chooses here, sends its
    /// decisions and rewards in batches, and takes each new model. While the server is away, it goes on choosing. With a
    /// page's key it sends nothing, and learns for itself on top of each model.
    #[cfg(feature = "connect")]
    pub fn connect(url: &str, key: Option<&str>) -> Result<Self, Error> {
        Self::builder().connect(url, key)
    }

    /// For other flags, another waiting window, or a log.
    pub fn builder() -> BanditBuilder {
        BanditBuilder::default()
    }

    /// Draws one of `actions` for `context`, and starts to wait for its reward. Each is a
    /// [typed value](crate::Learner#typed-values); the context may also be `()`, and an action a bare string or number.
    pub fn choose<'a, C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &'a [A],
    ) -> Result<Decision<'a, A>, Error> {
        self.offer(context, actions).choose()
    }

    /// [`Self::choose`], with an id of your own, a subject or several slots, or deferred.
    pub fn offer<'a, C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &'a [A],
    ) -> Offer<'a, '_, A> {
        Offer::new(self, actions, self.record(|tape| tape.record_request(context, actions)))
    }

    /// [`Self::offer`] of the actions of a catalogue.
    pub fn offer_catalogue<'a, C: Serialize + ?Sized, A>(
        &self,
        context: &C,
        catalogue: &'a Catalogue<A>,
    ) -> Offer<'a, '_, A> {
        let request = self.record(|tape| {
            tape.record_context(context)?;
            tape.bytes.extend_from_slice(&catalogue.recorded.bytes);
            Ok(())
        });
        Offer::new(self, catalogue.actions(), request)
    }

    /// Takes a decision's reward, where more is better, or that of its first slot. It must come within the window, and is
    /// not learned before the decisions that were made earlier.
    pub fn reward(&self, id: &str, reward: f32) -> Result<Receipt, Error> {
        self.reward_slot(id, 0, reward)
    }

    /// [`Self::reward`] for one slot, counted from 0.
    pub fn reward_slot(&self, id: &str, slot: usize, reward: f32) -> Result<Receipt, Error> {
        let slot = slot.try_into().unwrap_or(u32::MAX);
        self.change_decision(id, move |ledger, id, now| ledger.reward_decision(id, slot, reward, now))?
    }

    /// Says that a deferred decision was shown, so that it is logged and learned. The receipt is `Repeated` if that is known.
    /// It fails only if a store does.
    pub fn activate(&self, id: &str) -> Result<Receipt, Error> {
        self.change_decision(id, Ledger::activate_decision)
    }

    /// Each action's expected reward in the first slot, with a 95% interval under the default policy. It decides nothing.
    pub fn estimate<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
    ) -> Result<Vec<RewardEstimate>, Error> {
        self.estimate_recorded(&self.record(|tape| tape.record_request(context, actions))?)
    }

    /// What is behind the score of the action at `index`, with what moves it most first. It decides nothing. The effects
    /// add up to the score, which is minus the expected reward.
    pub fn explain<C: Serialize + ?Sized, A: Serialize>(
        &self,
        context: &C,
        actions: &[A],
        index: usize,
    ) -> Result<Vec<Contribution>, Error> {
        self.explain_recorded(&self.record(|tape| tape.record_request(context, actions))?, index)
    }

    /// Learns the silences that are due, ends the windows that have run out, and writes and flushes the logs. `choose` and
    /// `reward` do a little of that each, so only a bandit that lies idle needs this. It fails if a log does.
    pub fn expire(&self) -> Result<(), Error> {
        self.change(Ledger::expire)?;
        self.engine.logs.flush()
    }

    /// Ends every decision's window now, and learns them all. Call it before stopping for good, or the log lacks the
    /// last decisions that got no reward, and the model the rewards that wait behind them. It fails if a log does.
    pub fn finish(&self) -> Result<(), Error> {
        self.change(|ledger, _| ledger.finish())?;
        self.engine.logs.flush()
    }

    /// With a store, catches up with what other processes have stored. When connected, sends all that has happened here,
    /// and takes the server's model. Both also happen by themselves. It fails if the store or the server does.
    pub fn sync(&self) -> Result<(), Error> {
        #[cfg(feature = "connect")]
        if let Some(client) = &self.client {
            return client.sync();
        }
        self.change(|_, _| {})
    }

    /// The model as `.lvr`, without the pending decisions or any single visitor's values.
    pub fn save(&self) -> Vec<u8> {
        self.engine.save()
    }

    /// [`Self::save`] to a file, which is replaced whole or not at all.
    pub fn save_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut output = Output::create(path.as_ref())?;
        output.write(&self.save())?;
        output.commit()
    }

    /// The model with the report's figures and the decisions that are still needed, which hold users' contexts.
    pub fn checkpoint(&self) -> Result<Vec<u8>, Error> {
        self.engine.with_checkpoint(Ledger::checkpoint_with)
    }

    /// [`Self::checkpoint`] to a file, which is replaced whole or not at all. It takes little memory.
    pub fn checkpoint_to(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut output = Output::create(path.as_ref())?;
        self.engine.with_checkpoint(|ledger, own_ids| {
            output.write_from(|sink| ledger.write_checkpoint(own_ids, sink))
        })??;
        output.commit()
    }

    /// Puts another model in place, while other threads go on choosing. The pending decisions stay, and their
    /// rewards teach the new model. After an error, the old one is still there.
    pub fn swap(&self, model: &[u8]) -> Result<(), Error> {
        let replacement = self.engine.model.load_replacement(model)?;
        self.change(|ledger, _| ledger.swap(replacement))
    }

    /// [`Self::swap`] for a newer model that is first taught this bandit's latest decisions, of which it keeps up to 4,096.
    /// The model that the bandit already stands on changes nothing.
    pub fn rebase(&self, model: &[u8]) -> Result<(), Error> {
        let replacement = self.engine.model.load_replacement(model)?;
        self.change(|ledger, _| _ = ledger.rebase(replacement))
    }

    /// What has become of decisions and rewards since the bandit was made or loaded.
    pub fn counts(&self) -> Counts {
        self.ask(Ledger::counts)
    }

    /// What has been shown and earned, the lift over the holdout, and the fields that matter.
    pub fn report(&self) -> BanditReport {
        self.ask(Ledger::report)
    }

    /// Why it may not be learning: actions that cannot be told apart, a field that never repeats, features that a loaded
    /// model has never seen, rewards that never come or come late, evictions, or a log or a server that fails. It is empty if all is well.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.ask(Ledger::warnings);
        self.engine.logs.add_warnings(&mut warnings);
        #[cfg(feature = "connect")]
        warnings.extend(self.client.as_ref().and_then(client::Client::warning));
        #[cfg(feature = "store")]
        warnings.extend(self.stored.as_ref().and_then(store::StoredBandit::warning));
        warnings
    }

    /// What the model has learned from, over all its runs.
    pub fn totals(&self) -> Totals {
        self.engine.model.totals()
    }

    fn around(engine: Arc<Engine>) -> Self {
        Self {
            engine,
            tapes: Pool::default(),
            #[cfg(feature = "store")]
            stored: None,
            #[cfg(feature = "connect")]
            client: None,
        }
    }

    fn ask<R>(&self, question: impl FnOnce(&Ledger) -> R) -> R {
        let answer = self.engine.with_ledger(|ledger, _| question(ledger));
        self.engine.logs.write_later();
        answer
    }

    fn decide(&self, offer: leveret_core::Offer) -> Result<Chosen, Error> {
        #[cfg(feature = "store")]
        if self.stored.is_some() {
            let draw = self.engine.draw(offer)?;
            return self.change(|ledger, now| ledger.decide(draw, now));
        }
        self.engine.choose(offer)
    }

    /// Makes a change, and stores it and writes its lines before it returns.
    fn change<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Ledger, u64) -> R + Send + 'static,
    ) -> Result<R, Error> {
        #[cfg(feature = "store")]
        if let Some(stored) = &self.stored {
            return stored.change(work).inspect(|_| self.engine.logs.write_now());
        }
        Ok(self.change_here(work))
    }

    /// [`Self::change`] to the decision that `id` stands for.
    fn change_decision<R: Send + 'static>(
        &self,
        id: &str,
        work: impl FnOnce(&mut Ledger, ResolvedId, u64) -> R + Send + 'static,
    ) -> Result<R, Error> {
        #[cfg(feature = "store")]
        if self.stored.is_some() {
            let id = id.to_owned();
            return self.change(move |ledger, now| {
                let id = ledger.chooser().resolve(&id);
                work(ledger, id, now)
            });
        }
        let id = self.engine.with_chooser(|chooser| chooser.resolve(id));
        Ok(self.change_here(|ledger, now| work(ledger, id, now)))
    }

    fn change_here<R>(&self, work: impl FnOnce(&mut Ledger, u64) -> R) -> R {
        let result = self.engine.with_ledger(work);
        self.engine.logs.write_now();
        result
    }

    /// The request is copied out of a reused buffer, so that a pending decision holds no spare capacity.
    fn record(&self, fill: impl FnOnce(&mut Tape) -> Result<(), Fault>) -> Result<Tape, Error> {
        let mut tape = self.tapes.take_or(Tape::default);
        fill(&mut tape)?;
        let request = Tape::clone(&tape);
        self.tapes.put_back(tape);
        Ok(request)
    }
}

impl Drop for Bandit {
    fn drop(&mut self) {
        // The store's thread may still add lines.
        #[cfg(feature = "store")]
        drop(self.stored.take());
        self.engine.with_ledger(|_, _| {});
        self.engine.logs.close();
    }
}

impl std::fmt::Debug for Bandit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Bandit({})", self.engine.model.config())
    }
}
