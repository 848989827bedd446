//! Huge pages for the weight tables, which are read at random and otherwise miss the TLB at every turn.

use std::thread;

use leveret_core::{Batch, Learner};

const SMALL_PAGE: usize = 4096;
const HUGE_PAGE: usize = 2 << 20;
/// A shorter log is learned before a large table could be cleared.
const MIN_LONG_BATCHES: u64 = 8;

/// Asks for huge pages if the data will touch most of the table anyway. Otherwise they would turn each of a few
/// weights into megabytes. `first` is the first of the data's `batches`.
pub(crate) fn advise_if_dense(learner: &Learner, first: &Batch, batches: u64, threads: usize) {
    let tables = learner.tables();
    let [weights, _] = tables;
    let is_long = batches >= MIN_LONG_BATCHES;
    let compact = learner.compact_tables();
    for table in compact.into_iter().flatten().filter(|_| is_long) {
        advise(table, Advice::HugePages);
    }
    let learns = !learner.config().testonly;
    // Each later batch is taken to bring a quarter as many new features, for a while.
    let expected_features = count_distinct(first.indices()) * batches.clamp(4, 64) as usize / 4;
    if expected_features < size_of_val(weights) / SMALL_PAGE {
        return;
    }
    if is_long || batches > 1 && compact.is_none() {
        advise_each(tables, Advice::HugePages);
    }
    if learns && size_of_val(weights) <= HUGE_PAGE {
        // One call costs a third of what faults do, of which there are two for a page that is first read.
        advise_each(tables, Advice::Populate);
    } else if learns && is_long && compact.is_none() && threads > 1 {
        populate_on_two_threads(tables);
    }
}

/// Has the kernel clear the tables' pages, for which the first events would wait. Two threads halve that wait.
fn populate_on_two_threads(tables: [&[f32]; 2]) {
    let first_halves = tables.map(|table| &table[..table.len() / 2]);
    let second_halves = tables.map(|table| &table[table.len() / 2..]);
    thread::scope(|scope| {
        // If no thread can be had, learning faults those pages in.
        _ = thread::Builder::new().spawn_scoped(scope, || advise_each(second_halves, Advice::Populate));
        advise_each(first_halves, Advice::Populate);
    });
}

#[derive(Clone, Copy)]
enum Advice {
    HugePages,
    Populate,
}

/// Counts the hashes that differ in their lowest 18 bits.
fn count_distinct(hashes: &[u32]) -> usize {
    let mut seen = vec![0u64; 1 << 12];
    for hash in hashes {
        seen[(hash / 64) as usize % (1 << 12)] |= 1 << (hash % 64);
    }
    seen.iter().map(|bits| bits.count_ones() as usize).sum()
}

fn advise_each(tables: [&[f32]; 2], advice: Advice) {
    for table in tables {
        advise(table, advice);
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise(table: &[f32], advice: Advice) {
    let (advice, page) = match advice {
        Advice::HugePages => (libc::MADV_HUGEPAGE, HUGE_PAGE),
        Advice::Populate => (libc::MADV_POPULATE_WRITE, SMALL_PAGE),
    };
    let Some(aligned) = table.get(table.as_ptr().align_offset(page)..) else { return };
    let length = size_of_val(aligned) / page * page;
    // SAFETY: the range is page-aligned and inside a live allocation, and this advice changes how it is backed,
    // never what it holds. If the kernel refuses, the pages stay as they are.
    unsafe { libc::madvise(aligned.as_ptr().cast_mut().cast(), length, advice) };
}

#[cfg(not(target_os = "linux"))]
fn advise(_: &[f32], _: Advice) {}

/// Asks for huge pages behind a large array that is about to be filled, which spares most of its page faults.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
#[allow(unsafe_code)]
pub(crate) fn advise_array(array: std::ops::Range<*const u8>) {
    #[cfg(target_os = "linux")]
    if array.end.addr() - array.start.addr() >= 4 << 20 {
        // All of the mapping, because one that is split in parts cannot be grown in place.
        let start = array.start.map_addr(|address| address / SMALL_PAGE * SMALL_PAGE);
        // SAFETY: this advice changes how pages are backed, never what they hold, so no address can make it unsound.
        unsafe {
            libc::madvise(start.cast_mut().cast(), array.end.addr() - start.addr(), libc::MADV_HUGEPAGE)
        };
    }
}
