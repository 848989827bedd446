use alloc::vec::Vec;

use crate::config::{Config, Use};
use crate::learner::Learner;
use crate::model::Audit;
use crate::util::bytes::Sink;
use crate::util::error::ConfigError;

/// Old name.
#[deprecated(note = "use Learner::save_for_shipping")]
pub fn without_replay(model: Vec<u8>) -> Vec<u8> {
    match Learner::load(&model, &Config::default(), fearless_simd::Level::baseline()) {
        Ok(learner) => learner.save_for_shipping(),
        Err(_) => model,
    }
}

#[allow(missing_docs)]
impl Config {
    #[deprecated(note = "use check_use(Use::VwFormat)")]
    pub fn check_fits_vw(&self) -> Result<(), ConfigError> {
        self.check_use(Use::VwFormat)
    }

    #[deprecated(note = "use check_uses with Use::Audit, Use::ReadableModel or Use::InvertHash")]
    pub fn check_has_terms(&self, flag: &'static str) -> Result<(), ConfigError> {
        self.check_use(match flag {
            "--audit" => Use::Audit,
            "--invert_hash" => Use::InvertHash,
            _ => Use::ReadableModel,
        })
    }

    #[deprecated(note = "use check_use(Use::Gpu)")]
    pub fn check_one_regression(&self, _: &'static str) -> Result<(), ConfigError> {
        self.check_use(Use::Gpu)
    }
}

#[allow(missing_docs)]
impl Learner {
    #[deprecated(note = "use save_readable, which returns a Result")]
    pub fn save_readable_to(&self, names: Option<&Audit>, sink: Sink) {
        let _ = self.save_readable(names, sink);
    }
}
