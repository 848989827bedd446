//! How inputs and outputs pass between processes.

use alloc::{boxed::Box, vec::Vec};

use bytemuck::Pod;
use serde::{Serialize, de::DeserializeOwned};

/// How a job's inputs and outputs pass between processes.
pub struct Transports<'a, I, O> {
    /// How the inputs go to the mappers.
    pub input: Transport<'a, I>,
    /// How the outputs come back.
    pub output: Transport<'a, O>,
}

/// How one kind of message passes between processes.
pub struct Transport<'a, T> {
    /// How a chunk becomes bytes.
    pub codec: Box<dyn Codec<T> + 'a>,
    /// How the message is cut into chunks.
    pub chunking: Box<dyn Chunking<T> + 'a>,
}

/// Turns a message, or a chunk of one, into bytes and back.
pub trait Codec<T> {
    /// Returns the bytes of `message`: its own memory, or `buffer`, which starts empty.
    fn encode<'a>(&self, message: &'a T, buffer: &'a mut Vec<u8>) -> &'a [u8];

    /// Writes what the bytes say over `message`. `None` says that they are no such message.
    fn decode(&self, bytes: &[u8], message: &mut T) -> Option<()>;
}

/// Cuts a message into chunks of its own type. All mappers must cut their outputs alike.
pub trait Chunking<T> {
    /// Returns the number of chunks, which is at least 1.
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
        if target.len() != bytes.len() {
            return None;
        }
        target.copy_from_slice(bytes);
        Some(())
    }
}

macro_rules! raw_numbers {
    ($($type:ty),*) => {$(
        impl Codec<$type> for Raw {
            fn encode<'a>(&self, message: &'a $type, _: &'a mut Vec<u8>) -> &'a [u8] {
                bytemuck::bytes_of(message)
            }

            fn decode(&self, bytes: &[u8], message: &mut $type) -> Option<()> {
                *message = bytemuck::try_pod_read_unaligned(bytes).ok()?;
                Some(())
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
        *message = postcard::from_bytes(bytes).ok()?;
        Some(())
    }
}

/// The chunking that leaves a message as one chunk.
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

/// The chunking that cuts a `Vec` into chunks of this many items.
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
        let overwritten = chunk.len().min(message.len() - start);
        message[start..start + overwritten].clone_from_slice(&chunk[..overwritten]);
        message.extend_from_slice(&chunk[overwritten..]);
        if index + 1 == count {
            message.truncate(start + chunk.len());
        }
    }
}
