//! Ctrl-C and SIGTERM, which end the learning early and keep what was learned.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Notes the first signal that comes.
#[derive(Default)]
pub struct Interrupt {
    has_come: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    is_armed: bool,
}

impl Interrupt {
    /// Starts to catch a signal. Until this call there is nothing to keep, and a signal ends the process. So does a
    /// second one after it.
    pub fn arm(&mut self) {
        if !std::mem::replace(&mut self.is_armed, true) {
            for signal in [SIGINT, SIGTERM] {
                // Without a handler the run only stops less gently.
                _ = flag::register_conditional_default(signal, Arc::clone(&self.has_come))
                    .and_then(|_| flag::register_usize(signal, Arc::clone(&self.signal), signal as usize))
                    .and_then(|_| flag::register(signal, Arc::clone(&self.has_come)));
            }
        }
    }

    pub fn has_come(&self) -> bool {
        self.has_come.load(SeqCst)
    }

    /// Dies of the signal, which tells a shell to stop its script too.
    pub fn exit(&self, news: &str) -> ! {
        crate::terminal::tell(&format!("interrupted: {news}"));
        let signal = self.signal.load(SeqCst) as i32;
        _ = low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal)
    }
}

/// Gives the file at `path` a second name, if there is one, so that a model that was cut short does not destroy a
/// finished one.
pub fn keep_previous(path: &Path) -> Result<Option<PathBuf>> {
    let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else { return Ok(None) };
    let numbered = |number: u32| crate::paths::with_suffix(path, &format!(".previous-{number}"));
    let free = (1..).map(numbered).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let kept = fs::hard_link(&file, &free).or_else(|_| fs::copy(&file, &free).map(drop));
    kept.with_context(|| format!("interrupted, and {} could not be written", free.display()))?;
    Ok(Some(free))
}
