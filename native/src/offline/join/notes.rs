//! What the join's two sorts carry, as bytes.

use leveret_core::join::{Claim, Refusal};

/// For the sort by id: a line's claim, and a reward's text.
pub(super) fn write_claim(Claim { time, reward, content }: Claim, text: &[u8], out: &mut Vec<u8>) {
    out.clear();
    out.extend_from_slice(&time.unwrap_or(f64::NAN).to_ne_bytes());
    out.extend_from_slice(&content.to_ne_bytes());
    write_reward(reward, text, out);
}

pub(super) fn read_claim(bytes: &[u8]) -> (Claim, &[u8]) {
    let (time, bytes) = split(bytes);
    let (content, bytes) = split(bytes);
    let (reward, text) = read_reward(bytes);
    let time = Some(f64::from_ne_bytes(time)).filter(|time| !time.is_nan());
    (Claim { time, reward, content: u64::from_ne_bytes(content) }, text)
}

/// For the sort back into the order of the input. The notes on one line sort as they are listed here, so what
/// became of a decision comes just before it.
pub(super) enum Note<'a> {
    Joined(f32),
    /// The text is empty if a `Decision` follows.
    Refused(Refusal, &'a [u8]),
    /// With the reward that it had, and its fields.
    Decision(Option<f32>, &'a [u8]),
}

const JOINED: u8 = 0;
const DECISION: u8 = u8::MAX;

impl<'a> Note<'a> {
    pub fn write<'b>(&self, out: &'b mut Vec<u8>) -> &'b [u8] {
        let (kind, reward, text) = match *self {
            Self::Joined(reward) => (JOINED, Some(reward), &[][..]),
            Self::Refused(refusal, text) => (1 + refusal as u8, None, text),
            Self::Decision(reward, fields) => (DECISION, reward, fields),
        };
        out.clear();
        out.push(kind);
        write_reward(reward, text, out);
        out
    }

    pub fn read(bytes: &'a [u8]) -> Self {
        let (reward, text) = read_reward(&bytes[1..]);
        match bytes[0] {
            JOINED => Self::Joined(reward.unwrap_or_default()),
            DECISION => Self::Decision(reward, text),
            kind => Self::Refused(Refusal::ALL[usize::from(kind - 1)], text),
        }
    }
}

fn write_reward(reward: Option<f32>, text: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(&reward.unwrap_or(f32::NAN).to_ne_bytes());
    out.extend_from_slice(text);
}

fn read_reward(bytes: &[u8]) -> (Option<f32>, &[u8]) {
    let (reward, text) = split(bytes);
    (Some(f32::from_ne_bytes(reward)).filter(|reward| !reward.is_nan()), text)
}

fn split<const N: usize>(bytes: &[u8]) -> ([u8; N], &[u8]) {
    (std::array::from_fn(|at| bytes[at]), &bytes[N..])
}
