//! Each kernel's plain twin, and the proof that every instruction set gives its bits at every length.

use fearless_simd::{Level, dispatch};

use super::adaptive::{History, MOST_IN_LANES, SMALLEST};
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
fn lane_sum(terms: impl Iterator<Item = f32>) -> f32 {
    let mut lanes = vec![0.0; LANES];
    terms.enumerate().for_each(|(at, term)| lanes[at % LANES] += term);
    while lanes.len() > 1 {
        let upper = lanes.split_off(lanes.len() / 2);
        lanes.iter_mut().zip(upper).for_each(|(lower, upper)| *lower += upper);
    }
    lanes[0]
}

/// Random terms over a table so small that many of them share a weight.
struct Case {
    table: Vec<f32>,
    hashes: Vec<u32>,
    values: Vec<f32>,
    len: usize,
    offset: u32,
}

impl Case {
    fn new(len: usize) -> Self {
        let mut random = fastrand::Rng::with_seed(len as u64);
        let mut float = || (random.f32() - 0.5) * 10f32.powi(random.i32(-3..3));
        let table = (0..64).map(|_| float()).collect();
        let mut values: Vec<f32> = (0..len).map(|at| if at % 29 == 7 { 1e-22 } else { float() }).collect();
        values.resize(len.next_multiple_of(LANES), 0.0);
        Self {
            table,
            hashes: values.iter().map(|_| random.u32(..)).collect(),
            values,
            len,
            offset: random.u32(0..3),
        }
    }

    fn terms(&self) -> Padded<'_> {
        Padded { hashes: self.hashes.as_chunks().0, values: self.values.as_chunks().0, len: self.len }
    }

    fn weight(&self, weights: Lookup, hash: u32) -> f32 {
        let slot = (u64::from(hash) + u64::from(weights.offset)) % self.table.len() as u64;
        truncate(self.table[slot as usize], weights.gravity)
    }

    fn lookups(&self) -> [Lookup<'_>; 2] {
        [0.0, 0.05].map(|gravity| Lookup { table: Table::new(&self.table), offset: self.offset, gravity })
    }
}

