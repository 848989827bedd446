//! `Learner::fit`: every method from every source, and the callback.

use std::ops::ControlFlow;
use std::thread;

use leveret::data::{Dataset, Format};
use leveret::minibatch::{Device, Minibatch};
use leveret::parallel::{Coordinator, Sockets, Trust};
use leveret::replicas::{Bfgs, Node, Replicas, Transport};
use leveret::{
    Callback, DataSource, Error, Event, EventInfo, FitOptions, InputSpec, Learner, Method, PassInfo,
    PredictionFormats, PredictionText, ProgressInfo, Training,
};

use crate::Folder;

/// The examples of a log, which every source cuts into several batches, each at other places.
const EVENTS: u64 = 9000;

const FLAGS: &str = "-b 12 --passes 4 --decay_learning_rate 0.9";

fn log() -> String {
    let mut random = fastrand::Rng::with_seed(3);
    let line = |_| {
        let kind = random.u8(..20);
        let size = random.u8(1..50);
        let label = f32::from(kind % 3) + f32::from(size) / 50.0 + random.f32();
        format!("{label} |a kind{kind} size:{size} |b noise{}\n", random.u8(..))
    };
    (0..EVENTS).map(line).collect()
}

fn three() -> Replicas {
    Replicas::new(3.try_into().unwrap())
}

fn bfgs() -> FitOptions<'static> {
    FitOptions::new(Method::Bfgs(Bfgs::default()))
}

fn minibatches(device: Device) -> FitOptions<'static> {
    FitOptions::new(Method::Minibatch(Minibatch::new(64).on(device)))
}

/// Each way to run in one process, with the flags that ask the command line for it.
fn ways() -> Vec<(&'static str, FitOptions<'static>)> {
    let replicas = FitOptions::default().with_replicas(three());
    #[allow(unused_mut, reason = "only a build with the GPU adds to it")]
    let mut ways = vec![
        ("", FitOptions::default()),
        ("--minibatch 64", minibatches(Device::Cpu)),
        ("--bfgs", bfgs()),
        ("--bfgs --replicas 3", bfgs().with_replicas(three())),
        ("--replicas 3 --sync_every 1000", replicas.clone().syncing_every(1000.try_into().unwrap())),
        ("--replicas 3", replicas),
    ];
    #[cfg(feature = "gpu")]
    {
        let gpu = pollster::block_on(leveret::gpu::Gpu::new()).unwrap();
        ways.push(("--minibatch 64 --gpu", minibatches(Device::Gpu(gpu.clone()))));
        ways.push(("--bfgs --gpu", FitOptions::new(Method::BfgsOnGpu(Bfgs::default(), gpu))));
    }
    ways
}

fn fit(
    source: DataSource,
    options: &FitOptions,
    callback: &mut (impl Callback + Send),
) -> (Learner, Training) {
    let mut learner = Learner::new(FLAGS).unwrap();
    let training = learner.fit(source, options, callback).unwrap();
    (learner, training)
}

fn dataset(log: &str) -> Dataset {
    Dataset::parse(log.as_bytes(), Format::Vw, &FLAGS.parse().unwrap()).unwrap()
}

/// Has each of `count` threads do `work` as a node of one cluster on loopback.
fn on_nodes<R: Send>(count: usize, work: impl Fn(&mut Node) -> R + Sync) -> Vec<R> {
    let coordinator =
        Coordinator::start(([127, 0, 0, 1], 0).into(), Trust::Loopback, Sockets::TIMEOUT).unwrap();
    let port = coordinator.address().port();
    let run = |node| {
        let sockets = Sockets {
            span_server: "127.0.0.1".into(),
            span_server_port: port,
            unique_id: 0,
            total: count,
            node,
            timeout: Sockets::TIMEOUT,
            trust: Trust::Loopback,
        };
        work(&mut Node::join(Transport::Sockets(sockets)).unwrap())
    };
    thread::scope(|scope| {
        let nodes: Vec<_> = (0..count).map(|node| scope.spawn(move || run(node))).collect();
        nodes.into_iter().map(|node| node.join().unwrap()).collect()
    })
}

