//! The engine's bandit behind two locks, so that choosing never waits for the rest.
//!
//! `choose` takes only the front's lock, for a moment, and leaves its decision there. Whoever next takes the ledger's
//! lock brings it in: the same call if the ledger and the model are free, and otherwise a later one or the worker.
//!
//! With a store, only the draw is made here. The store's thread makes the decision, with the ledger's own chooser.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use leveret_core::{Arrival, BanditModel, BanditOptions, Chooser, Chosen, Draw, Error, Offer, OwnIds};

use super::log::Logs;
use super::observer::Observer;
use super::shared::SharedModel;
use super::worker::{Task, Worker, wake};
use crate::util::sync::lock;

/// The ledger is mostly held for less than it takes to sleep and be woken, so a thread tries for this long first.
const SPIN: Duration = Duration::from_micros(100);
/// The most decisions that a `choose` brings in. With two, the calls catch up by themselves, so that no thread holds the
/// ledger for long.
const ADMITTED_BY_CHOOSE: usize = 2;
/// Copying the model takes no more than one part in this many of a core's time.
const TIME_PER_COPY: u32 = 40;
/// The same with a store, where every call waits for the thread that learns, and so for the copying.
const STORED_TIME_PER_COPY: u32 = 200;

pub(super) type Clock = Arc<dyn Fn() -> SystemTime + Send + Sync>;
pub(crate) type Ledger = leveret_core::Bandit<SharedModel, Observer>;

pub(crate) struct Engine {
    /// Its lock is always taken before the front's.
    ledger: Mutex<Ledger>,
    front: Mutex<Front>,
    /// A second handle to the ledger's model.
    pub model: BanditModel<SharedModel>,
    pub(super) logs: Logs,
    clock: Clock,
    /// Those that it was made with. A server's settings may be laid over them.
    pub options: BanditOptions,
    has_store: bool,
    worker: Worker,
    /// When the model may be copied again.
    next_copy: Mutex<Instant>,
}

struct Front {
    chooser: Chooser,
    /// What the ledger has yet to get, the oldest first, each with the bytes of its request.
    arrivals: VecDeque<(Arrival, usize)>,
    arrived_bytes: usize,
}

impl Engine {
    pub(super) fn new(mut ledger: Ledger, clock: Clock, options: BanditOptions) -> Arc<Self> {
        let has_store = ledger.observer_mut().unstored.is_some();
        let chooser = if has_store { ledger.chooser().clone() } else { ledger.take_chooser() };
        if has_store {
            // The ids must not follow from the bits that drew the actions.
            ledger.reseed(!options.seed);
        }
        Arc::new(Self {
            front: Mutex::new(Front { chooser, arrivals: VecDeque::new(), arrived_bytes: 0 }),
            model: ledger.model().clone(),
            logs: ledger.observer_mut().logs.clone(),
            ledger: Mutex::new(ledger),
            clock,
            options,
            has_store,
            worker: Worker::default(),
            next_copy: Mutex::new(Instant::now()),
        })
    }

    /// Draws the actions for an offer, and decides nothing yet.
    pub fn draw(self: &Arc<Self>, offer: Offer) -> Result<Draw, Error> {
        let _call = self.model.holder().start_call();
        let plan = lock(&self.front).chooser.plan(&offer)?;
        let draw = self.model.draw(offer, plan);
        if self.model.holder().wants_copy() {
            wake(self);
        }
        draw
    }

    pub fn choose(self: &Arc<Self>, offer: Offer) -> Result<Chosen, Error> {
        let size = offer.request.bytes.len();
        let draw = self.draw(offer)?;
        let _call = self.model.holder().start_call();
        let now = self.now();
        let mut front = lock(&self.front);
        let (chosen, arrival) = front.chooser.decide(draw, now);
        front.arrivals.push_back((arrival, size));
        front.arrived_bytes += size;
        // Past this, `choose` waits for the ledger after all.
        let is_full = front.arrived_bytes > self.options.waiting.max_pending_bytes;
        drop(front);

        if is_full {
            self.admit_arrivals(&mut lock(&self.ledger), usize::MAX);
        } else if let Ok(mut ledger) = self.ledger.try_lock()
            && self.model.holder().is_free()
        {
            self.admit_arrivals(&mut ledger, ADMITTED_BY_CHOOSE);
        }
        if !lock(&self.front).arrivals.is_empty() {
            wake(self);
        }
        self.logs.write_later();
        Ok(chosen)
    }

