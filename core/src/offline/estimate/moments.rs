//! The running sums that one policy keeps of a log: enough for the mean and the standard error of any linear
//! combination of six terms.

/// One logged event, as the evaluated policy sees it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Observation {
    /// The weight that the log gives the event, such as from `pdrop`. It weights every mean.
    pub event_weight: f64,
    /// The logged reward, `r`.
    pub reward: f64,
    /// The importance weight `w`: the policy's probability for the logged action, divided by the propensity.
    pub importance_weight: f64,
    /// `w r`. For several slots it is the sum of their products, and `w` the mean of their weights.
    pub weighted_reward: f64,
    /// `w` times the reward model's prediction for the logged action, `g(action)`.
    pub weighted_prediction: f64,
    /// The reward model's prediction for the policy, `g(policy) = Σ probability(a) g(a)` over all actions `a`.
    pub policy_prediction: f64,
    /// The highest probability that the policy gives to any action.
    pub max_probability: f64,
}

impl Observation {
    /// That of one action, without a reward model.
    pub fn new(event_weight: f32, reward: f64, importance_weight: f64) -> Self {
        Self {
            event_weight: event_weight.into(),
            reward,
            importance_weight,
            weighted_reward: importance_weight * reward,
            ..Self::default()
        }
    }
}

/// A number that each [`Observation`] has, and of which [`Moments`] keeps sums.
#[derive(Debug, Clone, Copy)]
pub(super) enum Term {
    /// The constant 1.
    One,
    /// `r`
    Reward,
    /// `g(policy)`
    PolicyPrediction,
    /// `w`
    Weight,
    /// `w r`
    WeightedReward,
    /// `w g(action)`
    WeightedPrediction,
}

const TERMS: usize = 6;

/// The first and second moments of the [`Term`]s, each of which is multiplied by its event's weight.
#[derive(Debug, Clone, Default)]
pub(super) struct Moments {
    pub events: f64,
    /// The sum of each term.
    sums: [f64; TERMS],
    /// The sum of the product of each pair of terms.
    products: [[f64; TERMS]; TERMS],
    /// The largest product of an importance weight and its event's weight.
    pub max_weight: f64,
    /// The largest product of one of the policy's probabilities and its event's weight.
    pub max_probability: f64,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, observation: Observation) {
        let Observation { event_weight, reward, importance_weight, .. } = observation;
        // In the order of `Term`.
        let terms = [
            1.0,
            reward,
            observation.policy_prediction,
            importance_weight,
            observation.weighted_reward,
            observation.weighted_prediction,
        ];
        let terms = terms.map(|term| term * event_weight);
        for ((sum, products), term) in self.sums.iter_mut().zip(&mut self.products).zip(terms) {
            *sum += term;
            for (product, other) in products.iter_mut().zip(terms) {
                *product += term * other;
            }
        }
        self.events += 1.0;
        self.max_weight = self.max_weight.max(event_weight * importance_weight);
        self.max_probability = self.max_probability.max(event_weight * observation.max_probability);
    }

    /// Adds the sums of other events.
    pub fn combine(&mut self, other: &Self) {
        let sums = self.sums.iter_mut().chain(self.products.as_flattened_mut());
        sums.zip(other.sums.iter().chain(other.products.as_flattened()))
            .for_each(|(own, other)| *own += other);
        self.events += other.events;
        self.max_weight = self.max_weight.max(other.max_weight);
        self.max_probability = self.max_probability.max(other.max_probability);
    }

    /// The sum of the events' weights, which is their number unless the log weights them.
    pub fn total_weight(&self) -> f64 {
        self.sums[Term::One as usize]
    }

    /// The mean of a term, weighted by the events' weights.
    pub fn mean(&self, term: Term) -> f64 {
        self.sums[term as usize] / self.total_weight()
    }

    /// The standard error of the mean of `x = Σ coefficient × term`. For `n` events of weights `u`, it is
    /// `sqrt(Σ u² (x - mean(x))² × n / (n - 1)) / Σ u`.
    pub fn standard_error(&self, combination: &[(Term, f64)]) -> f64 {
        // The coefficient of the constant takes the mean away.
        let mut coefficients = [0.0; TERMS];
        for &(term, coefficient) in combination {
            coefficients[term as usize] += coefficient;
            coefficients[Term::One as usize] -= coefficient * self.mean(term);
        }
        let dot = |row: &[f64; TERMS]| {
            row.iter().zip(coefficients).map(|(value, coefficient)| value * coefficient).sum::<f64>()
        };
        // The quadratic form `cᵀ P c`, which rounding can take below 0.
        let squared_deviations = dot(&self.products.each_ref().map(dot)).max(0.0);
        libm::sqrt(squared_deviations * self.events / (self.events - 1.0).max(1.0)) / self.total_weight()
    }

    /// The effective sample size, `(Σ w)² / Σ w²` (Kish, 1965).
    pub fn effective_sample_size(&self) -> f64 {
        let sum = self.sums[Term::Weight as usize];
        let sum_of_squares = self.products[Term::Weight as usize][Term::Weight as usize];
        if sum > 0.0 { sum * sum / sum_of_squares } else { 0.0 }
    }
}
