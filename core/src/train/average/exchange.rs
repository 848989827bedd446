//! The message of the jobs that combine tables.

use alloc::vec::Vec;

use serde::{Serialize, de::DeserializeOwned};

use crate::model::block::Block;
use crate::parallel::{Chunking, Codec, Serde};

/// A message that is a small head and any number of blocks.
#[derive(Debug, Clone, Default)]
pub struct Exchange<H> {
    /// The part that is not blocks. It is sent first, as a chunk of its own.
    pub head: H,
    /// The blocks, of which those past `len` are only kept for their memory.
    blocks: Vec<Block>,
    len: usize,
}

impl<H> Exchange<H> {
    /// The blocks of the message.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks[..self.len]
    }

    /// Gives the message `len` blocks, all of which the caller must write over.
    pub fn resize(&mut self, len: usize) -> &mut [Block] {
        self.blocks.resize_with(self.blocks.len().max(len), Block::default);
        self.len = len;
        &mut self.blocks[..len]
    }

    /// Trades blocks with another message.
    pub fn swap_blocks<G>(&mut self, other: &mut Exchange<G>) {
        core::mem::swap(&mut self.blocks, &mut other.blocks);
        core::mem::swap(&mut self.len, &mut other.len);
    }

    /// Adds another message, or a chunk of one.
    pub fn combine(&mut self, other: &Self, heads: impl FnOnce(&mut H, &H)) {
        heads(&mut self.head, &other.head);
        for (own, other) in self.blocks[..self.len].iter_mut().zip(other.blocks()) {
            own.combine(other);
        }
    }
}

/// The codec and chunking of an [`Exchange`]. Blocks are moved, and sent from where they are.
#[derive(Debug, Clone, Copy)]
pub struct ByBlock;

/// The first bytes of a head. A block starts with its number, and none has this one.
const HEAD_MARK: &[u8] = &[u8::MAX; 4];

impl<H: Serialize + DeserializeOwned + Default> Codec<Exchange<H>> for ByBlock {
    fn encode<'a>(&self, chunk: &'a Exchange<H>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        if let Some(block) = chunk.blocks().first() {
            return block.bytes();
        }
        buffer.extend_from_slice(HEAD_MARK);
        Serde.encode(&chunk.head, buffer)
    }

    fn decode(&self, bytes: &[u8], chunk: &mut Exchange<H>) -> Option<()> {
        chunk.head = H::default();
        match bytes.strip_prefix(HEAD_MARK) {
            Some(head) => {
                chunk.resize(0);
                Serde.decode(head, &mut chunk.head)
            }
            None => chunk.resize(1)[0].read(bytes),
        }
    }
}

impl<H: Default> Chunking<Exchange<H>> for ByBlock {
    fn count(&self, message: &Exchange<H>) -> usize {
        1 + message.len
    }

    fn split(&self, message: &mut Exchange<H>, index: usize, chunk: &mut Exchange<H>) {
        if index == 0 {
            chunk.head = core::mem::take(&mut message.head);
            chunk.resize(0);
        } else {
            chunk.head = H::default();
            core::mem::swap(&mut chunk.resize(1)[0], &mut message.blocks[index - 1]);
        }
    }

    /// The message grows by the blocks that come, and not by the number that a peer declares.
    fn join(&self, message: &mut Exchange<H>, index: usize, _: usize, chunk: &mut Exchange<H>) {
        if index == 0 {
            message.head = core::mem::take(&mut chunk.head);
            message.len = 0;
        } else if let [block] = &mut chunk.blocks[..chunk.len] {
            let at = message.len;
            core::mem::swap(&mut message.resize(at + 1)[at], block);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_s_count_and_its_surplus_heads_make_no_blocks() {
        let mut message = Exchange::<u8>::default();
        let mut chunk = Exchange::default();
        for index in 0..3 {
            ByBlock.decode(&[HEAD_MARK, &[7]].concat(), &mut chunk).unwrap();
            ByBlock.join(&mut message, index, usize::MAX, &mut chunk);
        }
        assert_eq!((message.head, message.blocks().len()), (7, 0));
    }
}
