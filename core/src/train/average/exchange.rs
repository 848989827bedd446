//! The message of the jobs that combine tables.

use alloc::vec::Vec;

use serde::{Serialize, de::DeserializeOwned};

use super::Block;
use crate::parallel::{Chunking, Codec, Serde};

/// A small head, and any number of blocks.
#[derive(Debug, Clone, Default)]
pub struct Exchange<H> {
    /// It goes first, as a chunk of its own.
    pub head: H,
    /// Those past `len` are kept for their memory.
    blocks: Vec<Block>,
    len: usize,
}

impl<H> Exchange<H> {
    /// The blocks.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks[..self.len]
    }

    /// Makes it `len` blocks, all of which the caller must write over.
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
        self.blocks[..self.len].iter_mut().zip(other.blocks()).for_each(|(own, other)| own.combine(other));
    }
}

/// The codec and chunking of an [`Exchange`]. Blocks are moved, and sent from where they are.
#[derive(Debug, Clone, Copy)]
pub struct ByBlock;

/// No block has this number.
const HEAD_MARK: &[u8] = &[u8::MAX; 4];

impl<H: Serialize + DeserializeOwned + Default> Codec<Exchange<H>> for ByBlock {
    fn encode<'a>(&self, chunk: &'a Exchange<H>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        chunk.blocks().first().map_or_else(
            || {
                buffer.extend_from_slice(HEAD_MARK);
                Serde.encode(&chunk.head, buffer)
            },
            Block::bytes,
        )
    }

    fn decode(&self, bytes: &[u8], chunk: &mut Exchange<H>) -> Option<()> {
        chunk.head = H::default();
        let head = bytes.strip_prefix(HEAD_MARK);
        match (chunk.resize(usize::from(head.is_none())), head) {
            ([block], _) => block.read(bytes),
            (_, head) => Serde.decode(head?, &mut chunk.head),
        }
    }
}

impl<H: Default> Chunking<Exchange<H>> for ByBlock {
    fn count(&self, message: &Exchange<H>) -> usize {
        1 + message.len
    }

    fn split(&self, message: &mut Exchange<H>, index: usize, chunk: &mut Exchange<H>) {
        chunk.head = if index == 0 { core::mem::take(&mut message.head) } else { H::default() };
        if let [block] = chunk.resize(index.min(1)) {
            core::mem::swap(block, &mut message.blocks[index - 1]);
        }
    }

    /// The message grows by the blocks that come, and not by the number that a peer declares.
    fn join(&self, message: &mut Exchange<H>, index: usize, _: usize, chunk: &mut Exchange<H>) {
        if index == 0 {
            (message.head, message.len) = (core::mem::take(&mut chunk.head), 0);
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
        let (mut message, mut chunk) = <(Exchange<u8>, Exchange<u8>)>::default();
        for index in 0..3 {
            ByBlock.decode(&[HEAD_MARK, &[7]].concat(), &mut chunk).unwrap();
            ByBlock.join(&mut message, index, usize::MAX, &mut chunk);
        }
        assert_eq!((message.head, message.blocks().len()), (7, 0));
    }
}
