//! Segments, slots, live runs and many candidates, against what is true of the site.
//!
//! `LEVERET_LOGS=1000 cargo test -p leveret-core --test estimate questions -- --nocapture` prints the manual's figures.

use std::fmt::Write;

use fastrand::Rng;
use leveret_core::estimate::{Candidate, Estimate, PolicyFindings, Settings, Verdict};
use leveret_core::{Input, Learner, Level, Prediction, Workspace};

use crate::coverage::{logs, mean};
use crate::site::{Site, Visit, draw, text};
use crate::{candidate, codes, evaluate, judge, trained};

/// How many intervals have held the truth.
#[derive(Default)]
struct Coverage {
    held: usize,
    intervals: usize,
}

impl Coverage {
    fn add(&mut self, estimate: Estimate, truth: f64) {
        self.held += usize::from((estimate.low..=estimate.high).contains(&truth));
        self.intervals += 1;
    }

    #[track_caller]
    fn check(&self, name: &str) {
        let share = 100.0 * self.held as f64 / self.intervals as f64;
        println!("{name}: {share:.1}% of {} intervals", self.intervals);
        assert!(share >= if self.intervals < 1000 { 90.0 } else { 93.0 }, "{name}: {share}");
    }
}

#[test]
fn the_intervals_of_segments_hold_the_truth() {
    let mut rng = Rng::with_seed(11);
    let mut settings = Settings::default();
    settings.by.push("plan".into());
    let mut coverage = Coverage::default();
    for _ in 0..logs() {
        let epsilon = [0.1, 0.3, 1.0][rng.usize(..3)];
        let site = Site::new(&mut rng, 4, 4, 0.15, epsilon);
        let (model, policy) = site.model(&site.best_actions(), 0.05);
        let line = |visit: &Visit| format!("{} plan=p{}\n", text(&[*visit]).trim_end(), visit.kind);
        let log: String = site.visits(&mut rng, 3000).iter().map(line).collect();
        let found = evaluate(&log, vec![candidate(&model)], &settings).unwrap().policies.remove(0);
        assert_eq!(found.segments.iter().map(|segment| segment.events).sum::<u64>(), 3000);
        for segment in found.segments {
            let kind: usize = segment.value[1..].parse().unwrap();
            let gain = |action: usize| {
                (policy[kind][action] - site.logging[kind][action]) * site.rates[kind][action]
            };
            coverage.add(segment.gain, (0..4).map(gain).sum());
        }
    }
    coverage.check("segments");
}

/// Pages of three places, each seen less than the one before, for six items.
struct Carousel {
    rates: Vec<f64>,
    /// The logging policy draws each place's item from those that are left, in proportion to these.
    odds: Vec<f64>,
}

impl Carousel {
    const SEEN: [f64; 3] = [1.0, 0.6, 0.3];

    fn event(&self, labels: [String; 3]) -> String {
        let actions: String =
            (0..self.rates.len()).map(|item| format!("ccb action |Item i{item}\n")).collect();
        let slots = labels.map(|label| format!("ccb slot {label} |\n")).concat();
        format!("ccb shared |User all\n{actions}{slots}\n")
    }

    fn log(&self, rng: &mut Rng, pages: usize) -> String {
        let page = |_| {
            let mut odds = self.odds.clone();
            self.event(Self::SEEN.map(|seen| {
                let total: f64 = odds.iter().sum();
                let item = draw(rng, odds.iter().map(|odds| odds / total));
                let probability = std::mem::take(&mut odds[item]) / total;
                format!("{item}:{}:{probability}", -i8::from(rng.f64() < seen * self.rates[item]))
            }))
        };
        (0..pages).map(page).collect()
    }

    /// The logging policy's mean reward in a place, once `earlier` places have been filled from these `odds`.
    fn logged_reward(&self, place: usize, earlier: usize, odds: &[f64]) -> f64 {
        let total: f64 = odds.iter().sum();
        let after = |item: usize| {
            let mut left = odds.to_vec();
            left[item] = 0.0;
            if earlier == place {
                Self::SEEN[place] * self.rates[item]
            } else {
                self.logged_reward(place, earlier + 1, &left)
            }
        };
        (0..odds.len()).map(|item| odds[item] / total * after(item)).sum()
    }
}

