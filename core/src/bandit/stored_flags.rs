//! A stored model under the flags of a later version of the app that stored it.
//!
//! Loading lays the given flags over a model's own, which cannot take one away. So a store keeps the flags that were
//! given when it was written, and those that are no longer given are taken out of its model first.
//!
//! Flags are handled as text and entries here, since each move or copy of a `Config` adds to a browser's download.

use alloc::{string::String, vec::Vec};

use super::options::ModelOptions;
use crate::config::{Config, Entry, Keep, push_flag};
use crate::learner::Learner;
use crate::persist::lvr::{MAGIC, read_sections};
use crate::util::container::SectionWriter;
use crate::util::error::Error;

/// Loads a model that was stored while the flags `earlier` were given. It follows today's flags as far as its weights
/// allow, and the error beside it says why not further. `initial` has the flags of the model that the app starts with.
pub(super) fn load(
    file: &[u8],
    earlier: &str,
    initial: &[Entry],
    options: &ModelOptions,
) -> Result<(Learner, Option<Error>), Error> {
    let refusal = match load_exactly(file, earlier, initial, options) {
        Ok(learner) => return Ok((learner, None)),
        Err(refusal) => refusal,
    };
    let mut tunable = String::new();
    push_flags(&mut tunable, &options.flags.entries(), &|entry| entry.keep != Keep::Fixed);
    let learner = load_under(file, &tunable, options).or_else(|_| load_under(file, "", options))?;
    Ok((learner, Some(refusal)))
}

/// The flags that are given, as a store keeps them.
pub(super) fn given(options: &ModelOptions) -> String {
    let mut flags = String::new();
    push_flags(&mut flags, &options.flags.entries(), &|_| true);
    flags
}

fn load_exactly(
    file: &[u8],
    earlier: &str,
    initial: &[Entry],
    options: &ModelOptions,
) -> Result<Learner, Error> {
    let sections = read_sections(file)?;
    // The first section of a model is its flags.
    let stored = String::from_utf8_lossy(sections.first().map_or(&[], |(_, content)| content.rest));
    let kept = withdraw(&entries_of(&stored)?, &entries_of(earlier)?, initial);
    if kept == stored {
        return options.load_learner(file, &options.flags);
    }

    let mut rewritten = SectionWriter::new(MAGIC);
    for (position, (tag, content)) in sections.iter().enumerate() {
        let content = if position == 0 { kept.as_bytes() } else { content.rest };
        rewritten.write_section(*tag, |out| out.extend_from_slice(content));
    }
    rewritten.finish();
    // The weights can do without a flag if a model that lacks it could be given it.
    load_under(&rewritten.bytes, &stored, options)?;
    options.load_learner(&rewritten.bytes, &options.flags)
}

/// The flags of `stored`, with `initial`'s value, or none, for each option that `earlier` set to another.
fn withdraw(stored: &[Entry], earlier: &[Entry], initial: &[Entry]) -> String {
    let has = |entries: &[Entry], name: &str| entries.iter().any(|entry| entry.name == name);
    let is_gone = |old: &Entry| !initial.iter().any(|new| new.name == old.name && new.text == old.text);
    // `--auto` need not be given, since it is the default.
    let leaves_auto = !has(earlier, "cb_explore_adf") && !has(initial, "auto");
    let is_withdrawn = |entry: &Entry| {
        (entry.name == "auto" && leaves_auto)
            || earlier.iter().any(|old| old.name == entry.name && is_gone(old))
    };
    let mut flags = String::new();
    push_flags(&mut flags, stored, &|entry| !is_withdrawn(entry));
    push_flags(&mut flags, initial, &is_withdrawn);
    flags
}

#[inline(never)]
fn push_flags(flags: &mut String, entries: &[Entry], is_wanted: &dyn Fn(&Entry) -> bool) {
    for entry in entries {
        if is_wanted(entry) {
            push_flag(flags, entry.name, &entry.text);
        }
    }
}

#[inline(never)]
fn entries_of(flags: &str) -> Result<Vec<Entry>, Error> {
    Ok(flags.parse::<Config>()?.entries())
}

#[inline(never)]
fn load_under(file: &[u8], flags: &str, options: &ModelOptions) -> Result<Learner, Error> {
    options.load_learner(file, &flags.parse()?)
}