    /// Lends `work` the ledger, with all decisions in it, and the time.
    pub fn with_ledger<R>(&self, work: impl FnOnce(&mut Ledger, u64) -> R) -> R {
        let _call = self.model.holder().start_call();
        let mut ledger = self.lock_ledger();
        self.admit_arrivals(&mut ledger, usize::MAX);
        let result = work(&mut ledger, self.now());
        drop(ledger);
        result
    }

    /// Lends `work` the ledger, with the own ids of its decisions.
    pub fn with_checkpoint<R>(&self, work: impl FnOnce(&Ledger, &OwnIds) -> R) -> R {
        let result = self.with_ledger(|ledger, _| {
            if self.has_store {
                return work(ledger, ledger.chooser().own_ids());
            }
            let own_ids = self.with_chooser(|chooser| chooser.own_ids().for_checkpoint());
            self.admit_arrivals(ledger, usize::MAX);
            work(ledger, &own_ids)
        });
        self.logs.write_later();
        result
    }

    /// The model as `.lvr`, without any visitor's values.
    pub fn save(&self) -> Vec<u8> {
        let _call = self.model.holder().start_call();
        self.model.save()
    }

    /// Lends `work` the chooser. It must be quick.
    pub fn with_chooser<R>(&self, work: impl FnOnce(&Chooser) -> R) -> R {
        work(&lock(&self.front).chooser)
    }

    /// Puts other settings in force. `ledger` is this engine's.
    #[cfg(any(feature = "connect", feature = "store"))]
    pub fn configure(&self, ledger: &mut Ledger, options: &BanditOptions) -> Result<(), Error> {
        ledger.configure(options)?;
        lock(&self.front).chooser.configure(options);
        Ok(())
    }

    /// The time, in milliseconds since 1970.
    pub fn now(&self) -> u64 {
        (self.clock)().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64)
    }

    fn lock_ledger(&self) -> MutexGuard<'_, Ledger> {
        let mut start = None;
        loop {
            if let Ok(ledger) = self.ledger.try_lock() {
                return ledger;
            }
            if start.get_or_insert_with(Instant::now).elapsed() > SPIN {
                return lock(&self.ledger);
            }
            std::hint::spin_loop();
        }
    }

    /// Gives the ledger the oldest of what has arrived by now, up to `most`.
    fn admit_arrivals(&self, ledger: &mut Ledger, most: usize) {
        let count = lock(&self.front).arrivals.len().min(most);
        for _ in 0..count {
            let Some(arrival) = lock(&self.front).take_arrival() else { return };
            ledger.admit(arrival, self.now());
        }
    }
}

impl Front {
    fn take_arrival(&mut self) -> Option<Arrival> {
        let (arrival, size) = self.arrivals.pop_front()?;
        self.arrived_bytes -= size;
        Some(arrival)
    }
}

impl Task for Engine {
    fn worker(&self) -> &Worker {
        &self.worker
    }

    fn round(&self, is_idle: bool) {
        let shared = self.model.holder();
        if is_idle {
            shared.drop_copy();
        }
        let mut next_copy = lock(&self.next_copy);
        let start = Instant::now();
        if shared.wants_copy() && start >= *next_copy {
            shared.renew_copy();
            *next_copy =
                start + start.elapsed() * if self.has_store { STORED_TIME_PER_COPY } else { TIME_PER_COPY };
        }
        // A thread that holds the ledger has brought in all but the last arrivals, which can wait for the next round.
        let Ok(mut ledger) = self.ledger.try_lock() else { return };
        self.admit_arrivals(&mut ledger, usize::MAX);
        drop(ledger);
        self.logs.write_later();
    }
}