fn for_each_case(mut check: impl FnMut(Level, &Case)) {
    for case in (0..=130).chain([MOST_IN_LANES, MOST_IN_LANES + 1]).map(Case::new) {
        levels().into_iter().for_each(|level| check(level, &case));
    }
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

#[test]
fn dot_matches() {
    for_each_case(|level, case| {
        for weights in case.lookups() {
            let expected =
                lane_sum(case.terms().iter().map(|(hash, value)| case.weight(weights, hash) * value));
            let actual = dispatch!(level, simd => dot(simd, weights, case.terms()));
            assert_eq!(actual.to_bits(), expected.to_bits(), "{level:?}, {} terms", case.len);
        }
    });
}

#[test]
fn dot_row_matches() {
    for_each_case(|level, case| {
        for weights in case.lookups() {
            let products: Vec<f32> =
                case.terms().iter().map(|(hash, value)| case.weight(weights, hash << 2) * value).collect();
            let (whole, rest) = products.split_at(case.len / LANES * LANES);
            let expected = rest.iter().fold(lane_sum(whole.iter().copied()), |sum, term| sum + term);
            let row = (&case.hashes[..case.len], &case.values[..case.len]);
            let actual = dispatch!(level, simd => dot_row(simd, weights, row, 2));
            assert_eq!(actual.to_bits(), expected.to_bits(), "{level:?}, {} features", case.len);
        }
    });
}

#[test]
fn effects_match() {
    for_each_case(|level, case| {
        let partners = Partners { before: 0xabcd_ef01, after: &[7, 1 << 31][..case.len % 3], value: -0.3 };
        for weights in case.lookups() {
            let effect = |key: &u32| {
                let extend = |hash: u32, next: &u32| hash.wrapping_mul(CROSS_PRIME) ^ next;
                0.5 + case.weight(weights, partners.after.iter().fold(partners.before ^ key << 2, extend))
                    * -0.3
            };
            let mut actual = vec![[0.5; LANES]; case.hashes.len() / LANES];
            dispatch!(level, simd => add_effects(simd, weights, partners, (case.terms().hashes, 4), &mut actual));
            let expected: Vec<f32> = case.hashes.iter().map(effect).collect();
            assert_eq!(bits(actual.as_flattened()), bits(&expected), "{level:?}, {} keys", case.len);
        }
    });
}

#[test]
fn cross_and_copy_match() {
    for_each_case(|level, case| {
        let firsts = [(0xabcd_ef01, 0.3), (7, -2.0), (1 << 31, 1.0)];
        let (mut hashes, mut values) = (vec![0; 3 * case.len + LANES], vec![0.0; 3 * case.len + LANES]);
        dispatch!(level, simd => cross(simd, (&mut hashes, &mut values), firsts.into_iter(), (&case.hashes, &case.values), case.len));
        let expected = firsts
            .iter()
            .flat_map(|first| case.terms().iter().map(|(hash, value)| (hash ^ first.0, value * first.1)));
        assert!(
            hashes.iter().copied().zip(values.clone()).take(3 * case.len).eq(expected),
            "{level:?}, {} features",
            case.len
        );

        dispatch!(level, _ => copy((&mut hashes, &mut values), (&case.hashes[..case.len], &case.values), 3));
        let expected = case.terms().iter().map(|(hash, value)| (hash << 3, value));
        assert!(
            hashes.into_iter().zip(values).take(case.len).eq(expected),
            "{level:?}, {} features",
            case.len
        );
    });
}

/// One term after another, with each weight's latest rate in a table of its own.
fn plain_update(rule: RateRule, case: &Case, weights: &mut [f32], histories: &mut [History]) -> RateSums {
    let mut rates = vec![0.0; weights.len()];
    let (mut norms, mut movements, in_lanes) = (Vec::new(), Vec::new(), case.len <= MOST_IN_LANES);
    for (hash, value) in case.terms().iter() {
        let slot = slot(hash, case.offset, weights.len());
        let (old, size) = (histories[slot], value.abs().max(SMALLEST));
        histories[slot] = [old[0] + size * size * 0.7, old[1].max(size)];
        if rule.normalized && old[1] > 0.0 && size > old[1] {
            weights[slot] *= rule.rescale(old[1] / size);
        }
        let ([squares, scale], root) = (histories[slot], histories[slot][0].sqrt());
        rates[slot] = match (rule.power_t == 0.5, rule.adaptive, rule.normalized) {
            (true, true, true) => 1.0 / (root * scale),
            (true, true, false) => 1.0 / root,
            (true, false, _) => (1.0 / scale) * (1.0 / scale),
            (false, ..) => rule.rates(&[[squares, scale]; LANES])[0],
        };
        let inverse = if rule.is_default() { rates[slot] * root } else { 1.0 / scale };
        let relative = if in_lanes { size * inverse } else { size / scale }.min(1.0);
        norms.push(relative * relative);
        movements.push(size * size * rates[slot]);
    }
    for (hash, value) in case.terms().iter() {
        let slot = slot(hash, case.offset, weights.len());
        let change = value * rates[slot] * 0.1;
        weights[slot] += if change.is_finite() { change } else { 0.0 };
    }
    let sum = |terms: Vec<f32>| if in_lanes { lane_sum(terms.into_iter()) } else { terms.iter().sum() };
    RateSums { norm: sum(norms), movement: sum(movements) }
}

#[test]
fn adaptive_update_matches_even_where_terms_share_weights() {
    let rules = [0.5, 0.3].map(|power_t| {
        [(true, true), (true, false), (false, true)].map(|(adaptive, normalized)| RateRule {
            adaptive,
            normalized,
            power_t,
        })
    });
    let mut rates = Rates::default();
    for_each_case(|level, case| {
        for rule in rules.into_iter().flatten() {
            let (mut weights, mut histories) = (case.table.clone(), vec![[0.0; 2]; case.table.len()]);
            let (mut expected_weights, mut expected_histories) = (weights.clone(), histories.clone());
            let expected = plain_update(rule, case, &mut expected_weights, &mut expected_histories);
            let actual = dispatch!(level, simd => {
                rates.are_distinct = false;
                let sums = rates.record(simd, rule, (&mut weights, &mut histories), case.offset, case.terms(), 0.7);
                rates.apply(simd, (&mut weights, &mut histories), case.terms(), 0.1);
                sums
            });
            let context = format!("{level:?}, {rule:?}, {} terms", case.len);
            assert_eq!(
                bits(&[actual.norm, actual.movement]),
                bits(&[expected.norm, expected.movement]),
                "{context}"
            );
            assert_eq!(bits(&weights), bits(&expected_weights), "{context}");
            assert_eq!(bits(histories.as_flattened()), bits(expected_histories.as_flattened()), "{context}");
        }
    });
}

#[test]
fn dots_match() {
    for_each_case(|level, case| {
        let mut case =
            Case { hashes: case.hashes.iter().map(|hash| hash << 4).collect(), ..Case::new(case.len) };
        let sums = dispatch!(level, simd => dots(simd, &case.table, 8, case.terms()));
        for (offset, sum) in (8..).zip(sums) {
            case.offset = offset;
            let products: Vec<f32> = case
                .terms()
                .iter()
                .map(|(hash, value)| case.weight(case.lookups()[0], hash) * value)
                .collect();
            let [even, odd] =
                [0, 1].map(|first| products.iter().skip(first).step_by(2).fold(0.0, |sum, term| sum + term));
            assert_eq!(sum.to_bits(), (even + odd).to_bits(), "{level:?}, {} terms", case.len);
        }
    });
}
