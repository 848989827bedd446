//! An `--auto` model of release 0.1.0 opens with its scores, and hands over to today's model.

use fastrand::Rng;

use crate::{learn, predict, reload};

const MODEL: &[u8] = include_bytes!("../../../tests/stored/auto-shop.lvr");
const EVENTS: &str = include_str!("../../../tests/stored/shop.vw");
/// What 0.1.0 wrote with `-r`.
const SCORES: &str = include_str!("../../../tests/stored/auto-shop.scores");

/// Events in which the action `liked` always earns 3, and the other nothing.
fn log(liked: usize, events: usize, random: &mut Rng) -> String {
    let event = |_| {
        let shown = random.usize(..2);
        let label = format!("0:{}:0.5 ", if shown == liked { -3 } else { 0 });
        let line = |action| format!("{}|Item id=a{action}\n", if action == shown { &label } else { "" });
        format!("shared |User age:25\n{}{}\n", line(0), line(1))
    };
    (0..events).map(event).collect()
}

fn has_old_model(file: &[u8]) -> bool {
    file.windows(4).any(|tag| tag == b"AUTO")
}

#[test]
fn it_has_its_scores_before_and_after_it_is_saved_again() {
    let opened = reload(MODEL, "").unwrap();
    assert_eq!(EVENTS.split("\n\n").count(), SCORES.split_whitespace().count());
    for learner in [&opened, &reload(&opened.save(), "").unwrap()] {
        for (event, scores) in EVENTS.split("\n\n").zip(SCORES.split_whitespace()) {
            let prediction = predict(learner, event);
            for expected in scores.split(',') {
                let (action, score) = expected.split_once(':').unwrap();
                let ranked =
                    prediction.ranking().iter().find(|each| each.action.to_string() == action).unwrap();
                assert!(
                    (ranked.score - score.parse::<f32>().unwrap()).abs() < 1e-3,
                    "{prediction:?}: {scores}"
                );
            }
        }
    }
}

#[test]
fn it_goes_on_learning_and_in_the_end_is_dropped() {
    const QUESTION: &str = "shared |User age:25\n|Item id=a0\n|Item id=a1";
    let mut random = Rng::with_seed(1);
    let mut learner = reload(MODEL, "").unwrap();
    // The action that the old model ranks last turns out to be the good one.
    let liked = predict(&learner, QUESTION).ranking()[1].action as usize;

    learn(&mut learner, &log(liked, 200, &mut random)).unwrap();
    let best = predict(&learner, QUESTION).ranking()[0];
    assert!(best.action as usize == liked && (best.score + 3.0).abs() < 0.5, "{best:?}");
    assert!(has_old_model(&learner.save()));

    let mut resumed = reload(&learner.save(), "").unwrap();
    let more = log(liked, 2000, &mut random);
    learn(&mut learner, &more).unwrap();
    learn(&mut resumed, &more).unwrap();
    assert!(learner.save() == resumed.save());
    assert!(!has_old_model(&learner.save()));
}
