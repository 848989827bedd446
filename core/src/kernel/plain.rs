//! Each kernel's plain twin, and the proof that every instruction set gives its bits at every length.

use fearless_simd::{Level, dispatch};

use super::adaptive::MIN_MAGNITUDE;
use super::*;

/// The scalar path and every instruction set that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels.dedup_by_key(|level| core::mem::discriminant(level));
    levels
}

/// Term `i` goes to lane `i % LANES`, and then the upper half of the lanes is added to the lower, down to one.
fn lane_sum(terms: impl IntoIterator<Item = f32>) -> f32 {
    let mut lanes = vec![0.0; LANES];
    for (position, term) in terms.into_iter().enumerate() {
        lanes[position % LANES] += term;
    }
    while lanes.len() > 1 {
        let upper = lanes.split_off(lanes.len() / 2);
        for (lower, upper) in lanes.iter_mut().zip(upper) {
            *lower += upper;
        }
    }
    lanes[0]
}

/// Random terms over a table so small that many of them share a weight.
struct Case {
    table: Vec<f32>,
    hashes: Vec<u32>,
    values: Vec<f32>,
    len: usize,
    head: u32,
}

impl Case {
    fn new(len: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(len as u64);
        let mut float = || (random.f32() - 0.5) * 10f32.powi(random.i32(-3..3));
        let table = (0..64).map(|_| float()).collect();
        let mut values: Vec<f32> = (0..len).map(|at| if at % 29 == 7 { 1e-22 } else { float() }).collect();
        values.resize(len.next_multiple_of(LANES), 0.0);
        let hashes = values.iter().map(|_| random.u32(..)).collect();
        Self { table, hashes, values, len, head: random.u32(0..3) }
    }

    fn terms(&self) -> PaddedTerms<'_> {
        PaddedTerms { hashes: self.hashes.as_chunks().0, values: self.values.as_chunks().0, len: self.len }
    }

    /// The terms without their padding.
    fn row(&self) -> Sparse<'_> {
        Sparse { hashes: &self.hashes[..self.len], values: &self.values[..self.len] }
    }

    /// The twin of [`HeadWeights::get`].
    fn weight(&self, weights: HeadWeights, hash: u32) -> f32 {
        let slot = (u64::from(hash) + u64::from(weights.head)) % self.table.len() as u64;
        soft_threshold(self.table[slot as usize], weights.l1_penalty)
    }

    /// Each term's weight times its value.
    fn products(&self, weights: HeadWeights, shift: u32) -> Vec<f32> {
        self.terms().iter().map(|(hash, value)| self.weight(weights, hash << shift) * value).collect()
    }

    fn weights(&self, l1_penalty: f32) -> HeadWeights<'_> {
        HeadWeights { table: Table::new(&self.table), places: None, head: self.head, l1_penalty }
    }
}

const L1_PENALTIES: [f32; 2] = [0.0, 0.05];

fn for_each_case(mut check: impl FnMut(Level, &Case)) {
    for case in (0..=130).chain([MAX_TERMS_IN_LANES, MAX_TERMS_IN_LANES + 1]).map(Case::new) {
        for level in levels() {
            check(level, &case);
        }
    }
}

fn bits<T: bytemuck::Pod>(values: &[T]) -> &[u32] {
    bytemuck::cast_slice(values)
}

#[test]
fn dot_matches() {
    for_each_case(|level, case| {
        for weights in L1_PENALTIES.map(|penalty| case.weights(penalty)) {
            let expected = lane_sum(case.products(weights, 0));
            let actual = dispatch!(level, simd => dot(simd, weights, case.terms()));
            assert_eq!(actual.to_bits(), expected.to_bits(), "{level:?}, {} terms", case.len);
        }
    });
}

#[test]
fn dot_heads_matches() {
    for_each_case(|level, case| {
        let hashes = case.hashes.iter().map(|hash| hash << 4).collect();
        let case = Case { hashes, ..Case::new(case.len) };
        let sums = dispatch!(level, simd => dot_heads(simd, &case.table, 8, case.terms()));
        for (head, sum) in (8..).zip(sums) {
            let products = case.products(HeadWeights { head, ..case.weights(0.0) }, 0);
            let every_other =
                |first| products.iter().skip(first).step_by(2).fold(0.0, |sum, term| sum + term);
            let expected: f32 = every_other(0) + every_other(1);
            assert_eq!(sum.to_bits(), expected.to_bits(), "{level:?}, {} terms", case.len);
        }
    });
}

