//! How often `estimate`'s intervals hold the true expected reward, on the arena's sites whose rewards do not change.

use std::cell::RefCell;
use std::rc::Rc;

use leveret::Error;
use leveret_arena::sites::{FURTHER, STANDARD};
use leveret_arena::{Object, Player, Random, Reporting, Site};
use leveret_core::{Bandit, BanditModel, BanditOptions, DecisionId, ModelOptions, OwnedLearner, Tape};

const CHANGING: [&str; 3] = ["drift", "daily", "news"];
const SEEDS: u64 = 3;
/// The visits of a run at which every action is estimated.
const LOOKS: usize = 300;

#[derive(Default)]
struct Coverage {
    intervals: f64,
    covered: f64,
    widths: f64,
    means: f64,
}

struct Estimator<'a> {
    bandit: Bandit<OwnedLearner, ()>,
    ids: Vec<DecisionId>,
    period: usize,
    /// The true expected rewards of the visit at hand.
    means: Rc<RefCell<Vec<f64>>>,
    coverage: &'a mut Coverage,
}

pub fn run(seed: u64) -> Result<(), Error> {
    println!("\nThe 95% intervals of all actions on offer, throughout {SEEDS} runs of each site.");
    println!("site          covered   width over the mean reward");
    for kind in STANDARD.iter().chain(FURTHER).filter(|kind| !CHANGING.contains(&kind.name)) {
        let mut coverage = Coverage::default();
        for seed in seed..seed + SEEDS * kind.repeats {
            play((kind.draw)(&mut Random::new(seed)), seed, &mut coverage)?;
        }
        let Coverage { intervals, covered, widths, means } = coverage;
        println!("{:12} {:8.3} {:8.2}", kind.name, covered / intervals, widths / means);
    }
    Ok(())
}

fn play(Site { traffic, mut visit, reward }: Site, seed: u64, coverage: &mut Coverage) -> Result<(), Error> {
    let mut options = BanditOptions::with_seed(seed);
    options.waiting.window = (1000.0 * traffic.window) as u64;
    let means = Rc::<RefCell<Vec<f64>>>::default();
    let mut player = Estimator {
        bandit: Bandit::new(BanditModel::new(ModelOptions::default())?, options, ())?,
        ids: Vec::new(),
        period: traffic.visits.div_ceil(LOOKS),
        means: Rc::clone(&means),
        coverage,
    };
    let visit = Box::new(move |number: usize, random: &mut Random| {
        let visit = visit(number, random);
        means.borrow_mut().clone_from(&visit.means);
        visit
    });
    Site { traffic, visit, reward }.play(&mut player, Reporting::AsTheyCome, seed);
    Ok(())
}

impl Player for Estimator<'_> {
    fn choose(&mut self, context: &Object, actions: &[Rc<Object>], now: u64) -> usize {
        let mut request = Tape::default();
        request.record_request(context, actions).expect("a site's objects are valid");
        if self.ids.len().is_multiple_of(self.period) {
            let estimates = self.bandit.model().estimate(&request).expect("a site's objects are valid");
            // An interval that is infinite, before anything has been learned, says nothing.
            for (estimate, mean) in
                estimates.iter().zip(&*self.means.borrow()).filter(|(it, _)| it.low.is_finite())
            {
                self.coverage.intervals += 1.0;
                self.coverage.covered += f64::from((estimate.low..=estimate.high).contains(&(*mean as f32)));
                self.coverage.widths += f64::from(estimate.high - estimate.low);
                self.coverage.means += mean.abs();
            }
        }
        let chosen = self.bandit.choose(request.into(), now).expect("a site's objects are valid");
        self.ids.push(chosen.id);
        chosen.slots[0].action as usize
    }

    fn reward(&mut self, decision: usize, reward: f64, now: u64) {
        self.bandit
            .reward(&self.ids[decision].spell(), 0, reward as f32, now)
            .expect("a site's rewards are valid");
    }
}
