//! `--auto` on small simulated sites, whose best action is known.

use fastrand::Rng;
use leveret_core::{Input, Learner, Level, Outcome, Ranked, Workspace};

use crate::logs::{Kind, Log};
use crate::{learn, learner, predict, reload, trained};

/// A context as a line of text, and the actions that are on offer in it.
struct Visit {
    context: String,
    actions: Vec<Action>,
}

struct Action {
    line: String,
    /// The probability of a success.
    chance: f32,
}

fn action(line: impl Into<String>, chance: f32) -> Action {
    Action { line: line.into(), chance }
}

/// Plays `events` visits, and returns the mean regret of the last third. `reward_of` is told whether there was a
/// success.
fn regret(
    flags: &str,
    events: usize,
    reward_of: impl Fn(bool) -> f32,
    visit: impl Fn(&mut Rng, usize) -> Visit,
) -> f32 {
    let mut learner = learner(flags);
    let mut workspace = Workspace::new(&learner);
    let mut random = Rng::with_seed(3);
    let mut regret = 0.0;
    for event in 0..events {
        let Visit { context, actions: offered } = visit(&mut random, event);
        let lines: String = offered.iter().map(|action| format!("{}\n", action.line)).collect();
        let actions = workspace.prepare(&learner, Input::Text(lines.as_bytes())).unwrap();
        let context = Input::Text(context.as_bytes());
        let state = learner.predict_state();
        let ranking = workspace.rank(&learner, context, &actions, |_| state).unwrap().ranking();
        assert_sound(ranking, 0.01);
        let Ranked { action, probability, .. } = *draw(ranking, &mut random);
        let chance = offered[action as usize].chance;
        if event >= events - events / 3 {
            regret += offered.iter().map(|action| action.chance).fold(0.0, f32::max) - chance;
        }
        let outcome = Outcome { action, cost: -reward_of(random.f32() < chance), probability };
        workspace.learn_outcome(&mut learner, context, &actions, outcome).unwrap();
    }
    regret / (events / 3) as f32
}

/// Draws an action by its probability.
fn draw<'a>(ranking: &'a [Ranked], random: &mut Rng) -> &'a Ranked {
    let mut remaining = random.f32();
    for ranked in ranking {
        remaining -= ranked.probability;
        if remaining < 0.0 {
            return ranked;
        }
    }
    &ranking[0]
}

/// Asserts that the scores are finite, and that the probabilities add up to 1 and give each action its part of
/// `epsilon`.
fn assert_sound(ranking: &[Ranked], epsilon: f64) {
    let probabilities = || ranking.iter().map(|ranked| f64::from(ranked.probability));
    assert!((probabilities().sum::<f64>() - 1.0).abs() < 1e-5, "{ranking:?}");
    assert!(probabilities().all(|share| share >= epsilon / ranking.len() as f64), "{ranking:?}");
    assert!(ranking.iter().all(|ranked| ranked.score.is_finite()), "{ranking:?}");
}

fn click(is_success: bool) -> f32 {
    is_success.into()
}

/// Actions of which only the `best` is likely to succeed.
fn one_of(actions: usize, best: usize) -> Vec<Action> {
    (0..actions).map(|id| action(format!("| id={id}"), if id == best { 0.9 } else { 0.1 })).collect()
}

/// No straight line parts the inside of a circle from the outside. Choosing blindly has a regret of 0.4.
fn circle(scale: f32, offset: f32) -> impl Fn(&mut Rng, usize) -> Visit {
    move |random, _| {
        let x = 2.0 * random.f32() - 1.0;
        let y = 2.0 * random.f32() - 1.0;
        let context = format!("| x:{:e} y:{y} id={}", x * scale + offset, random.u32(..10_000));
        Visit { context, actions: one_of(2, usize::from(x * x + y * y < 0.64)) }
    }
}

