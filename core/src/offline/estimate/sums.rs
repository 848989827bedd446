//! What is kept of the events for one policy: enough for the mean and variance of any mix of six terms.

/// One event, as a policy sees it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sample {
    /// The event's own weight in the log.
    pub importance: f64,
    pub reward: f64,
    /// The policy's probability for the logged action, over the logged probability.
    pub weight: f64,
    /// The reward model's guess for the logged action.
    pub guess: f64,
    /// Its guess for the policy.
    pub expected: f64,
    /// The policy's highest probability for any action.
    pub top_share: f64,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Term {
    One,
    Reward,
    Expected,
    Weight,
    WeightedReward,
    WeightedGuess,
}

const TERMS: usize = 6;

#[derive(Debug, Clone, Default)]
pub(super) struct Sums {
    events: f64,
    sums: [f64; TERMS],
    products: [[f64; TERMS]; TERMS],
    /// The largest weight, and the highest probability, each times its event's importance.
    pub top_weight: f64,
    pub top_share: f64,
}

impl Sums {
    #[inline]
    pub fn add(&mut self, sample: Sample) {
        let Sample { importance, reward, weight, guess, expected, top_share } = sample;
        let terms =
            [1.0, reward, expected, weight, weight * reward, weight * guess].map(|it| it * importance);
        for ((sum, products), term) in self.sums.iter_mut().zip(&mut self.products).zip(terms) {
            *sum += term;
            products.iter_mut().zip(terms).for_each(|(product, other)| *product += term * other);
        }
        self.events += 1.0;
        self.top_weight = self.top_weight.max(importance * weight);
        self.top_share = self.top_share.max(importance * top_share);
    }

    /// The importance of all events.
    pub fn total(&self) -> f64 {
        self.sums[Term::One as usize]
    }

    pub fn mean(&self, term: Term) -> f64 {
        self.sums[term as usize] / self.total()
    }

    /// The standard error of the mean of a sum of terms, each with its factor.
    pub fn error(&self, mix: &[(Term, f64)]) -> f64 {
        let mut factors = [0.0; TERMS];
        for &(term, factor) in mix {
            factors[term as usize] += factor;
            factors[Term::One as usize] -= factor * self.mean(term);
        }
        let dot = |row: &[f64; TERMS]| row.iter().zip(factors).map(|(it, factor)| it * factor).sum::<f64>();
        let squares = dot(&self.products.each_ref().map(dot)).max(0.0);
        libm::sqrt(squares * self.events / (self.events - 1.0).max(1.0)) / self.total()
    }

    /// The number of equally weighted events that would tell as much (Kish, 1965).
    pub fn effective_events(&self) -> f64 {
        let at = Term::Weight as usize;
        if self.sums[at] > 0.0 { self.sums[at] * self.sums[at] / self.products[at][at] } else { 0.0 }
    }
}
