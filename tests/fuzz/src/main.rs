//! Every parser and loader as a libFuzzer target, in one program. `./dev fuzz` runs it.
//!
//! What a target accepts it also uses, since a loader can let through what only breaks later.

#![no_main]

#[path = "../../../core/tests/engine/logs.rs"]
mod logs;
mod peers;
mod served;
mod stored;
mod tables;
mod texts;

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use leveret::engine::Learner;

/// One parser or loader to fuzz.
struct Target {
    name: &'static str,
    run: fn(&[u8]),
    /// Inputs that are whole and valid, to start from.
    seeds: fn() -> Vec<Vec<u8>>,
}

const TARGETS: [Target; 15] = [
    Target { name: "text", run: texts::text, seeds: texts::text_seeds },
    Target { name: "json", run: texts::json, seeds: texts::json_seeds },
    Target { name: "values", run: texts::values, seeds: texts::value_seeds },
    Target { name: "libsvm", run: texts::libsvm, seeds: texts::libsvm_seeds },
    Target { name: "csv", run: texts::csv, seeds: texts::csv_seeds },
    Target { name: "tables", run: tables::run, seeds: tables::seeds },
    Target { name: "multislot", run: texts::multislot, seeds: texts::multislot_seeds },
    Target { name: "arguments", run: texts::arguments, seeds: texts::argument_seeds },
    Target { name: "lvr", run: stored::lvr, seeds: stored::lvr_seeds },
    Target { name: "lvd", run: stored::lvd, seeds: stored::lvd_seeds },
    Target { name: "vw", run: stored::vw, seeds: stored::vw_seeds },
    Target { name: "bbnet", run: stored::net, seeds: stored::bbnet_seeds },
    Target { name: "events", run: served::events, seeds: served::event_seeds },
    Target { name: "requests", run: served::request, seeds: served::request_seeds },
    Target { name: "sockets", run: peers::run, seeds: peers::seeds },
];

/// The run's folder, which is named after its target and has the folders `corpus` and `found`.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| env::var_os("FUZZ_FOLDER").expect("FUZZ_FOLDER").into());
static TARGET: LazyLock<&Target> =
    LazyLock::new(|| TARGETS.iter().find(|target| FOLDER.ends_with(target.name)).expect("a target's name"));
/// The input that is being run, for the panic hook to save.
static INPUT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

libfuzzer_sys::fuzz_target!(init: start(), |input: &[u8]| {
    input.clone_into(&mut INPUT.lock().unwrap());
    _ = panic::catch_unwind(|| (TARGET.run)(input));
});

/// Writes the target's seeds into its corpus, and installs the panic hook.
fn start() {
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(FOLDER.join(format!("corpus/seed-{number}")), seed).unwrap();
    }
    // The first input to panic at each place is kept, and the search goes on.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map_or(String::new(), |at| format!("{}-{}", at.file(), at.line()));
        let path = FOLDER.join("found").join(place.replace('/', "-").trim_start_matches(['-', '.']));
        if !path.exists() {
            eprintln!("{panic}\n{}", std::backtrace::Backtrace::capture());
            fs::write(path, &*INPUT.lock().unwrap()).unwrap();
        }
    }));
}

/// A learner with these flags, and so small a table that it takes no time to make.
fn learner(flags: &str) -> Learner {
    Learner::new(format!("{flags} -b 6").parse().expect(flags), leveret::best_level()).expect(flags)
}

/// The one of `choices` that an input's first byte picks, and the rest of the input.
fn pick<'a, T: Copy>(choices: &[T], input: &'a [u8]) -> (T, &'a [u8]) {
    let (first, rest) = input.split_first().unwrap_or((&0, &[]));
    (choices[usize::from(*first) % choices.len()], rest)
}

/// An input for each of `choices`: the byte with which [`pick`] picks it, and then its `content`.
fn seed_per_choice<T: Copy, B: AsRef<[u8]>>(choices: &[T], content: impl Fn(T) -> B) -> Vec<Vec<u8>> {
    (0..).zip(choices).map(|(first, choice)| [&[first], content(*choice).as_ref()].concat()).collect()
}
