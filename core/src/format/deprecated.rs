//! Old names that other modules still use.

use super::{DatasetReader, LabelAdapter, TextReader};
use crate::data::SourceInfo;
use crate::util::error::FileError;

#[doc(hidden)]
#[deprecated(note = "use TextReader")]
pub type Reader = TextReader;

impl TextReader {
    #[doc(hidden)]
    #[deprecated(note = "use source_info")]
    pub fn reading(&self) -> SourceInfo {
        self.source_info()
    }
}

impl LabelAdapter {
    #[doc(hidden)]
    #[deprecated(note = "use source_info")]
    pub fn reading(&self) -> SourceInfo {
        self.source_info()
    }
}

impl DatasetReader {
    #[doc(hidden)]
    #[deprecated(note = "use START_LENGTH")]
    pub const START: usize = Self::START_LENGTH;
    #[doc(hidden)]
    #[deprecated(note = "use SECTION_HEAD_LENGTH")]
    pub const HEAD: usize = Self::SECTION_HEAD_LENGTH;
    #[doc(hidden)]
    #[deprecated(note = "use TRAILING_BYTES")]
    pub const GOES_ON: FileError = Self::TRAILING_BYTES;

    #[doc(hidden)]
    #[deprecated(note = "use section_rest_length")]
    pub fn remaining(head: &[u8; Self::SECTION_HEAD_LENGTH]) -> u64 {
        Self::section_rest_length(head)
    }

    #[doc(hidden)]
    #[deprecated(note = "use skip_section")]
    pub fn leave_to_copy(&mut self, section: &[u8]) -> bool {
        self.skip_section(section)
    }
}
