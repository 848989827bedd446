//! Ctrl-C and SIGTERM, which end the learning early and keep what was learned.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];
/// A second signal within this time is the same request. `timeout` sends one to its child and one to its group.
const ECHO_TIME: Duration = Duration::from_millis(500);

/// Whether a signal ends the process at once.
static IS_FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// Notes the first signal that comes.
#[derive(Default)]
pub struct Interrupt {
    /// Its number, or 0.
    signal: Arc<AtomicUsize>,
    is_armed: bool,
}

/// Makes a signal end a container's first process, which would ignore any that it has no handler for.
pub fn heed_signals_as_init() {
    for signal in SIGNALS.into_iter().filter(|_| process::id() == 1) {
        _ = flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&IS_FATAL));
    }
}

impl Interrupt {
    /// Starts to catch a signal. Until this call there is nothing to keep, and a signal ends the process. So does a
    /// later one after it.
    pub fn arm(&mut self) {
        if std::mem::replace(&mut self.is_armed, true) {
            return;
        }
        for signal in SIGNALS {
            // Without a handler the run only stops less gently.
            _ = flag::register_conditional_default(signal, Arc::clone(&IS_FATAL))
                .and_then(|_| flag::register_usize(signal, Arc::clone(&self.signal), signal as usize));
        }
        IS_FATAL.store(false, SeqCst);
        let signal = Arc::clone(&self.signal);
        _ = thread::Builder::new().spawn(move || {
            while signal.load(SeqCst) == 0 {
                thread::sleep(ECHO_TIME / 5);
            }
            thread::sleep(ECHO_TIME);
            IS_FATAL.store(true, SeqCst);
        });
    }

    pub fn has_come(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    /// Dies of the signal, which tells a shell to stop its script too.
    pub fn exit(&self, news: &str) -> ! {
        crate::cli::terminal::tell(&format!("interrupted: {news}"));
        let signal = self.signal.load(SeqCst) as i32;
        if process::id() != 1 {
            _ = low_level::emulate_default_handler(signal);
        }
        process::exit(128 + signal)
    }
}

/// Gives the file at `path` a second name, if there is one, so that a model that was cut short does not destroy a
/// finished one.
pub fn keep_previous(path: &Path) -> Result<Option<PathBuf>> {
    let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else { return Ok(None) };
    let numbered = |number: u32| crate::cli::paths::with_suffix(path, &format!(".previous-{number}"));
    let free = (1..).map(numbered).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let kept = fs::hard_link(&file, &free).or_else(|_| fs::copy(&file, &free).map(drop));
    kept.with_context(|| format!("interrupted, and {} could not be written", free.display()))?;
    Ok(Some(free))
}
