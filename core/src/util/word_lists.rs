//! Lists of 32-bit words in the sections of a file, with runs of zeros left out.
//!
//! Each list starts a new section. A section holds runs: a `u16` count of zeros, a `u16` count of other words, and those.

use alloc::{vec, vec::Vec};
use core::slice;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::bytes::{ByteReader, Field, Sink};
use super::container::{SectionWriter, Tag};
use super::error::FileError;

/// The most words in one section, so that a `u16` can count them.
const SECTION_WORDS: usize = 1 << 15;

/// Appends sections to `file`, and hands each to `sink` as soon as it is whole.
pub(crate) struct ListWriter<'a, 'sink> {
    pub tag: Tag,
    pub file: &'a mut SectionWriter,
    pub sink: Sink<'sink>,
}

impl ListWriter<'_, '_> {
    /// Writes a list that is one value.
    pub fn put<T: Pod>(&mut self, value: &T) {
        self.put_all(slice::from_ref(value));
    }

    /// Writes a list whose length the reader knows.
    pub fn put_all<T: Pod>(&mut self, values: &[T]) {
        self.put_words(cast_slice(values));
    }

    /// Writes a count, and then a list of that many values.
    pub fn put_counted<T: Pod>(&mut self, values: &[T]) {
        self.put(&(values.len() as u32));
        self.put_all(values);
    }

    fn put_words(&mut self, words: &[u32]) {
        for words in words.chunks(SECTION_WORDS) {
            self.file.write_section(self.tag, |out| put_runs(words, out));
            (self.sink)(&self.file.bytes);
            self.file.bytes.clear();
        }
    }
}

/// Reads one list after another from the sections that have one tag.
pub(crate) struct ListReader<'a, 'file> {
    tag: Tag,
    sections: slice::Iter<'a, (Tag, ByteReader<'file>)>,
}

impl<'a, 'file> ListReader<'a, 'file> {
    pub const DAMAGED: FileError = FileError::Damaged("the state of --auto does not fit its flags");

    pub fn new(tag: Tag, sections: &'a [(Tag, ByteReader<'file>)]) -> Self {
        Self { tag, sections: sections.iter() }
    }

    /// Reads a list that is one value.
    pub fn get<T: Pod>(&mut self) -> Result<T, FileError> {
        let mut value = T::zeroed();
        self.fill(slice::from_mut(&mut value))?;
        Ok(value)
    }

    /// Reads a list that is a count of at most `max`.
    pub fn count(&mut self, max: usize) -> Result<usize, FileError> {
        Some(self.get::<u32>()? as usize).filter(|count| *count <= max).ok_or(Self::DAMAGED)
    }

    /// Reads what [`ListWriter::put_counted`] wrote of at most `max` values.
    pub fn counted<T: Pod>(&mut self, max: usize) -> Result<Vec<T>, FileError> {
        let count = self.count(max)?;
        self.take(count)
    }

    /// Reads a list of this many values.
    pub fn take<T: Pod>(&mut self, count: usize) -> Result<Vec<T>, FileError> {
        // A file is refused for lack of sections before it can ask for much memory.
        if count.saturating_mul(size_of::<T>() / size_of::<u32>()) / SECTION_WORDS > self.sections.len() {
            return Err(Self::DAMAGED);
        }
        let mut values = vec![T::zeroed(); count];
        self.fill(&mut values)?;
        Ok(values)
    }

    /// Reads a list that is as long as `values`.
    pub fn fill<T: Pod>(&mut self, values: &mut [T]) -> Result<(), FileError> {
        self.fill_words(cast_slice_mut(values))
    }

    fn fill_words(&mut self, words: &mut [u32]) -> Result<(), FileError> {
        for words in words.chunks_mut(SECTION_WORDS) {
            let &(_, mut section) = self.sections.find(|(tag, _)| *tag == self.tag).ok_or(Self::DAMAGED)?;
            take_runs(&mut section, words)?;
        }
        Ok(())
    }
}

/// Writes the runs of one section.
fn put_runs(mut words: &[u32], out: &mut Vec<u8>) {
    while !words.is_empty() {
        let zeros = words.iter().take_while(|word| **word == 0).count();
        let others = words[zeros..].iter().take_while(|word| **word != 0).count();
        (zeros as u16).put(out);
        (others as u16).put(out);
        for word in &words[zeros..zeros + others] {
            word.put(out);
        }
        words = &words[zeros + others..];
    }
}

/// The inverse of [`put_runs`].
fn take_runs(section: &mut ByteReader, mut words: &mut [u32]) -> Result<(), FileError> {
    while !words.is_empty() {
        let zeros = usize::from(section.get::<u16>()?);
        let others = usize::from(section.get::<u16>()?);
        let run;
        (run, words) = words.split_at_mut_checked(zeros + others).ok_or(ListReader::DAMAGED)?;
        for word in &mut run[..zeros] {
            // Writing every zero would touch pages that are never used.
            if *word != 0 {
                *word = 0;
            }
        }
        for word in &mut run[zeros..] {
            *word = section.get()?;
        }
    }
    Ok(())
}
