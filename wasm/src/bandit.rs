//! A bandit's calls. Times are milliseconds since 1970.

use std::borrow::Cow;

use leveret_core::{
    Bandit, BanditModel, BanditObserver, BanditOptions, Change, Error, Expiry, Level, ModelOptions, Offer,
    OwnedLearner, Record, Waiting,
};
use wasm_bindgen::prelude::*;

use crate::js::{Failure, Settings, load_lvr, packed, reports, tape_of, to_js, whole_number};

/// The engine's bandit.
#[wasm_bindgen]
pub struct BanditHandle(Bandit<OwnedLearner, OutboxWriter>);

#[wasm_bindgen]
#[allow(missing_docs, reason = "each call is documented in ts/shared/bandit/handle.ts")]
impl BanditHandle {
    pub fn open(model: Option<Vec<u8>>, setup: &BanditSetup, outbox: Outbox) -> Result<Self, Failure> {
        let model_options =
            ModelOptions { flags: setup.settings().to_config()?, level: Level::baseline(), load: load_lvr };
        let opened = match &model {
            Some(file) => BanditModel::load(file, model_options)?,
            None => BanditModel::new(model_options)?,
        };
        // Only a bandit that shares a journal wants changes.
        let options =
            setup.options(if outbox.wants_changes() { Expiry::OnRequest } else { Expiry::OnEachCall })?;
        let writer = OutboxWriter { outbox, line: Vec::new() };
        let mut bandit = Bandit::new(opened, options, writer)?;
        if let Some(file) = &model {
            bandit.restore(file)?;
        }
        Ok(Self(bandit))
    }

    pub fn reseed(&mut self, seed: u64) {
        self.0.reseed(seed);
    }

    pub fn choose(
        &mut self,
        request: Vec<u8>,
        id: Option<String>,
        subject: Option<String>,
        count: f64,
        is_deferred: bool,
        now: f64,
    ) -> Result<Vec<f64>, Failure> {
        let count = whole_number(count, "count")? as usize;
        let offer = Offer {
            request: tape_of(request),
            id: id.as_deref(),
            subject: subject.as_deref(),
            count,
            allowed: &[],
            is_deferred,
        };
        Ok(packed::decision(&self.0.choose(offer, now as u64)?))
    }

    pub fn reward(&mut self, id: &str, slot: f64, reward: f32, now: f64) -> Result<JsValue, Failure> {
        to_js(&self.0.reward(id, whole_number(slot, "slot")?, reward, now as u64)?)
    }

    pub fn activate(&mut self, id: &str, now: f64) -> Result<JsValue, Failure> {
        to_js(&self.0.activate(id, now as u64))
    }

    pub fn expire(&mut self, now: f64) {
        self.0.expire(now as u64);
    }

    pub fn finish(&mut self) {
        self.0.finish();
    }

    pub fn estimate(&self, request: Vec<u8>) -> Result<JsValue, Failure> {
        to_js(&self.0.model().estimate(&tape_of(request))?)
    }

    pub fn explain(&self, request: Vec<u8>, index: f64) -> Result<JsValue, Failure> {
        reports::contributions(&self.0.model().explain(&tape_of(request), whole_number(index, "index")?)?)
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.model().save()
    }

    pub fn swap(&mut self, model: &[u8]) -> Result<(), Failure> {
        let replacement = self.0.model().load_replacement(model)?;
        self.0.swap(replacement);
        Ok(())
    }

    pub fn rebase(&mut self, model: &[u8]) -> Result<bool, Failure> {
        let replacement = self.0.model().load_replacement(model)?;
        Ok(self.0.rebase(replacement))
    }

    #[wasm_bindgen(js_name = swapStored)]
    pub fn swap_stored(&mut self, checkpoint: &[u8], earlier_flags: &str) -> Result<Option<String>, Failure> {
        let (replacement, refusal) = self.0.model().load_stored(checkpoint, earlier_flags)?;
        self.0.swap(replacement);
        Ok(refusal.map(|error| error.to_string()))
    }

    #[wasm_bindgen(js_name = givenFlags)]
    pub fn given_flags(&self) -> String {
        self.0.model().given_flags()
    }

    pub fn checkpoint(&self) -> Result<Vec<u8>, Failure> {
        Ok(self.0.checkpoint()?)
    }

    pub fn restore(&mut self, checkpoint: &[u8]) -> Result<(), Failure> {
        Ok(self.0.restore(checkpoint)?)
    }

    pub fn apply(&mut self, change: &[u8]) -> Result<(), Failure> {
        Ok(self.0.apply(change)?)
    }

    pub fn connect(&mut self, client: u64) {
        self.0.connect(client);
    }

    pub fn configure(&mut self, setup: &BanditSetup) -> Result<(), Failure> {
        Ok(self.0.configure(&setup.options(Expiry::OnEachCall)?)?)
    }

    #[wasm_bindgen(js_name = hasEvents)]
    pub fn has_events(&mut self) -> bool {
        self.0.uplink().is_some_and(|uplink| !uplink.is_empty())
    }

