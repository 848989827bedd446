//! Logs that mislead get no verdict, and sound ones do.

use fastrand::Rng;
use leveret_core::estimate::{Candidate, Settings, Verdict};

use crate::site::{Site, Visit, greedy, text};
use crate::{candidate, codes, evaluate, judge, trained};

fn site(rng: &mut Rng, epsilon: f64) -> Site {
    Site::new(rng, 6, 5, 0.1, epsilon)
}

#[test]
fn a_sound_log_tells_better_from_worse() {
    let mut rng = Rng::with_seed(7);
    let site = site(&mut rng, 0.5);
    let lowest =
        |rates: &Vec<f64>| (0..5).min_by(|one, other| rates[*one].total_cmp(&rates[*other])).unwrap();
    let favourites = [site.best_actions(), site.rates.iter().map(lowest).collect()];
    let mut candidates = Vec::from(favourites.map(|it| candidate(&site.model(&it, 0.05).0)));
    candidates.push(Candidate::progressive("--cb_explore 5").unwrap());
    let findings = evaluate(&site.log(&mut rng, 20_000), candidates, &Settings::default()).unwrap();
    let verdicts: Vec<_> = findings.candidates().map(|policy| policy.verdict.unwrap()).collect();
    assert_eq!(verdicts, [Verdict::Better, Verdict::Worse, Verdict::Better]);
    assert_eq!(findings.warnings, [""; 0]);
    let uniform = &findings.policies[4];
    assert!((uniform.dr.low..uniform.dr.high).contains(&site.value(&greedy(&[0; 6], 5, 1.0))));
}

#[test]
fn a_small_gain_that_looks_large_by_luck_gets_no_verdict() {
    let rates = vec![[vec![0.05; 9], vec![0.051]].concat()];
    let site = Site { rates, logging: greedy(&[0], 10, 0.1), size: |_| 1.0, ids: 1 };
    let mut rng = Rng::with_seed(1);
    let (model, _) = site.model(&[9], 0.0);
    let found = std::iter::repeat_with(|| judge(&site.log(&mut rng, 5000), &model));
    for lucky in found.filter(|found| found.ips.value > 1.4 * 0.05).take(10) {
        assert!(matches!(lucky.verdict, Some(Verdict::CannotTell | Verdict::Withheld)), "{lucky:?}");
    }
}

#[test]
fn a_model_gets_no_verdict_on_the_log_that_it_learned() {
    let mut rng = Rng::with_seed(7);
    let site = site(&mut rng, 1.0);
    let site = Site { ids: 100_000, ..site };
    let log = site.log(&mut rng, 5000);
    let model = trained("--cb_explore 5", &log);
    let own = judge(&log, &model);
    let fresh = judge(&site.log(&mut rng, 5000), &model);
    assert!(own.ips.low > 1.5 * fresh.ips.high, "{own:?} {fresh:?}");
    assert_eq!(
        (own.verdict, codes(&own), codes(&fresh)),
        (Some(Verdict::Withheld), vec!["trained_on_log"], vec![])
    );
}

#[test]
fn a_log_without_exploration_gets_no_verdict_and_wide_intervals() {
    let mut rng = Rng::with_seed(7);
    let site = site(&mut rng, 0.0);
    let (model, policy) = site.model(&site.best_actions(), 0.001);
    let found = judge(&site.log(&mut rng, 5000), &model);
    assert_eq!(
        (found.verdict, codes(&found)),
        (Some(Verdict::Withheld), vec!["no_exploration", "poor_overlap"])
    );
    for estimate in [found.ips, found.snips, found.dr] {
        assert!((estimate.low..estimate.high).contains(&site.value(&policy)), "{estimate:?}");
    }
}

#[test]
fn each_flaw_of_a_log_is_named() {
    let mut rng = Rng::with_seed(7);
    let site = site(&mut rng, 0.5);
    let (model, _) = site.model(&site.best_actions(), 0.0);
    let visits = site.visits(&mut rng, 10_000);
    let favourites = site.favourites();
    type Flaw<'a> = &'a dyn Fn(Visit) -> Option<Visit>;
    let flaws: [(&str, Flaw); 6] = [
        ("only_rewarded", &|visit| (visit.reward > 0.0).then_some(visit)),
        ("only_rewarded", &|visit| {
            (visit.reward > 0.0).then_some(Visit { reward: 1.0 + visit.kind as f64, ..visit })
        }),
        ("constant_reward", &|visit| Some(Visit { reward: 0.0, ..visit })),
        ("no_exploration", &|visit| (visit.action == favourites[visit.kind]).then_some(visit)),
        ("poor_overlap", &|visit| {
            (visit.kind > 2 || visit.action != site.best_actions()[visit.kind]).then_some(visit)
        }),
        ("wrong_probabilities", &|visit| Some(Visit { probability: visit.probability / 2.0, ..visit })),
    ];
    for (at, (code, flaw)) in flaws.into_iter().enumerate() {
        let log = text(&visits.iter().copied().filter_map(flaw).collect::<Vec<_>>());
        let findings = evaluate(&log, vec![candidate(&model)], &Settings::default()).unwrap();
        let found = &findings.policies[0];
        assert!(found.verdict == Some(Verdict::Withheld) && codes(found).contains(&code), "{at}: {found:?}");
        assert_eq!(findings.warnings.len(), found.doubts.len());
    }
    assert_eq!(codes(&judge(&text(&visits[..100]), &model)), ["poor_overlap"]);
}

#[test]
fn rewards_that_are_never_zero_can_be_vouched_for() {
    let mut rng = Rng::with_seed(7);
    let site = site(&mut rng, 1.0);
    let mut visits = site.visits(&mut rng, 5000);
    for visit in &mut visits {
        visit.reward += 1000.0;
    }
    let mut settings = Settings::default();
    settings.complete_log = true;
    let candidates = vec![candidate(&site.model(&site.best_actions(), 0.0).0)];
    let found = evaluate(&text(&visits), candidates, &settings).unwrap().policies.remove(0);
    assert_eq!(found.verdict, Some(Verdict::Better), "{found:?}");
}
