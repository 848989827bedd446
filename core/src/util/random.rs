//! Vowpal Wabbit's generator, so that the same seed gives the same draws.

/// A 64-bit linear congruential generator that yields 23 bits a draw.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Random(pub u64);

impl Random {
    /// Draws uniformly from [0, 1).
    pub fn uniform(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(0xeece_66d5_deec_e66d).wrapping_add(0x7fff_ffff);
        ((self.0 >> 25) & 0x7f_ffff) as f32 / (1 << 23) as f32
    }

    /// Draws from the Poisson distribution with mean 1, P(k) = 1 / (e k!), by inverting its distribution
    /// function.
    pub fn poisson(&mut self) -> u32 {
        let draw = f64::from(self.uniform());
        let mut mass = 1.0 / core::f64::consts::E;
        let mut cumulative = mass;
        let mut count = 0;
        while draw > cumulative {
            count += 1;
            mass /= f64::from(count);
            cumulative += mass;
        }
        count
    }
}
