//! The random draws that sites need.

/// A seeded source of draws.
#[derive(Debug, Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The same seed gives the same draws.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed).fork())
    }

    /// A number from `low` up to `high`.
    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.f64()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.f64() < probability
    }

    /// An index below `size`.
    pub fn below(&mut self, size: usize) -> usize {
        self.0.usize(..size)
    }

    /// An index below `size` with a long tail, as ids in real logs have.
    pub fn skewed(&mut self, size: usize) -> usize {
        (size as f64 + 1.0).powf(self.0.f64()) as usize - 1
    }

    /// A waiting time with this mean.
    pub fn exponential(&mut self, mean: f64) -> f64 {
        -mean * (1.0 - self.0.f64()).ln()
    }

    /// A normal draw around 0.
    pub fn normal(&mut self, deviation: f64) -> f64 {
        deviation * self.exponential(2.0).sqrt() * self.uniform(0.0, std::f64::consts::TAU).cos()
    }

    /// A vector of normal draws.
    pub fn normals(&mut self, size: usize, deviation: f64) -> Vec<f64> {
        (0..size).map(|_| self.normal(deviation)).collect()
    }

    /// A matrix of normal draws.
    pub fn matrix(&mut self, rows: usize, columns: usize, deviation: f64) -> Vec<Vec<f64>> {
        (0..rows).map(|_| self.normals(columns, deviation)).collect()
    }

    /// `count` different indices below `size`.
    pub fn sample(&mut self, size: usize, count: usize) -> Vec<usize> {
        let mut picked = Vec::new();
        while picked.len() < count {
            let index = self.below(size);
            if !picked.contains(&index) {
                picked.push(index);
            }
        }
        picked
    }

    /// The items in a random order.
    pub fn shuffled<T>(&mut self, items: impl Into<Vec<T>>) -> Vec<T> {
        let mut items = items.into();
        self.0.shuffle(&mut items);
        items
    }
}
