//! The actions that a table names, in the order that they came, each with its features.

use alloc::vec::Vec;

use crate::data::{Batch, Event, FieldId, Label, Outcome, Row};
use crate::format::{is_usable, plainest};
use crate::util::bytes::{ByteReader, Field, put_counted};
use crate::util::error::{Error, Fault, FileError};
use crate::util::limits::MAX_NAMED_ACTIONS;

/// Turns events of the shape [`Named`](crate::data::Shape::Named) into decisions among all its actions.
#[derive(Debug, Clone, Default)]
pub(crate) struct Catalogue {
    /// A row for each action, whose tag is its name.
    rows: Batch,
    /// The rows' positions, in the order of their names.
    by_name: Vec<u32>,
}

impl Catalogue {
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.rows.rows().iter().map(|row| row.tag)
    }

    /// The row of the action at `position`, if there is one.
    pub fn row(&self, position: u32) -> Option<Row<'_>> {
        ((position as usize) < self.by_name.len()).then(|| self.rows.rows().get(position as usize))
    }

    /// The position of the action that has this name.
    pub fn find(&self, name: &[u8]) -> Option<u32> {
        self.search(name).ok().map(|rank| self.by_name[rank])
    }

    /// Adds an action, unless it has no name or a known one. Returns whether it did.
    pub fn add(&mut self, action: &Row) -> Result<bool, Fault> {
        let Some(rank) = self.search(action.tag).err().filter(|_| !action.tag.is_empty()) else {
            return Ok(false);
        };
        if self.by_name.len() == MAX_NAMED_ACTIONS {
            return Err(Fault::TooLarge { what: "the number of named actions", limit: MAX_NAMED_ACTIONS });
        }
        self.by_name.insert(rank, self.by_name.len() as u32);
        let mut row = *action;
        row.names = &[];
        self.rows.push_row(&row);
        Ok(true)
    }

    /// [Adds](Self::add) each of another's actions.
    pub fn add_all(&mut self, other: &Self) -> Result<(), Fault> {
        other.rows.rows().iter().try_for_each(|action| self.add(&action).map(drop))
    }

    /// [Adds](Self::add) the action that an event names, if it is a named one. Returns whether that was new.
    #[inline]
    pub fn add_named(&mut self, event: &Event) -> Result<bool, Error> {
        if !event.names_action {
            return Ok(false);
        }
        self.add(&event.actions.get(0)).map_err(|fault| fault.at(event.line))
    }

    /// The event itself, or if it is a named one its [decision](Self::decision), which is put in `place`.
    #[inline(always)]
    pub fn resolve<'a, 'p>(
        &'a self,
        event: &'p Event<'a>,
        place: &'p mut Option<Event<'a>>,
    ) -> &'p Event<'a> {
        if event.names_action { place.insert(self.decision(event)) } else { event }
    }

    /// The decision that a named event stands for. It has no label if its action is not here.
    pub fn decision<'a>(&'a self, event: &Event<'a>) -> Event<'a> {
        let label = match (event.label, self.find(event.actions.get(0).tag)) {
            (Label::Outcome(outcome), Some(action)) => Label::Outcome(Outcome { action, ..outcome }),
            _ => Label::None,
        };
        // Before the first name, a row without one is a decision that has only its own blank action.
        let actions = if self.is_empty() { event.actions } else { self.rows.rows() };
        Event { actions, label, names_action: false, ..*event }
    }

    /// Two names that differ only in letter case or accents, if there are such.
    pub fn alike_names(&self) -> Option<[&[u8]; 2]> {
        let mut plain_names = Self::default();
        let mut buffer = Vec::new();
        for name in self.names() {
            let plain = plainest(name, &mut buffer);
            match plain_names.find(plain) {
                Some(earlier) => return Some([self.row(earlier)?.tag, name]),
                None => plain_names.add(&Row::named(plain)).ok()?,
            };
        }
        None
    }

    /// Appends it as `docs/formats.md` specifies.
    pub fn write(&self, out: &mut Vec<u8>) {
        for row in self.rows.rows().iter() {
            put_counted(row.tag, out);
            (row.len() as u32).put(out);
            let mut namespaces = row.spans.iter().flat_map(|span| span.range().map(|_| span.namespace));
            row.for_each_feature(|index, value, field| {
                out.extend(namespaces.next());
                index.put(out);
                value.put(out);
                field.0.put(out);
            });
        }
    }

    pub fn read(mut content: ByteReader) -> Result<Self, FileError> {
        const DAMAGED: FileError = FileError::Damaged("its actions are not valid");
        let mut catalogue = Self::default();
        let mut action = Batch::default();
        while !content.rest.is_empty() {
            let name = content.counted()?;
            action.clear();
            for _ in 0..content.get::<u32>()? {
                let namespace = content.get()?;
                let index = content.get()?;
                action.push(index, Some(content.get()?).filter(|value| is_usable(*value)).ok_or(DAMAGED)?);
                action.push_field(FieldId(content.get()?));
                action.end_span(namespace);
            }
            action.end_row(name);
            if catalogue.add(&action.rows().get(0)) != Ok(true) {
                return Err(DAMAGED);
            }
        }
        Ok(catalogue)
    }

    fn search(&self, name: &[u8]) -> Result<usize, usize> {
        self.by_name.binary_search_by(|position| self.rows.rows().get(*position as usize).tag.cmp(name))
    }
}