#[test]
fn it_learns_a_nonlinear_reward_at_any_scale_of_features_and_rewards() {
    for (scale, offset) in [(1.0, 0.0), (1e18, 0.0), (1e-25, 0.0), (3.0, 1e5)] {
        let regret = regret("--auto", 900, click, circle(scale, offset));
        assert!(regret < 0.1, "features times {scale} plus {offset}: {regret}");
    }
    for (low, high) in [(0.0, 1e12), (0.0, 1e-20), (-501.0, -500.0), (1e6, 1e6 + 1.0)] {
        let regret = regret("--auto", 900, |won| if won { high } else { low }, circle(1.0, 0.0));
        assert!(regret < 0.1, "rewards from {low} to {high}: {regret}");
    }
}

#[test]
fn one_wild_value_does_not_spoil_its_feature() {
    let visit = |random: &mut Rng, event| circle(if event == 50 { 1e15 } else { 1.0 }, 0.0)(random, event);
    assert!(regret("--auto", 900, click, visit) < 0.1);
}

#[test]
fn it_finds_the_cross_that_matters_among_actions_that_never_return() {
    let visit = |random: &mut Rng, _| {
        let taste = random.u32(..4);
        let noise: String = (0..8).map(|field| format!(" n{field}={}", random.u32(..50))).collect();
        let article = |topic| {
            action(format!("| id={} topic={topic}", random.u32(..)), if topic == taste { 0.6 } else { 0.1 })
        };
        Visit { context: format!("| taste={taste}{noise}"), actions: (0..4).map(article).collect() }
    };
    let regret = regret("--auto", 1500, click, visit);
    assert!(regret < 0.03, "{regret}, where choosing blindly has 0.375");
}

#[test]
fn it_tries_an_action_that_comes_late() {
    let visit = |_: &mut Rng, event| {
        let mut actions = vec![action("| old", 0.5), action("| older", 0.2)];
        if event >= 900 {
            actions.push(action("| new", 0.9));
        }
        Visit { context: "| visitor".into(), actions }
    };
    assert!(regret("--auto", 1500, click, visit) < 0.03);
}

#[test]
fn it_tells_apart_actions_that_are_only_numbers() {
    let price = |price: i32| action(format!("| price:{price}"), if price == 30 { 0.8 } else { 0.2 });
    let visit = |_: &mut Rng, _| Visit {
        context: "| visitor".into(),
        actions: [10, 20, 30, 40, 50].map(price).into(),
    };
    assert!(regret("--auto", 600, click, visit) < 0.05);
}

#[test]
fn a_half_life_lets_it_follow_a_change() {
    let visit = |random: &mut Rng, event: usize| {
        let taste = random.usize(..3);
        let mut actions = one_of(3, taste);
        // The old favourite stays as good as it was, so only exploring again can find the new one.
        actions[taste].chance = 0.5;
        actions[(taste + 1) % 3].chance = if event < 2000 { 0.0 } else { 1.0 };
        Visit { context: format!("| taste={taste}"), actions }
    };
    let [lasting, fading] =
        ["--auto", "--auto --half_life 200"].map(|flags| regret(flags, 3900, click, visit));
    assert!(fading < 0.1 && fading < lasting / 2.0, "{fading} against {lasting}");
}

#[test]
fn it_learns_from_the_log_of_another_policy() {
    let mut random = Rng::with_seed(5);
    let mut event = || {
        let taste = random.usize(..3);
        // The logger nearly always shows the first action, whoever comes.
        let shown = if random.f32() < 0.7 { 0 } else { random.usize(..3) };
        let cost = -click(random.f32() < if shown == taste { 0.5 } else { 0.2 });
        let label = format!("0:{cost}:{} ", if shown == 0 { 0.8 } else { 0.1 });
        let line = |action| format!("{}|Item i{action}\n", if action == shown { &label } else { "" });
        format!("shared |User t{taste}\n{}\n", (0..3).map(line).collect::<String>())
    };
    let learner = trained("--auto --epsilon 0.3", &(0..3000).map(|_| event()).collect::<String>());
    assert_eq!(learner.warnings(), []);
    for taste in 0..3 {
        let prediction = predict(&learner, &format!("shared |User t{taste}\n|Item i0\n|Item i1\n|Item i2"));
        let best = prediction.ranking()[0];
        assert_sound(prediction.ranking(), 0.3);
        assert!(best.action == taste && (best.score + 0.5).abs() < 0.1, "{prediction:?}");
    }
}

