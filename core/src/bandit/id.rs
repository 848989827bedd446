//! The id of a decision.

use alloc::{string::String, vec::Vec};

use crate::format::hex_digit;
use crate::util::bytes::{ByteReader, Field, Truncated};

/// A decision's name: when it was made, and 64 random bits. It is spelled as 32 hexadecimal digits, and ids sort by time.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DecisionId {
    /// The high bits are milliseconds since 1970. The low `COUNT_BITS` count the decisions within that millisecond.
    pub(super) stamp: u64,
    pub(super) nonce: u64,
}

impl DecisionId {
    pub(super) const COUNT_BITS: u32 = crate::data::LoggedDecision::COUNT_BITS;

    /// Reads what [`Self::spell`] wrote, or gives `None` for any other text.
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() != 32 {
            return None;
        }
        let (stamp, nonce) = text.as_bytes().split_at(16);
        Some(Self { stamp: parse_hex(stamp)?, nonce: parse_hex(nonce)? })
    }

    /// The id as users see it.
    pub fn spell(self) -> String {
        let mut text = String::with_capacity(32);
        push_hex(self.stamp, &mut text);
        push_hex(self.nonce, &mut text);
        text
    }

    /// When the decision was made, in milliseconds since 1970, or later if the clock had gone back.
    pub fn time(self) -> u64 {
        self.stamp >> Self::COUNT_BITS
    }

    /// The id's 128 bits in four words, the highest first.
    pub fn words(self) -> [u32; 4] {
        [self.stamp >> 32, self.stamp, self.nonce >> 32, self.nonce].map(|word| word as u32)
    }
}

impl Field for DecisionId {
    fn put(self, out: &mut Vec<u8>) {
        self.stamp.put(out);
        self.nonce.put(out);
    }

    fn take(reader: &mut ByteReader) -> Result<Self, Truncated> {
        Ok(Self { stamp: reader.get()?, nonce: reader.get()? })
    }
}

/// Appends 16 hexadecimal digits.
pub(super) fn push_hex(number: u64, text: &mut String) {
    for digit in (0..16).rev() {
        text.push(hex_digit((number >> (4 * digit)) as u8).into());
    }
}

/// Unlike `u64::from_str_radix`, it takes no sign.
fn parse_hex(digits: &[u8]) -> Option<u64> {
    let mut value = 0;
    for &digit in digits {
        value = (value << 4) | u64::from(char::from(digit).to_digit(16)?);
    }
    Some(value)
}
