//! How often the lift's interval shows a lift where there is none, and how soon it shows one that there is.

use leveret::Error;
use leveret_arena::{Random, sites};
use leveret_core::{Bandit, BanditModel, BanditOptions, ModelOptions, Offer, OwnedLearner, Tape};

const RUNS: u64 = 1000;
const VISITS: u64 = 5000;
const LOOK_PERIOD: u64 = 100;

#[derive(Clone, Copy)]
struct Product {
    name: &'static str,
    holdout: f32,
    /// The number of subjects, who come back and differ in how much they click. With 0, each visit is another's.
    subjects: usize,
    click_rate: f64,
    /// The deviation of the logarithm of a reward's size.
    tail: f64,
    /// How many times more the last action is clicked than the first, which the holdout gets.
    advantage: f64,
}

const PLAIN: Product =
    Product { name: "clicks", holdout: 0.1, subjects: 0, click_rate: 0.1, tail: 0.0, advantage: 1.0 };
const PRODUCTS: [Product; 6] = [
    PLAIN,
    Product { name: "rare clicks", holdout: 0.05, click_rate: 0.01, ..PLAIN },
    Product { name: "long tail", holdout: 0.05, tail: 1.5, ..PLAIN },
    Product { name: "500 who come back", holdout: 0.2, subjects: 500, ..PLAIN },
    Product { name: "half held out", holdout: 0.5, click_rate: 0.5, ..PLAIN },
    Product { name: "twice the clicks", advantage: 2.0, ..PLAIN },
];

pub fn run(seed: u64) -> Result<(), Error> {
    println!(
        "\nThe share of {RUNS} runs of {VISITS} visits in which a look every {LOOK_PERIOD} ever shows a lift or a loss."
    );
    for product in PRODUCTS {
        let mut shown = 0;
        for run in 0..RUNS {
            shown += u64::from(shows_lift(product, seed * RUNS + run)?);
        }
        let truth = if product.advantage == 1.0 { "no true lift" } else { "a true lift" };
        println!("{:20} {truth:14} {:6.3}", product.name, shown as f64 / RUNS as f64);
    }
    Ok(())
}

fn shows_lift(product: Product, seed: u64) -> Result<bool, Error> {
    let mut random = Random::new(seed);
    let eagerness: Vec<f64> = (0..product.subjects).map(|_| (random.normal(1.0) - 0.5).exp()).collect();
    let model = BanditModel::<OwnedLearner>::new(ModelOptions {
        flags: "-b 11".parse()?,
        ..ModelOptions::default()
    })?;
    let mut bandit =
        Bandit::new(model, BanditOptions { holdout: product.holdout, ..BanditOptions::with_seed(seed) }, ())?;
    let mut request = Tape::default();
    request.record_request(&(), &sites::ids(2))?;
    for visit in 1..=VISITS {
        let person = if product.subjects == 0 { visit as usize } else { random.below(product.subjects) };
        let subject = format!("{seed}-{person}");
        let now = 1000 * visit;
        let chosen = bandit.choose(Offer { subject: Some(&subject), ..request.clone().into() }, now)?;
        let advantage = if chosen.slots[0].action == 1 { product.advantage } else { 1.0 };
        if random.chance(product.click_rate * advantage * eagerness.get(person).unwrap_or(&1.0)) {
            bandit.reward(&chosen.id.spell(), 0, random.normal(product.tail).exp() as f32, now)?;
        }
        if visit % LOOK_PERIOD == 0
            && bandit.report().lift.is_some_and(|lift| lift.low > 0.0 || lift.high < 0.0)
        {
            return Ok(true);
        }
    }
    Ok(false)
}