#[test]
fn dot_row_matches() {
    for_each_case(|level, case| {
        for weights in L1_PENALTIES.map(|penalty| case.weights(penalty)) {
            let products = case.products(weights, 2);
            let (whole, tail) = products.split_at(case.len / LANES * LANES);
            let expected = tail.iter().fold(lane_sum(whole.iter().copied()), |sum, term| sum + term);
            let actual = dispatch!(level, simd => dot_row(simd, weights, case.row(), 2));
            assert_eq!(actual.to_bits(), expected.to_bits(), "{level:?}, {} features", case.len);
        }
    });
}

#[test]
fn effects_match() {
    for_each_case(|level, case| {
        let fixed = FixedFeatures { before: 0xabcd_ef01, after: &[7, 1 << 31][..case.len % 3], value: -0.3 };
        for weights in L1_PENALTIES.map(|penalty| case.weights(penalty)) {
            let effect = |index: &u32| {
                let mut hash = fixed.before ^ index << 2;
                for next in fixed.after {
                    hash = hash.wrapping_mul(CROSS_PRIME) ^ next;
                }
                0.5 + case.weight(weights, hash) * fixed.value
            };
            let expected: Vec<f32> = case.hashes.iter().map(effect).collect();
            let mut actual = vec![[0.5; LANES]; case.hashes.len() / LANES];
            dispatch!(level, simd => add_effects(simd, weights, fixed, case.terms().hashes, 4, &mut actual));
            assert_eq!(bits(&actual), bits(&expected), "{level:?}, {} indices", case.len);
        }
    });
}

#[test]
fn dense_effects_match() {
    for_each_case(|level, case| {
        let weights = HeadWeights { head: 0, ..case.weights(0.0) };
        let indices = core::array::from_fn(|lane| (u32::MAX - 64).wrapping_add((case.len + lane) as u32));
        let effect = |index: u32| {
            case.terms()
                .iter()
                .fold(0.5, |sum, (before, value)| sum + case.weight(weights, before ^ index) * value)
        };
        let mut actual = [0.5; LANES];
        dispatch!(level, simd => add_dense_effects(simd, weights, case.terms().iter(), &indices, &mut actual));
        assert_eq!(bits(&actual), bits(&indices.map(effect)), "{level:?}, {} features", case.len);
    });
}

#[test]
fn cross_matches() {
    for_each_case(|level, case| {
        let firsts = [(0xabcd_ef01, 0.3), (7, -2.0), (1 << 31, 1.0)];
        let mut expected = Vec::new();
        for (first_hash, first_value) in firsts {
            expected
                .extend(case.terms().iter().map(|(hash, value)| (hash ^ first_hash, value * first_value)));
        }
        let mut hashes = vec![0; expected.len() + LANES];
        let mut values = vec![0.0; expected.len() + LANES];
        let out = SparseMut { hashes: &mut hashes, values: &mut values };
        let seconds = Sparse { hashes: &case.hashes, values: &case.values };
        dispatch!(level, simd => cross(simd, out, firsts.into_iter(), seconds, case.len));
        let actual = hashes.into_iter().zip(values).take(expected.len());
        assert!(actual.eq(expected), "{level:?}, {} features", case.len);
    });
}

#[test]
fn copy_matches() {
    for_each_case(|level, case| {
        let mut hashes = vec![0; case.len];
        let mut values = vec![0.0; case.len];
        dispatch!(level, _ => copy(SparseMut { hashes: &mut hashes, values: &mut values }, case.row(), 3));
        let expected = case.terms().iter().map(|(hash, value)| (hash << 3, value));
        assert!(hashes.into_iter().zip(values).eq(expected), "{level:?}, {} features", case.len);
    });
}

const SQUARED_DERIVATIVE: f32 = 0.7;
const STEP: f32 = 0.1;

