//! Leveret's `Bandit` as a player.

use std::rc::Rc;

use leveret_core::{
    Bandit, BanditModel, BanditOptions, DecisionId, Error, Level, ModelOptions, OwnedLearner, Tape,
};

use crate::{Object, Player, Traffic};

pub(super) struct BanditPlayer {
    bandit: Bandit<OwnedLearner, ()>,
    /// By the decision's number.
    ids: Vec<DecisionId>,
}

impl BanditPlayer {
    pub fn new(flags: &str, traffic: Traffic, seed: u64) -> Result<Self, Error> {
        let model_options =
            ModelOptions { flags: flags.parse()?, level: Level::new(), ..ModelOptions::default() };
        let mut options = BanditOptions::with_seed(seed);
        options.waiting.window = (1000.0 * traffic.window) as u64;
        Ok(Self { bandit: Bandit::new(BanditModel::new(model_options)?, options, ())?, ids: Vec::new() })
    }
}

impl Player for BanditPlayer {
    fn choose(&mut self, context: &Object, actions: &[Rc<Object>], now: u64) -> usize {
        let mut request = Tape::default();
        request.record_request(context, actions).expect("a site's objects are valid");
        let chosen = self.bandit.choose(request.into(), now).expect("a site's objects are valid");
        self.ids.push(chosen.id);
        chosen.ranking[0].action as usize
    }

    fn reward(&mut self, decision: usize, reward: f64, now: u64) {
        self.bandit
            .reward(&self.ids[decision].spell(), 0, reward as f32, now)
            .expect("a site's rewards are valid");
    }
}
