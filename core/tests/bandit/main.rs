//! When a `Bandit` learns each decision, and with which reward.

mod connected;
mod default_policy;
#[cfg(feature = "std")]
mod drafts;
mod features;
mod late_clicks;
mod product;
mod random_calls;
mod running;
mod turns;
mod warnings;

use leveret_core::{
    Bandit, BanditModel, BanditObserver, BanditOptions, Chosen, Level, ModelOptions, OwnedLearner, Tape,
    Waiting,
};
use serde::Serialize;

const SECOND: u64 = 1000;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;
const WEEK: u64 = 168 * HOUR;

fn model(flags: &str) -> BanditModel<OwnedLearner> {
    let options =
        ModelOptions { flags: flags.parse().unwrap(), level: Level::new(), ..ModelOptions::default() };
    BanditModel::new(options).unwrap()
}

fn model_from(file: &[u8]) -> BanditModel<OwnedLearner> {
    BanditModel::load(file, ModelOptions { level: Level::new(), ..ModelOptions::default() }).unwrap()
}

fn bandit(flags: &str, waiting: Waiting) -> Bandit<OwnedLearner, ()> {
    Bandit::new(model(flags), BanditOptions { waiting, ..BanditOptions::with_seed(1) }, ()).unwrap()
}

fn request(actions: &[&str]) -> Tape {
    request_for(&(), actions)
}

fn request_for(context: &impl Serialize, actions: &[impl Serialize]) -> Tape {
    let mut request = Tape::default();
    request.record_request(context, actions).unwrap();
    request
}

fn choose<O: BanditObserver>(bandit: &mut Bandit<OwnedLearner, O>, actions: &[&str], now: u64) -> Chosen {
    bandit.choose(request(actions).into(), now).unwrap()
}
