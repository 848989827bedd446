//! How inputs and outputs pass between processes.

use alloc::{boxed::Box, vec::Vec};

use bytemuck::Pod;
use serde::{Serialize, de::DeserializeOwned};

/// A message's codec and chunking.
pub struct Wire<'a, T> {
    /// Of one chunk.
    pub codec: Box<dyn Codec<T> + 'a>,
    /// Of the whole.
    pub chunking: Box<dyn Chunking<T> + 'a>,
}

/// Turns a message, or a chunk of one, into bytes and back.
pub trait Codec<T> {
    /// The bytes of `message`: its own memory, or `buffer`, which starts empty.
    fn encode<'a>(&self, message: &'a T, buffer: &'a mut Vec<u8>) -> &'a [u8];

    /// Writes over `message`. `None` says that the bytes are not one.
    fn decode(&self, bytes: &[u8], message: &mut T) -> Option<()>;
}

/// Cuts a message into chunks of its own type. All mappers must cut their outputs alike.
pub trait Chunking<T> {
    /// The number of chunks, which is at least 1.
    fn count(&self, message: &T) -> usize;

    /// Copies or moves a chunk out of the message. If the message is needed again, [`Self::join`] follows.
    fn split(&self, message: &mut T, index: usize, chunk: &mut T);

    /// Copies or moves a chunk into a message, which may have had another length. Chunks come in order.
    fn join(&self, message: &mut T, index: usize, count: usize, chunk: &mut T);
}

/// The codec of a number, or a `Vec` of plain values: the bytes that they have in memory.
#[derive(Debug, Clone, Copy)]
pub struct Raw;

impl<T: Pod> Codec<Vec<T>> for Raw {
    fn encode<'a>(&self, message: &'a Vec<T>, _: &'a mut Vec<u8>) -> &'a [u8] {
        bytemuck::cast_slice(message)
    }

    fn decode(&self, bytes: &[u8], message: &mut Vec<T>) -> Option<()> {
        message.resize(bytes.len().checked_div(size_of::<T>())?, T::zeroed());
        let target: &mut [u8] = bytemuck::cast_slice_mut(message);
        (target.len() == bytes.len()).then(|| target.copy_from_slice(bytes))
    }
}

macro_rules! raw_numbers {
    ($($type:ty),*) => {$(
        impl Codec<$type> for Raw {
            fn encode<'a>(&self, message: &'a $type, _: &'a mut Vec<u8>) -> &'a [u8] {
                bytemuck::bytes_of(message)
            }

            fn decode(&self, bytes: &[u8], message: &mut $type) -> Option<()> {
                bytemuck::try_pod_read_unaligned(bytes).ok().map(|number| *message = number)
            }
        }
    )*};
}
raw_numbers!((), u32, u64, i32, i64, f32, f64);

/// The codec of any type that `serde` knows, in postcard's compact format.
#[derive(Debug, Clone, Copy)]
pub struct Serde;

impl<T: Serialize + DeserializeOwned> Codec<T> for Serde {
    fn encode<'a>(&self, message: &'a T, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        // A type that postcard cannot write arrives as no bytes, which the receiver refuses.
        *buffer = postcard::to_extend(message, core::mem::take(buffer)).unwrap_or_default();
        buffer
    }

    fn decode(&self, bytes: &[u8], message: &mut T) -> Option<()> {
        postcard::from_bytes(bytes).ok().map(|decoded| *message = decoded)
    }
}

/// A message as one chunk.
#[derive(Debug, Clone, Copy)]
pub struct Whole;

impl<T> Chunking<T> for Whole {
    fn count(&self, _: &T) -> usize {
        1
    }

    fn split(&self, message: &mut T, _: usize, chunk: &mut T) {
        core::mem::swap(message, chunk);
    }

    fn join(&self, message: &mut T, _: usize, _: usize, chunk: &mut T) {
        core::mem::swap(message, chunk);
    }
}

/// A `Vec` in chunks of this many items.
#[derive(Debug, Clone, Copy)]
pub struct Slices(pub usize);

impl<T: Clone> Chunking<Vec<T>> for Slices {
    fn count(&self, message: &Vec<T>) -> usize {
        message.len().div_ceil(self.0.max(1)).max(1)
    }

    fn split(&self, message: &mut Vec<T>, index: usize, chunk: &mut Vec<T>) {
        chunk.clear();
        chunk.extend_from_slice(message.chunks(self.0.max(1)).nth(index).unwrap_or_default());
    }

    fn join(&self, message: &mut Vec<T>, index: usize, count: usize, chunk: &mut Vec<T>) {
        let start = (index * self.0.max(1)).min(message.len());
        let kept = chunk.len().min(message.len() - start);
        message[start..start + kept].clone_from_slice(&chunk[..kept]);
        message.extend_from_slice(&chunk[kept..]);
        if index + 1 == count {
            message.truncate(start + chunk.len());
        }
    }
}