#[test]
fn every_method_gives_the_command_line_s_model_from_every_source() {
    let log = log();
    let dataset = dataset(&log);
    let folder = Folder::empty();
    let (start, end) = log.split_at(log[..log.len() / 3].rfind('\n').unwrap() + 1);
    for (name, content) in [("log", &log[..]), ("start", start), ("empty", ""), ("end", end)] {
        folder.write(name, content);
    }
    folder.write("log.lvd", dataset.save());
    let file = |name| InputSpec::file(folder.path(name));
    let sources = [
        ("a path", folder.path("log").into()),
        ("a cache", InputSpec { cache: Some(folder.path("cache")), ..file("log") }.into()),
        ("several files", vec![file("start"), file("empty"), file("end")].into()),
        ("a stored dataset", file("log.lvd").into()),
        ("a dataset", (&dataset).into()),
        ("text", DataSource::text(&log)),
    ];
    for (flags, options) in ways() {
        let expected = folder.model(&format!("{FLAGS} -d log {flags}"));
        for (name, source) in &sources {
            let (learner, training) = fit(source.clone(), &options, &mut ());
            assert!(learner.save() == expected, "`{flags}` from {name}");
            assert_eq!((training.passes, training.pass_events()), (4, EVENTS), "`{flags}` from {name}");
        }
    }
}

#[test]
fn nodes_learn_from_memory_what_replicas_do_and_resume_from_its_checkpoints() {
    let log = log();
    let dataset = dataset(&log);
    let folder = Folder::empty();
    for method in [Method::Online, Method::Bfgs(Bfgs::default())] {
        let options = || FitOptions::new(method.clone());
        let expected = fit(DataSource::text(&log), &options().with_replicas(three()), &mut ()).0.save();
        for source in [DataSource::text(&log), DataSource::from(&dataset)] {
            let run = |node: &mut Node| {
                node.is_shared = true;
                node.checkpoint = Some(folder.path("checkpoints"));
                let mut counter = Counter::default();
                let (learner, _) = fit(source.clone(), &options().on_node(node), &mut counter);
                assert!(learner.save() == expected);
                counter.events
            };
            assert!(on_nodes(3, run).iter().all(|events| *events >= EVENTS));
            assert_eq!(on_nodes(3, run), [0; 3]);
        }
    }
}

#[test]
fn every_method_names_the_file_and_the_line_of_a_fault_and_refuses_no_data() {
    let folder = Folder::empty();
    let bad = format!("{}1 |a size:nan\n", log());
    folder.write("good", log());
    folder.write("bad", &bad);
    let files = vec![InputSpec::file(folder.path("good")), InputSpec::file(folder.path("bad"))];
    for (flags, options) in ways() {
        let error =
            |source: DataSource| Learner::new(FLAGS).unwrap().fit(source, &options, &mut ()).unwrap_err();
        let in_text = error(DataSource::text(&bad));
        assert!(matches!(in_text, Error::Input { line, .. } if line == EVENTS + 1), "{flags}: {in_text}");
        assert_eq!(error(files.clone().into()), Error::content(&folder.path("bad"), in_text), "{flags}");
        for empty in [DataSource::text("\n"), (&Dataset::default()).into(), Vec::new().into()] {
            assert_eq!(error(empty).code(), "invalid_input", "{flags}");
        }
    }
}

#[test]
fn minibatches_are_not_shared_and_show_no_predictions() {
    let options = minibatches(Device::Cpu);
    let mut learner = Learner::new("").unwrap();
    let shared = learner.fit(DataSource::text("1 | a"), &options.clone().with_replicas(three()), &mut ());
    assert!(shared.unwrap_err().to_string().contains("--replicas"));
    let predicting = learner.fit(DataSource::text("1 | a"), &options, &mut Predictions::default());
    assert!(predicting.unwrap_err().to_string().contains("--predictions"));
}

/// Counts what it is told, and stops the run at a given call.
#[derive(Default)]
struct Counter {
    events: u64,
    progress_calls: usize,
    passes: Vec<u32>,
    stop_at_progress: Option<usize>,
    stop_after_pass: Option<u32>,
}