#[test]
fn the_intervals_of_slots_and_of_their_pages_hold_the_truth() {
    let mut rng = Rng::with_seed(12);
    let mut of_slots = Coverage::default();
    let mut of_pages = Coverage::default();
    let mut better = 0;
    for _ in 0..logs() {
        let rates = (0..6).map(|_| 0.5 * rng.f64()).collect();
        let carousel = Carousel { rates, odds: (0..6).map(|_| 0.2 + rng.f64()).collect() };
        let model = trained("--ccb_explore_adf --epsilon 0", &carousel.log(&mut rng, 500));
        let mut workspace = Workspace::new(&model);
        let blank = carousel.event(Default::default());
        let page = workspace.predict(&model, Input::Text(blank.as_bytes()), |_| model.predict_state());
        let Prediction::Slots(page) = page.unwrap() else { panic!("a page has slots") };
        let gain = |place: usize| {
            Carousel::SEEN[place] * carousel.rates[page[place][0].action as usize]
                - carousel.logged_reward(place, 0, &carousel.odds)
        };

        let found = judge(&carousel.log(&mut rng, 3000), &model);
        assert_eq!(found.segments.len(), 3);
        for (place, slot) in found.segments.iter().enumerate() {
            of_slots.add(slot.gain, gain(place));
        }
        of_pages.add(found.gain.unwrap(), (0..3).map(gain).sum());
        better += usize::from(found.verdict == Some(Verdict::Better));
    }
    of_slots.check("slots");
    of_pages.check("pages");
    println!("pages called better: {better} of {}", logs());
    assert!(better > logs() / 10, "{better}");
}

/// The mean reward of a learner that makes this many decisions on the site, and learns from them.
fn live_reward(site: &Site, flags: &str, decisions: usize, rng: &mut Rng) -> f64 {
    let mut learner = Learner::new(flags.parse().unwrap(), Level::new()).unwrap();
    let mut workspace = Workspace::new(&learner);
    let mut total = 0.0;
    let mut line = String::new();
    for _ in 0..decisions {
        let kind = rng.usize(..site.rates.len());
        let context = format!("| kind{kind}");
        let prediction =
            workspace.predict(&learner, Input::Text(context.as_bytes()), |_| learner.predict_state());
        let ranking = prediction.unwrap().ranking();
        let chosen = ranking[draw(rng, ranking.iter().map(|ranked| ranked.probability.into()))];
        let rate = site.rates[kind][chosen.action as usize];
        total += rate;
        line.clear();
        let cost = -i8::from(rng.f64() < rate);
        write!(line, "{}:{cost}:{} {context}", chosen.action + 1, chosen.probability).unwrap();
        workspace.learn(&mut learner, Input::Text(line.as_bytes())).unwrap();
    }
    total / decisions as f64
}

/// The mean of many live runs.
fn expected_live_reward(site: &Site, flags: &str, decisions: usize, rng: &mut Rng) -> f64 {
    mean(&(0..12).map(|_| live_reward(site, flags, decisions, rng)).collect::<Vec<_>>())
}

fn judge_flags(log: &str, flags: &str, explores: bool) -> PolicyFindings {
    let mut settings = Settings::default();
    settings.explores = explores;
    evaluate(log, vec![Candidate::progressive(flags).unwrap()], &settings).unwrap().policies.remove(0)
}

#[test]
fn the_intervals_of_a_replay_hold_what_live_runs_earn() {
    const LEARNERS: [&str; 3] = ["--epsilon 0", "--epsilon 0.2", "--bag 3"];
    let mut rng = Rng::with_seed(13);
    let mut coverage = Coverage::default();
    let mut errors = Vec::new();
    for number in 0..logs() {
        let flags = format!("--cb_explore 3 -b 8 {}", LEARNERS[number % 3]);
        let site = Site::new(&mut rng, 3, 3, 0.4, [1.0, 0.5][number % 2]);
        let found = judge_flags(&site.log(&mut rng, 4000), &flags, true);
        let truth = expected_live_reward(&site, &flags, found.effective_events as usize, &mut rng);
        coverage.add(found.dr, truth);
        errors.push(found.dr.value - truth);
    }
    coverage.check("replays");
    assert!(mean(&errors).abs() < 0.01, "{}", mean(&errors));
}

