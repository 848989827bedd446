//! A model knows the events that it learned, and no others.

use fastrand::Rng;
use leveret_core::estimate::Diagnostic;
use leveret_core::{Learner, Sketch};

use crate::site::{Site, text};
use crate::{codes, judge, trained};

const FLAGS: &str = "--cb_explore 4 -b 10";

fn is_recognised(log: &str, model: &Learner) -> bool {
    codes(&judge(log, model)).contains(&"trained_on_log")
}

/// From a site where nearly every event is the same to one where none is.
fn sites(rng: &mut Rng) -> [Site; 6] {
    let shapes =
        [(1, 0.005, 1), (1, 0.03, 1), (4, 0.2, 1), (4, 0.2, 300), (4, 1.0, 3000), (4, 1.0, u32::MAX)];
    shapes.map(|(kinds, epsilon, ids)| Site { ids, ..Site::new(rng, kinds, 4, 0.02, epsilon) })
}

#[test]
fn a_fresh_log_is_never_taken_for_the_training_log() {
    let mut rng = Rng::with_seed(1);
    let rounds = std::env::var("LEVERET_LOGS").map_or(2, |logs| logs.parse::<usize>().unwrap() / 10);
    for round in 0..rounds {
        for (at, site) in sites(&mut rng).iter().enumerate() {
            let model = trained(FLAGS, &site.log(&mut rng, [300, 20_000][round % 2]));
            for events in [30, 1000, 30_000] {
                assert!(!is_recognised(&site.log(&mut rng, events), &model), "{round} {at} {events}");
            }
        }
    }
}

#[test]
fn the_training_log_is_recognised_whole_or_in_part() {
    let mut rng = Rng::with_seed(2);
    for (at, site) in sites(&mut rng).iter().enumerate().skip(2) {
        let visits = site.visits(&mut rng, 40_000);
        let model = trained(FLAGS, &text(&visits[..30_000]));
        for part in [0..30_000, 0..15_000, 29_500..30_000, 29_000..40_000] {
            assert!(is_recognised(&text(&visits[part.clone()]), &model), "{at} {part:?}");
        }
        assert!(!is_recognised(&text(&visits[30_000..]), &model), "{at}");
        let log = text(&visits[..2000]);
        assert!(is_recognised(&log, &trained(&format!("{FLAGS} --passes 3"), &log)), "{at}");
    }
}

#[test]
fn an_old_stretch_of_varied_events_is_recognised() {
    let mut rng = Rng::with_seed(6);
    let [.., site] = sites(&mut rng);
    let visits = site.visits(&mut rng, 30_000);
    let model = trained(FLAGS, &text(&visits));
    for age in [1500, 5000, 10_000, 30_000] {
        assert!(is_recognised(&text(&visits[30_000 - age..][..age / 3]), &model), "{age}");
    }
}

#[test]
fn varied_events_are_recognised_in_any_order() {
    let mut rng = Rng::with_seed(3);
    for (at, site) in sites(&mut rng).iter().enumerate().skip(3) {
        let mut visits = site.visits(&mut rng, 5000);
        let model = trained(FLAGS, &text(&visits));
        rng.shuffle(&mut visits);
        assert!(is_recognised(&text(&visits), &model), "{at}");
    }
}

#[test]
fn the_warning_says_where_training_ended() {
    let mut rng = Rng::with_seed(4);
    let [.., site] = sites(&mut rng);
    let visits = site.visits(&mut rng, 20_000);
    let found = judge(&text(&visits), &trained(FLAGS, &text(&visits[..12_345])));
    assert_eq!(found.doubts, [Diagnostic::TrainedOnLog { last_line: Some(12_345) }]);
}

#[test]
fn sketches_merge_in_any_order() {
    let mut rng = Rng::with_seed(5);
    let [.., site] = sites(&mut rng);
    let [a, b, c] = [(); 3].map(|()| trained(FLAGS, &site.log(&mut rng, 1000)).sketch().clone());
    let merged = |parts: &[&Sketch]| {
        let mut all = Sketch::default();
        for part in parts {
            all.merge(part);
        }
        all
    };
    assert_eq!(merged(&[&a]), a);
    assert_ne!(merged(&[&a, &b]), merged(&[&a, &b, &c]));
    assert_eq!(merged(&[&a, &b, &c]), merged(&[&c, &merged(&[&b, &a]), &c]));
}