/// The twin of an adaptive update. It takes one term after another, and keeps each weight's latest rate in a table.
fn plain_update(rule: RateRule, case: &Case, weights: &mut [f32], histories: &mut [History]) -> RateSums {
    let sums_in_lanes = case.len <= MAX_TERMS_IN_LANES;
    let mut rates = vec![0.0; weights.len()];
    let mut squares = Vec::new();
    let mut movements = Vec::new();
    for (hash, value) in case.terms().iter() {
        let slot = slot(hash, case.head, weights.len());
        let old = histories[slot];
        let magnitude = value.abs().max(MIN_MAGNITUDE);
        let squared_gradients = old.squared_gradients + magnitude * magnitude * SQUARED_DERIVATIVE;
        let scale = old.scale.max(magnitude);
        histories[slot] = History { squared_gradients, scale };
        if rule.normalized && old.scale > 0.0 && magnitude > old.scale {
            weights[slot] *= rule.rescale_factor(old.scale / magnitude);
        }
        let root = squared_gradients.sqrt();
        rates[slot] = if rule.is_default() {
            1.0 / (root * scale)
        } else if rule.power_t != 0.5 {
            rule.rates_at_any_power(&[histories[slot]; LANES])[0]
        } else if rule.adaptive {
            1.0 / root
        } else {
            (1.0 / scale) * (1.0 / scale)
        };
        let inverse_scale = if rule.is_default() { rates[slot] * root } else { 1.0 / scale };
        let normalized = if sums_in_lanes { magnitude * inverse_scale } else { magnitude / scale }.min(1.0);
        squares.push(normalized * normalized);
        movements.push(magnitude * magnitude * rates[slot]);
    }
    for (hash, value) in case.terms().iter() {
        let slot = slot(hash, case.head, weights.len());
        let change = value * rates[slot] * STEP;
        weights[slot] += if change.is_finite() { change } else { 0.0 };
    }
    let sum = |terms: Vec<f32>| if sums_in_lanes { lane_sum(terms) } else { terms.iter().sum() };
    RateSums { squared_norm: sum(squares), prediction_per_step: sum(movements) }
}

#[test]
fn adaptive_update_matches_even_where_terms_share_weights() {
    let rules = [0.5, 0.3].map(|power_t| {
        let both = RateRule { adaptive: true, normalized: true, power_t };
        [both, RateRule { normalized: false, ..both }, RateRule { adaptive: false, ..both }]
    });
    let mut buffers = RateBuffers::default();
    for_each_case(|level, case| {
        for rule in rules.into_iter().flatten() {
            let mut weights = case.table.clone();
            let mut histories = vec![History::default(); case.table.len()];
            let mut expected_weights = weights.clone();
            let mut expected_histories = histories.clone();
            let expected = plain_update(rule, case, &mut expected_weights, &mut expected_histories);

            let input =
                RateInput { terms: case.terms(), head: case.head, squared_derivative: SQUARED_DERIVATIVE };
            let table = WeightsAndStates { weights: &mut weights, states: &mut histories };
            let actual = dispatch!(level, simd => buffers.begin_update(simd, rule, table, input));
            let table = WeightsAndStates { weights: &mut weights, states: &mut histories };
            dispatch!(level, simd => buffers.finish_update(simd, table, case.terms(), STEP));

            let context = format!("{level:?}, {rule:?}, {} terms", case.len);
            assert_eq!(actual.squared_norm.to_bits(), expected.squared_norm.to_bits(), "{context}");
            assert_eq!(
                actual.prediction_per_step.to_bits(),
                expected.prediction_per_step.to_bits(),
                "{context}"
            );
            assert_eq!(bits(&weights), bits(&expected_weights), "{context}");
            assert_eq!(bits(&histories), bits(&expected_histories), "{context}");
        }
    });
}

#[test]
fn a_block_of_heads_updates_as_each_head_does() {
    const FIRST_HEAD: u32 = 8;
    let rule = RateRule { adaptive: true, normalized: true, power_t: 0.5 };
    let squared_derivatives = [1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0].map(|on| on * SQUARED_DERIVATIVE);
    let mut buffers = BlockBuffers::default();
    for_each_case(|level, case| {
        if !(1..=MAX_TERMS_IN_LANES).contains(&case.len) {
            return;
        }
        let hashes = case.hashes.iter().map(|hash| hash << 4).collect();
        let mut case = Case { hashes, table: case.table.repeat(16), ..Case::new(case.len) };
        let mut weights = case.table.clone();
        let mut histories = vec![History::default(); weights.len()];
        let mut expected_weights = weights.clone();
        let mut expected_histories = histories.clone();

        let input = BlockInput { terms: case.terms(), first_head: FIRST_HEAD, squared_derivatives };
        let table = WeightsAndStates { weights: &mut weights, states: &mut histories };
        let sums = dispatch!(level, simd => buffers.begin_update(simd, table, &input));
        let table = WeightsAndStates { weights: &mut weights, states: &mut histories };
        dispatch!(level, simd => buffers.finish_update(simd, table, &input, [STEP; LANES]));

        let context = format!("{level:?}, {} terms", case.len);
        for lane in (0..LANES).filter(|lane| squared_derivatives[*lane] != 0.0) {
            case.head = FIRST_HEAD + lane as u32;
            let expected = plain_update(rule, &case, &mut expected_weights, &mut expected_histories);
            assert_eq!(sums[lane], expected, "{context}");
        }
        assert_eq!(bits(&weights), bits(&expected_weights), "{context}");
        assert_eq!(bits(&histories), bits(&expected_histories), "{context}");
    });
}