fn stop_if(is_due: bool) -> Result<ControlFlow<()>, Error> {
    Ok(if is_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
}

impl Callback for Counter {
    fn on_event(&mut self, _: &mut EventInfo) -> Result<(), Error> {
        self.events += 1;
        Ok(())
    }

    fn on_progress(&mut self, _: &ProgressInfo) -> Result<ControlFlow<()>, Error> {
        self.progress_calls += 1;
        stop_if(self.stop_at_progress == Some(self.progress_calls))
    }

    fn on_pass_end(&mut self, info: &PassInfo) -> Result<ControlFlow<()>, Error> {
        self.passes.push(info.training.passes);
        stop_if(self.stop_after_pass == Some(info.training.passes))
    }
}

#[test]
fn every_method_reports_each_pass_and_stops_after_any() {
    let log = log();
    for (flags, options) in ways() {
        let mut counter = Counter::default();
        let (_, training) = fit(DataSource::text(&log), &options, &mut counter);
        assert!(counter.passes == [1, 2, 3, 4] && !training.is_stopped(), "{flags}");
        for last in 1..4 {
            let mut counter = Counter { stop_after_pass: Some(last), ..Counter::default() };
            let (learner, training) = fit(DataSource::text(&log), &options, &mut counter);
            assert!(training.is_stopped() && training.passes == last, "{flags}: {training:?}");
            assert!(counter.passes.into_iter().eq(1..=last), "{flags}");
            let value = |event| learner.predict(event).unwrap().value().unwrap();
            assert!(value("|a kind2 size:25") > value("|a kind0 size:25") + 0.5, "{flags}, {last}");
        }
    }
}

#[test]
fn every_method_stops_in_the_middle_of_a_pass_with_what_it_has_learned() {
    // Replicas learn what was queued before the stop: up to 135 batches of 64 KiB, or about 26 such logs.
    let log = log().repeat(40);
    for (flags, options) in ways() {
        let mut counter = Counter { stop_at_progress: Some(3), ..Counter::default() };
        let (learner, training) = fit(DataSource::text(&log), &options, &mut counter);
        assert!(training.is_stopped() && training.passes == 0, "{flags}");
        assert_eq!((counter.progress_calls, counter.passes.len()), (3, 0), "{flags}");
        assert!((1..36 * EVENTS).contains(&learner.totals().events), "{flags}: {:?}", learner.totals());
    }
}

#[test]
fn one_node_stops_all_with_one_model() {
    let log = log();
    for method in [Method::Online, Method::Bfgs(Bfgs::default())] {
        let options = || FitOptions::new(method.clone()).syncing_every(500.try_into().unwrap());
        let ends = on_nodes(2, |node| {
            let mut counter =
                Counter { stop_after_pass: (node.rank() == 1).then_some(2), ..Counter::default() };
            let (learner, training) = fit(DataSource::text(&log), &options().on_node(node), &mut counter);
            assert!(training.is_stopped() && training.passes == 2);
            learner.save()
        });
        assert!(ends[0] == ends[1]);
    }
}

#[cfg(unix)]
#[test]
fn a_run_stops_while_its_pipe_is_silent() {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let one_thread = Some(std::num::NonZeroUsize::MIN);
    for options in
        [FitOptions::default(), minibatches(Device::Cpu), FitOptions::default().with_replicas(three())]
    {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(b"1 | a\n2 | b\n3 | half").unwrap();
        let pipe =
            InputSpec { threads: one_thread, ..InputSpec::file(format!("/dev/fd/{}", reader.as_raw_fd())) };
        let mut learner = Learner::new("").unwrap();
        let mut counter = Counter { stop_at_progress: Some(20), ..Counter::default() };
        assert!(learner.fit(pipe, &options, &mut counter).unwrap().is_stopped());
        assert_eq!(learner.totals().events, 2);
    }
}

#[derive(Default)]
struct Predictions {
    text: Vec<u8>,
    values: Vec<f32>,
    held_out: u64,
}

impl Callback for Predictions {
    fn wants_prediction(&self, _: &Training, _: &Event) -> bool {
        true
    }

    fn on_event(&mut self, info: &mut EventInfo) -> Result<(), Error> {
        self.values.push(info.prediction().unwrap().value().unwrap());
        self.held_out += u64::from(info.is_held_out());
        Ok(())
    }

    fn prediction_formats(&self) -> PredictionFormats {
        PredictionFormats { predictions: true, raw: false }
    }

    fn on_predictions(&mut self, text: &PredictionText) -> Result<(), Error> {
        self.text.extend(&text.predictions);
        Ok(())
    }
}

#[test]
fn a_callback_gets_the_predictions_that_the_command_line_writes() {
    let log = log();
    let folder = Folder::empty();
    folder.write("log", &log);
    for (count, options) in [(1, FitOptions::default()), (3, FitOptions::default().with_replicas(three()))] {
        folder.run(&format!("{FLAGS} -d log -p predictions --replicas {count}"));
        let mut predictions = Predictions::default();
        fit(DataSource::from(&dataset(&log)), &options, &mut predictions);
        assert!(predictions.text == folder.read("predictions"));

        // Only the first replica shows its events.
        assert_eq!(predictions.values.len() as u64, 4 * EVENTS / count);
        assert_eq!(predictions.held_out, 4 * EVENTS / count / 10);
        for (line, value) in
            folder.text("predictions").lines().step_by(count as usize).zip(predictions.values)
        {
            assert!((line.parse::<f32>().unwrap() - value).abs() < 1e-5);
        }
    }
}