    pub fn batch(&mut self, now: f64) -> Vec<u8> {
        self.0.uplink().map(|uplink| uplink.batch(now as u64).to_vec()).unwrap_or_default()
    }

    pub fn acknowledge(&mut self, unknown: &[u32], until: f64, now: f64) -> bool {
        self.0.uplink().is_some_and(|uplink| uplink.acknowledge(unknown, until as u64, now as u64))
    }

    pub fn discard(&mut self) {
        if let Some(uplink) = self.0.uplink() {
            uplink.discard();
        }
    }

    pub fn counts(&self) -> Result<JsValue, Failure> {
        to_js(&self.0.counts())
    }

    pub fn report(&self) -> Result<JsValue, Failure> {
        to_js(&self.0.report())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    pub fn totals(&self) -> Result<JsValue, Failure> {
        reports::totals(&self.0.model().totals())
    }
}

#[wasm_bindgen]
extern "C" {
    /// The `BanditSetup` of `ts/shared/bandit/handle.ts`. It is read through getters, as [`Settings`] are.
    pub type BanditSetup;
    #[wasm_bindgen(method, getter)]
    fn settings(this: &BanditSetup) -> Settings;
    #[wasm_bindgen(method, getter)]
    fn window(this: &BanditSetup) -> Option<f64>;
    #[wasm_bindgen(method, getter = defaultReward)]
    fn default_reward(this: &BanditSetup) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn rewards(this: &BanditSetup) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn holdout(this: &BanditSetup) -> Option<f64>;
    #[wasm_bindgen(method, getter = maxPending)]
    fn max_pending(this: &BanditSetup) -> Option<f64>;
    #[wasm_bindgen(method, getter = maxPendingBytes)]
    fn max_pending_bytes(this: &BanditSetup) -> Option<f64>;
}

impl BanditSetup {
    /// The casts saturate, so `Infinity` is no limit. The seed comes through `reseed`, before the first draw.
    fn options(&self, expiry: Expiry) -> Result<BanditOptions, Error> {
        let default = Waiting::default();
        let waiting = Waiting {
            rewards: self.rewards().map_or(Ok(default.rewards), |rule| rule.parse())?,
            window: self.window().map_or(default.window, |window| window as u64),
            default_reward: self.default_reward().map_or(default.default_reward, |reward| reward as f32),
            max_pending: self.max_pending().map_or(default.max_pending, |count| count as usize),
            max_pending_bytes: self
                .max_pending_bytes()
                .map_or(default.max_pending_bytes, |bytes| bytes as usize),
        };
        Ok(BanditOptions { waiting, expiry, holdout: self.holdout().unwrap_or(0.0) as f32, seed: 0 })
    }
}

#[wasm_bindgen]
extern "C" {
    /// The queue of `ts/shared/bandit/outbox.ts`, which JavaScript empties after each call.
    pub type Outbox;
    #[wasm_bindgen(method, getter = wantsChanges)]
    fn wants_changes(this: &Outbox) -> bool;
    #[wasm_bindgen(method, getter = wantsDecidedLines)]
    fn wants_decided_lines(this: &Outbox) -> bool;
    #[wasm_bindgen(method, getter = wantsSettledLines)]
    fn wants_settled_lines(this: &Outbox) -> bool;
    #[wasm_bindgen(method, js_name = addChange)]
    fn add_change(this: &Outbox, change: Vec<u8>);
    #[wasm_bindgen(method, js_name = addDecidedLine)]
    fn add_decided_line(this: &Outbox, line: &str);
    #[wasm_bindgen(method, js_name = addSettledLine)]
    fn add_settled_line(this: &Outbox, line: &str);
}

/// Puts what the bandit does in its outbox.
struct OutboxWriter {
    outbox: Outbox,
    /// The buffer that each line is written in.
    line: Vec<u8>,
}

impl OutboxWriter {
    fn line_of(&mut self, record: &Record, default_reward: Option<f32>) -> (&Outbox, Cow<'_, str>) {
        self.line.clear();
        record.write_line(default_reward, &mut self.line);
        (&self.outbox, String::from_utf8_lossy(&self.line))
    }
}

impl BanditObserver for OutboxWriter {
    fn decided(&mut self, record: &Record) {
        if self.outbox.wants_decided_lines() {
            let (outbox, line) = self.line_of(record, None);
            outbox.add_decided_line(&line);
        }
    }

    fn settled(&mut self, record: &Record, default_reward: f32) {
        if self.outbox.wants_settled_lines() {
            let (outbox, line) = self.line_of(record, Some(default_reward));
            outbox.add_settled_line(&line);
        }
    }

    fn changed(&mut self, change: Change) {
        if self.outbox.wants_changes() {
            self.outbox.add_change(change.to_bytes());
        }
    }

    fn needs_all_actions(&self) -> bool {
        self.outbox.wants_settled_lines()
    }
}
