use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use leveret::replicas::{Distribute, Replicas};
use leveret::{Learner, ThreadedLearner};
use serde::Serialize;

use crate::{Folder, examples, figure, sample_events};

const BANDIT: &str = "--cb_explore_adf -q UA";

#[derive(Serialize)]
struct Decision {
    #[serde(rename = "_multi")]
    actions: Vec<Action>,
}

#[derive(Serialize)]
struct Action {
    x: Vec<f32>,
    y: Vec<f32>,
    #[serde(rename = "_label", skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

impl Decision {
    fn draw(random: &mut fastrand::Rng) -> Self {
        let chosen = random.usize(..10);
        let action = |position| {
            let mut vector =
                || [1.0].into_iter().chain((0..500).map(|_| f32::from(random.u8(1..)) / 256.0)).collect();
            let x = vector();
            let y = vector();
            Action { x, y, label: (position == chosen).then(|| format!("0:{}:0.5", 0.25 + random.f32())) }
        };
        Self { actions: (0..10).map(action).collect() }
    }

    fn text(&self) -> String {
        let vector = |values: &[f32]| {
            values.iter().enumerate().map(|(at, value)| format!(" {at}:{value}")).collect::<String>()
        };
        let line = |Action { x, y, label }: &Action| {
            format!("{} |x{} |y{}\n", label.as_deref().unwrap_or(""), vector(x), vector(y))
        };
        self.actions.iter().map(line).collect::<String>() + "\n"
    }
}

pub fn threaded(flags: &str, count: usize, sync_every: u64) -> ThreadedLearner {
    let replicas = Replicas { count: count.try_into().unwrap(), distribute: Distribute::RoundRobin };
    ThreadedLearner::start(Learner::new(flags).unwrap(), replicas, sync_every.try_into().ok()).unwrap()
}

#[test]
fn a_learner_that_cannot_be_averaged_is_refused_at_the_start() {
    let replicas = Replicas::new(2.try_into().unwrap());
    let started = ThreadedLearner::start(Learner::new("--cb_explore_adf --net 4").unwrap(), replicas, None);
    assert!(started.err().unwrap().to_string().contains("--net"));
}

#[test]
fn sockets_text_and_structs_give_one_model() {
    const FLAGS: &str = "--cb_adf --rank_all --interact xy";
    let mut random = fastrand::Rng::with_seed(1);
    let decisions: Vec<_> = (0..1000).map(|_| Decision::draw(&mut random)).collect();
    let texts: Vec<_> = decisions.iter().map(Decision::text).collect();
    let folder = Folder::new();
    for ranks in [2, 3, 4, 8] {
        folder.deal(&texts, ranks);
        let (model, summary) = folder.cluster(ranks, FLAGS);
        assert!(folder.replicas(ranks, FLAGS) == (model.clone(), summary.clone()));

        let from_text = threaded(FLAGS, ranks, 0);
        let from_structs = threaded(FLAGS, ranks, 0);
        for (text, decision) in texts.iter().zip(&decisions) {
            from_text.learn(text).unwrap();
            from_structs.learn_value(decision).unwrap();
        }
        for (learner, training) in [from_text, from_structs].map(|threaded| threaded.finish().unwrap()) {
            assert!(learner.save() == model);
            assert_eq!((training.totals.events, &training.totals), (1000, learner.totals()));
            assert!(summary.contains(&format!("average loss = {:.6}\n", training.loss().unwrap())));
            assert_eq!(figure(&summary, "total feature number"), training.totals.terms as f64);
        }
        folder.run(&format!("{FLAGS} -d part0 -f alone.lvr"));
        let scores = |model| Learner::load(model).unwrap().predict(&texts[0]).unwrap();
        assert_ne!(scores(&folder.read("alone.lvr")), scores(&model));
    }
}

#[test]
fn every_learner_averages_alike_on_threads_and_sockets() {
    let folder = Folder::new();
    let bandits =
        ["--squarecb", "--cover 3", "--bag 3 --cb_type dr --cb_sample", "--regcb", "--first 50", "--coin"];
    let signs = examples(500, |score| score.signum().to_string());
    let rules = [
        "--ftrl --l1 0.01",
        "--sgd -l 0.001 --passes 3 --decay_learning_rate 0.5",
        "--normalized --l2 0.001",
        "--loss_function logistic --passes 30 --l1 0.0001",
        "--initial_weight 0.1 --initial_t 2 -b 3",
        "--bfgs --passes 6 --l2 1",
        "-b 20 -t",
    ];
    let suites = [
        (sample_events(), bandits.map(|policy| format!("{BANDIT} {policy}")).to_vec()),
        (signs, rules.map(String::from).to_vec()),
        (
            examples(500, |score| (score.abs() as u8 + 1).to_string()),
            vec!["--oaa 3".into(), "--cbify 3".into()],
        ),
    ];
    for (events, learners) in suites {
        folder.deal(&events, 3);
        for (flags, sync) in
            learners.iter().zip(["--sync_every 50", "--sync_every 64", ""].into_iter().cycle())
        {
            let flags = format!("{flags} {sync}");
            assert!(folder.cluster(3, &flags) == folder.replicas(3, &flags), "{flags}");
        }
    }
}

#[test]
fn one_replica_is_the_plain_learner() {
    let folder = Folder::new();
    for flags in ["", "--passes 3 --l1 0.00001"] {
        let model = |team: &str| folder.model(&format!("{BANDIT} -d log {flags} {team}"));
        assert!(model("") == model("--replicas 1 --sync_every 7"));
    }
}

#[test]
fn predictions_keep_the_order_of_the_input() {
    let folder = Folder::new();
    let events: Vec<_> =
        (0..30_000).map(|event| format!("{} 'e{event}| f{}\n", event % 7, event % 13)).collect();
    folder.deal(&events, 3);
    folder.run("--replicas 3 -d all -p all.out -r all.raw");
    let all = folder.text("all.out");
    for part in 0..3 {
        folder.run(&format!("-d part{part} -p part.out"));
        assert!(all.lines().skip(part).step_by(3).eq(folder.text("part.out").lines()));
    }
    assert_eq!(folder.text("all.raw").lines().count(), events.len());

    let random = |flags: &str| {
        folder.model(&format!("--replicas 3 --distribute random --sync_every 999 -d all -p out {flags}"))
    };
    assert!(random("") == random("--threads 1"));
    assert!(
        folder.text("out").lines().enumerate().all(|(event, line)| line.ends_with(&format!(" e{event}")))
    );
    let first = folder.text("out");
    random("--random_seed 1");
    assert_ne!(first, folder.text("out"));
}

#[test]
fn a_pipe_gets_each_answer_at_once() {
    let folder = Folder::new();
    let mut child = folder
        .command("--replicas 2 --quiet -p -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for event in 0..5 {
        writeln!(input, "1 'e{event}| a").unwrap();
        assert!(output.next().unwrap().unwrap().ends_with(&format!("e{event}")));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_fault_names_its_line_and_saves_nothing() {
    let folder = Folder::new();
    let mut events = examples(20_000, |score| (score.abs() as u8 + 1).to_string());
    events[0] = "3 | last\n".into();
    for (line, cause) in [("1 | a:nan\n", "NaN"), ("0 | a\n", "class 0")] {
        events[15_000] = line.into();
        folder.deal(&events, 0);
        let said = folder.fail("--oaa 3 --replicas 2 -d all -f model.lvr");
        assert!(said.contains("all: line 15001") && said.contains(cause), "{said}");
        assert!(!folder.path("model.lvr").exists());
        let said = folder.run("--oaa 3 --replicas 2 -d all --skip_malformed -p out");
        assert!(said.contains("skipped = 1\n") && said.contains("line 15001"), "{said}");
        assert_eq!(folder.text("out").lines().count(), 19_999);
    }
    folder.write("empty", "");
    assert!(folder.fail("--replicas 2 -d empty").contains("no example"));
}

#[test]
fn several_producers_feed_it_and_requests_wait_for_a_sync() {
    let learner = threaded(BANDIT, 3, 1000);
    let events = sample_events();
    let statistics = learner.statistics().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for event in events.iter().cycle().take(300) {
                    learner.learn(event).unwrap();
                }
            });
        }
    });
    assert_eq!(statistics.wait().unwrap().totals.events, 1000);

    assert!(learner.learn(format!("{}0:1:7 |Article a", events[0])).is_err());
    let saved = learner.save().unwrap();
    assert!(saved.take().is_none());
    learner.sync().unwrap();
    let saved = saved.wait().unwrap();
    let last = learner.statistics().unwrap();
    let (learner, training) = learner.finish().unwrap();
    assert!(learner.save() == saved);
    assert_eq!((training.totals.events, last.wait().unwrap().totals.events), (1200, 1200));

    let abandoned = threaded("", 2, 0).save().unwrap();
    assert!(abandoned.wait().is_err());
}