#[test]
fn a_greedy_learner_does_well_on_a_log_that_explores_and_badly_live_and_each_figure_says_which_it_is() {
    const GREEDY: &str = "--cb_explore 3 -b 8 --epsilon 0 --cb_type ips";
    let mut rng = Rng::with_seed(14);
    let rates = vec![vec![0.3, 0.8, 0.3], vec![0.3, 0.3, 0.8]];
    let site = Site { rates, ..Site::new(&mut rng, 2, 3, 0.0, 1.0) };
    let log = site.log(&mut rng, 12_000);

    let taught = judge_flags(&log, GREEDY, false);
    assert!(taught.dr.value > 0.7 && taught.measures.contains("not what it would earn live"), "{taught:?}");
    let replayed = judge_flags(&log, GREEDY, true);
    let live = expected_live_reward(&site, GREEDY, replayed.effective_events as usize, &mut rng);
    assert!(live < 0.6 && (replayed.dr.value - live).abs() < 0.1, "{live}, {replayed:?}");
    assert!(replayed.measures.contains("earned live"));
}

#[test]
fn of_twenty_candidates_that_are_no_better_one_is_seldom_called_better() {
    let mut rng = Rng::with_seed(15);
    let mut site = Site::new(&mut rng, 8, 4, 0.2, 1.0);
    let mut model = |_| site.model(&(0..8).map(|_| rng.usize(..4)).collect::<Vec<_>>(), 0.0).0;
    let models: Vec<Learner> = (0..20).map(&mut model).collect();
    for rates in &mut site.rates {
        *rates = vec![rates[0]; 4];
    }
    let mut fooled = 0;
    for _ in 0..logs() {
        let candidates = models.iter().map(candidate).collect();
        let findings = evaluate(&site.log(&mut rng, 1500), candidates, &Settings::default()).unwrap();
        let mut ranks: Vec<_> = findings.candidates().map(|policy| policy.rank.unwrap()).collect();
        ranks.sort_unstable();
        assert!(ranks.into_iter().eq(1..=20));
        fooled += usize::from(findings.candidates().any(|policy| policy.verdict == Some(Verdict::Better)));
    }
    println!("logs in which one of twenty was called better: {fooled} of {}", logs());
    assert!(100 * fooled <= 6 * logs(), "{fooled}");
}

#[test]
fn a_log_of_apprentice_mode_gets_no_verdict() {
    let mut rng = Rng::with_seed(16);
    let mut line = |is_apprentice: bool| {
        let action = rng.usize(..2);
        let click = -i8::from(rng.f64() < 0.1);
        let cost = if is_apprentice { -i8::from(action == 0) } else { click };
        let label = format!(r#""_label_cost":{cost},"_label_probability":0.5,"_labelIndex":{action}"#);
        let context = r#"{"_multi":[{"Item":{"id":"a"}},{"Item":{"id":"b"}}]}"#;
        format!("{{{label},\"_original_label_cost\":{click},\"c\":{context}}}\n")
    };
    let settings = Settings::from("--dsjson".parse::<leveret_core::Config>().unwrap());
    for (is_apprentice, reasons) in [(true, &["apprentice_mode"][..]), (false, &[])] {
        let log: String = (0..2000).map(|_| line(is_apprentice)).collect();
        let findings = evaluate(&log, vec![Candidate::progressive("--auto").unwrap()], &settings).unwrap();
        assert_eq!(codes(&findings.policies[0]), reasons);
        assert_eq!(findings.policies[0].verdict == Some(Verdict::Withheld), is_apprentice);
    }
}
