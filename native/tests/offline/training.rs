//! The default policy, trained on another policy's log.

use fastrand::Rng;
use leveret::Learner;

use crate::Folder;

/// An event that offers `items` items, of which one may have been `shown` with this label.
fn event(items: usize, shown: Option<(usize, String)>) -> String {
    let label = |item| shown.as_ref().filter(|(shown, _)| *shown == item).map_or("", |(_, label)| label);
    let actions: String = (0..items).map(|item| format!("{} |Item id=i{item}\n", label(item))).collect();
    format!("shared |User all\n{actions}\n")
}

fn logged(rng: &mut Rng, items: usize, shown: usize, rate: f64, probability: f64) -> String {
    event(items, Some((shown, format!("0:{}:{probability}", -i8::from(rng.f64() < rate)))))
}

/// The share of the traffic that a model of the log gives to the first of the items.
fn traffic_of_first(log: &str, items: usize) -> f32 {
    let mut learner = Learner::new("--auto").unwrap();
    learner.learn(log).unwrap();
    let prediction = Learner::load(&learner.save()).unwrap().predict(event(items, None)).unwrap();
    prediction.ranking().iter().find(|ranked| ranked.action == 0).unwrap().probability
}

/// A log of two items, of which the first is half as good again. In good times, which triple both rates, the logger
/// favours the second.
fn confounded_log(seed: u64, is_good_time: impl Fn(usize, &mut Rng) -> bool) -> String {
    let mut rng = Rng::with_seed(seed);
    let visit = |number| {
        let is_good = is_good_time(number, &mut rng);
        let first = if is_good { 0.1 } else { 0.9 };
        let shown = usize::from(rng.f64() >= first);
        let rate = [0.06, 0.04][shown] * if is_good { 3.0 } else { 1.0 };
        logged(&mut rng, 2, shown, rate, [first, 1.0 - first][shown])
    };
    (0..20_000).map(visit).collect()
}

#[test]
fn the_better_action_wins_where_the_base_rate_changes_with_the_logger() {
    for seed in 0..10 {
        let share = traffic_of_first(&confounded_log(seed, |number, _| number >= 10_000), 2);
        assert!(share > 0.5, "{seed}: {share}");
    }
}

#[test]
fn the_better_action_wins_where_the_logger_knew_what_the_log_lacks() {
    for seed in 0..10 {
        let share = traffic_of_first(&confounded_log(seed, |_, rng| rng.bool()), 2);
        assert!(share > 0.5, "{seed}: {share}");
    }
}

#[test]
fn traffic_goes_to_the_item_that_the_log_supports_and_not_to_those_that_it_has_hardly_seen() {
    const ITEMS: usize = 80;
    for seed in 0..15 {
        let mut rng = Rng::with_seed(seed);
        let visit = |_| match rng.f64() < 1.0 / 3.0 {
            true => logged(&mut rng, ITEMS, 0, 0.015, 1.0 / 3.0),
            false => {
                let shown = rng.usize(1..ITEMS);
                logged(&mut rng, ITEMS, shown, 0.004, 2.0 / 3.0 / (ITEMS - 1) as f64)
            }
        };
        let share = traffic_of_first(&(0..10_000).map(visit).collect::<String>(), ITEMS);
        assert!(share >= 0.7, "{seed}: {share}");
    }
}

#[test]
fn a_log_that_starts_confounded_and_then_draws_evenly_is_learned_to_its_end() {
    let mut rng = Rng::with_seed(3);
    let visit = |_| {
        let shown = rng.usize(..2);
        logged(&mut rng, 2, shown, [0.05, 0.2][shown], 0.5)
    };
    let log = confounded_log(1, |_, rng| rng.bool()) + &(0..150_000).map(visit).collect::<String>();
    assert!(traffic_of_first(&log, 2) < 0.1);
}

#[test]
fn a_table_whose_actions_appear_one_by_one_teaches_each_plan_its_item() {
    let folder = Folder::empty();
    for seed in 0..10 {
        let mut rng = Rng::with_seed(seed);
        let row = |_| {
            let [plan, item] = [rng.usize(..3), rng.usize(..4)];
            format!("p{plan},i{item},{},0.25\n", u8::from(rng.f64() < if plan == item { 0.1 } else { 0.04 }))
        };
        folder.write("log.csv", "plan,item,click,p\n".to_owned() + &(0..15_000).map(row).collect::<String>());
        folder.run("--auto -d log.csv --action item --reward click --probability p -f model.lvr");
        let said = folder.run("explain -i model.lvr -d log.csv");
        for plan in 0..3 {
            let line = said.lines().find(|line| line.contains(&format!(" p{plan} "))).expect(&said);
            assert!(line.contains(&format!("i{plan} (9")), "{seed}: {said}");
        }
    }
}

#[test]
fn a_model_that_does_not_learn_can_give_its_best_guess() {
    let folder = Folder::empty();
    let mut rng = Rng::with_seed(1);
    for name in ["past", "log"] {
        let visit = |_| {
            let shown = rng.usize(..2);
            logged(&mut rng, 2, shown, [0.1, 0.3][shown], 0.5)
        };
        folder.write(name, (0..1000).map(visit).collect::<String>());
    }
    folder.run("--auto -d past -f model.lvr");
    folder.run("-t -i model.lvr --epsilon 0 -d log -p guesses");
    assert!(folder.text("guesses").split_whitespace().all(|line| line == "1:1,0:0"));
    assert!(folder.run("eval -d log -i model.lvr --epsilon 0").contains("model.lvr: better"));
    assert!(folder.fail("-i model.lvr --epsilon 0 -d log").contains("--epsilon"));
}

#[test]
fn a_log_without_probabilities_teaches_the_default_policy_and_nothing_else() {
    const MISSING: &str = "the label has no probability";
    let folder = Folder::empty();
    let mut rng = Rng::with_seed(2);
    let mut table = String::from("item,click\n");
    let mut text = String::new();
    let mut json = String::new();
    for _ in 0..600 {
        let shown = rng.usize(..2);
        let click = i8::from(rng.f64() < [0.1, 0.4][shown]);
        table += &format!("i{shown},{click}\n");
        text += &event(2, Some((shown, format!("0:{}", -click))));
        let actions = r#""_multi":[{"Item":{"id":"i0"}},{"Item":{"id":"i1"}}]"#;
        json += &format!("{{\"_label_cost\":{},\"_labelIndex\":{shown},{actions}}}\n", -click);
    }
    for (log, flags) in [(table, "--action item --reward click"), (text, ""), (json, "--json")] {
        folder.write("log", log);
        let said = folder.run(&format!("--auto -d log {flags} -f model.lvr"));
        assert!(said.contains("warning: the log has no probabilities"), "{said}");
        let explained = folder.run(&format!("explain -i model.lvr -d log {flags}"));
        assert!(explained.lines().nth(3).unwrap().starts_with("i1 "), "{explained}");
        for refused in ["--cb_explore_adf", "eval -i model.lvr", "eval --auto"] {
            let said = folder.fail(&format!("{refused} -d log {flags}"));
            assert!(said.contains(MISSING), "{refused} {flags}: {said}");
        }
    }
}