#[test]
fn the_order_of_features_changes_nothing() {
    let log = Log::new(Kind::Actions, 40).text();
    let reverse_features = |line: &str| {
        let Some((label, rest)) = line.split_once('|') else { return "\n".into() };
        let (namespace, features) = rest.split_once(' ').unwrap();
        format!("{label}|{namespace} {}\n", features.rsplit(' ').collect::<Vec<_>>().join(" "))
    };
    let reversed: String = log.lines().map(reverse_features).collect();
    assert!(trained("--auto", &log).save() == trained("--auto", &reversed).save());
}

#[test]
fn a_context_that_each_action_repeats_is_a_context() {
    let log = Log::new(Kind::Actions, 40);
    let repeat = |event: &String| {
        let (context, actions) = event.strip_prefix("shared").unwrap().split_once('\n').unwrap();
        actions.trim_end().lines().map(|action| format!("{action}{context}\n")).collect::<String>() + "\n"
    };
    let repeated: String = log.texts.iter().map(repeat).collect();
    let question = &log.texts[0];
    assert_eq!(
        predict(&trained("--auto", &repeated), question),
        predict(&trained("--auto", &log.text()), question)
    );
}

#[test]
fn extreme_events_leave_sound_probabilities() {
    let mut learner = learner("--auto -b 8 --half_life 100");
    let mut random = Rng::with_seed(9);
    let numbers = ["1", "-1", "1e-38", "1e19", "-1e19", "0.5", "1e-44", "0"];
    for _ in 0..600 {
        let actions = random.usize(1..5);
        let cost = numbers[random.usize(..8)];
        let mut row = || {
            let features = (0..random.usize(..6))
                .map(|_| format!(" f{}:{}", random.u8(..4), numbers[random.usize(..8)]));
            format!("|{}\n", features.collect::<String>())
        };
        let event = format!("shared {}0:{cost}:1 {}", row(), (0..actions).map(|_| row()).collect::<String>());
        learn(&mut learner, &event).unwrap();
        assert_sound(predict(&learner, &event).ranking(), 0.01);
    }
}

#[test]
fn what_it_cannot_honour_is_refused_by_name() {
    let cases = [
        "-q UA",
        "--squarecb",
        "--learning_rate 1",
        "--passes 2",
        "--oaa 3",
        "--slates",
        "--epsilon 0",
        "--half_life 3",
    ];
    for flag in cases {
        let refusal =
            Learner::new(format!("--auto {flag}").parse().unwrap(), Level::new()).unwrap_err().to_string();
        assert!(refusal.contains(flag.split(' ').next().unwrap()), "{flag}: {refusal}");
    }
    assert!(Learner::new("--cb_explore_adf --half_life 500".parse().unwrap(), Level::new()).is_err());
    assert!(reload(&learner("--cb_explore_adf").save(), "--auto").is_err());
    let learner = learner("--auto");
    assert!(learner.config().check_use(leveret_core::Use::VwFormat).is_err());
}

/// It has an embedding that is still being fitted, a full table, sizes, a sweep under way and changes to find.
#[test]
fn saving_at_any_time_and_going_on_equals_never_stopping() {
    let mut random = Rng::with_seed(2);
    let mut event = |number: usize| {
        let shown = random.usize(..6);
        let is_liked = shown == number / 400;
        let cost =
            if random.f32() < if is_liked { 0.8 } else { 0.1 } { -1.0 - 9.0 * random.f32() } else { 0.0 };
        let vector: String = (0..40).map(|at| format!(" {at}:{}", random.f32())).collect();
        let label = format!("0:{cost}:0.2 ");
        let line =
            |action| format!("{}| id={action} price:{action}\n", if action == shown { &label } else { "" });
        format!(
            "shared |User page={} |Text{vector}\n{}\n",
            random.u8(..),
            (0..6).map(line).collect::<String>()
        )
    };
    let events: Vec<String> = (0..1200).map(&mut event).collect();
    let mut resumed = learner("--auto -b 10");
    for piece in events.chunks(37) {
        learn(&mut resumed, &piece.concat()).unwrap();
        resumed = reload(&resumed.save(), "").unwrap();
    }
    assert!(resumed.save() == trained("--auto -b 10", &events.concat()).save());
}
