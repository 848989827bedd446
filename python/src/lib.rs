//! The module `leveret._native`. It converts arguments and results, and leaves all else to the crate `leveret`.
//! `leveret/_native.pyi` has the types and the documentation of its calls.

mod arrow;
mod bandit;
mod bandit_options;
mod data;
mod decision;
mod errors;
mod evaluation;
mod frame;
mod interrupt;
mod learner;
mod logs;
mod results;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bandit::{Bandit, Catalogue};
    #[pymodule_export]
    use crate::decision::Decision;
    #[pymodule_export]
    use crate::evaluation::{Findings, evaluate};
    #[pymodule_export]
    use crate::frame::Frame;
    #[pymodule_export]
    use crate::learner::{Actions, Learner, fit};
    #[pymodule_export]
    use crate::results::Ranked;

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    // Python aligns its objects to no more than this, and PyO3 does not check. A stricter value must be boxed.
    const _: () = assert!(
        align_of::<(Actions, Bandit, Catalogue, Decision, Findings, Frame, Learner, Ranked)>()
            <= 2 * size_of::<usize>()
    );

    /// Runs the command line, and returns its exit status.
    #[pyfunction]
    fn main(py: Python, launcher: Vec<OsString>, words: Vec<OsString>) -> u8 {
        py.detach(|| leveret::cli::main(launcher, words))
    }

    /// Is called in the child of a fork.
    #[pyfunction]
    fn after_fork() {
        crate::bandit::note_fork();
    }
}
