//! What a bandit's model makes of a log: which fields matter to it, and which actions it prefers for whom.
//!
//! ```
//! use leveret_core::explain::Sample;
//! use leveret_core::{Batch, Learner, Level, Scratch};
//!
//! let log = "shared |User plan=pro\n0:-1:0.5 |Item id=boots\n|Item id=socks\n\n".repeat(20);
//! let mut model = Learner::new("--auto".parse()?, Level::baseline())?;
//! let mut batch = Batch::default();
//! model.parser().keeping_names().parse(log.as_bytes(), &mut batch)?;
//! for event in batch.events() {
//!     model.learn(&event, &mut Scratch::default())?;
//! }
//!
//! let mut sample = Sample::default();
//! sample.add(&batch);
//! assert_eq!(sample.explain(&model)?.actions.len(), 2);
//! # Ok::<(), leveret_core::Error>(())
//! ```

use alloc::{collections::BTreeMap, string::String, string::ToString, vec, vec::Vec};

use serde::Serialize;

use super::fields::{Values, context_of, name_of_action, name_of_number, value_of};
use crate::data::{Batch, Event, Label};
use crate::learner::{Catalogue, FieldImportance, Learner, Scratch};
use crate::util::error::{Error, Fault};
use crate::util::math::scatter;
use crate::util::sort::Sorter;

/// When a sample has this many events or features, half of it is dropped.
const MAX_EVENTS: usize = 4096;
const MAX_FEATURES: usize = 1 << 19;
/// The events in which the fields are weighed, which takes a prediction for each field.
const WEIGHED_EVENTS: usize = 256;
/// The most actions that are listed in all, and for one value of a field.
const LISTED_ACTIONS: usize = 12;
const PREFERRED_ACTIONS: usize = 3;
/// The most fields whose values are listed, and the most values of each.
const LISTED_FIELDS: usize = 3;
const LISTED_VALUES: usize = 8;
/// A value is listed if this share of the events has it.
const MIN_VALUE_SHARE: f64 = 0.01;
/// A context's field is listed if it is at least this important, beside the most important one.
const MIN_RELATIVE_IMPORTANCE: f32 = 0.2;

/// What a model makes of a log. Serialized, it is what `leveret explain --format json` prints.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The number of events that it rests on, which are a sample of a long log.
    pub events: u64,
    /// The fields that bear on the choice, the most important first.
    pub fields: Vec<FieldImportance>,
    /// The actions that get most traffic.
    pub actions: Vec<ActionShare>,
    /// The same for each common value of the context's most important fields.
    pub preferences: Vec<Preference>,
}

/// An action's part of the traffic.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ActionShare {
    /// Its name, its `id`, or else its first feature.
    pub name: String,
    /// Its mean probability.
    pub share: f64,
    /// The reward that is expected of it where it is taken.
    pub reward: f64,
}

/// The actions that some visitors get.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Preference {
    /// A field of the context.
    pub field: String,
    /// One of its values, or a band of them.
    pub value: String,
    /// The share of the events that have it.
    pub share: f64,
    /// The actions that get most of their traffic.
    pub actions: Vec<ActionShare>,
}

/// Events from all over a log, in memory that does not grow with it.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    events: Batch,
    /// A random number for each. It has those whose numbers start with `halvings` zeros.
    draws: Vec<u32>,
    halvings: u32,
    seen: u32,
}

/// The traffic of the actions, by their names.
#[derive(Clone, Default)]
struct Traffic<'a>(BTreeMap<&'a str, Sums>);

#[derive(Clone, Copy, Default)]
struct Sums {
    probability: f64,
    /// Each times its probability.
    reward: f64,
}

/// An action that an event may get.
struct Offer {
    name: String,
    probability: f64,
    reward: f64,
}

impl Sample {
    /// Takes its part of the log's next events, which must come from a reader that keeps names.
    pub fn add(&mut self, batch: &Batch) {
        for (index, (label, _)) in batch.labels().enumerate() {
            self.seen = self.seen.wrapping_add(1);
            let draw = scatter(self.seen);
            if draw.leading_zeros() >= self.halvings && label != Label::SaveRequest {
                self.events.extend_events(batch, index..index + 1, 0);
                self.draws.push(draw);
                if self.draws.len() > MAX_EVENTS
                    || self.draws.len() > 16 && self.events.indices().len() > MAX_FEATURES
                {
                    self.halve();
                }
            }
        }
    }

    /// What a bandit's model makes of the events.
    pub fn explain(&self, model: &Learner) -> Result<Explanation, Error> {
        if !model.task().is_bandit() {
            return Err(Fault::Structure(
                "only a bandit's model has preferences; --audit shows another's terms",
            )
            .into());
        }
        let catalogue = self.catalogue_beside(&model.conventions.catalogue)?;
        let mut scratch = Scratch::default();
        let mut squares = Vec::new();
        let mut offers = Vec::new();
        let stride = self.events.len().div_ceil(WEIGHED_EVENTS).max(1);
        for (number, logged) in self.events.events().enumerate() {
            let mut decision = None;
            let event = Event { label: Label::None, ..*catalogue.resolve(&logged, &mut decision) };
            model.predict(&event, &mut model.predict_state(), &mut scratch)?;
            let ranking = scratch.prediction().ranking().iter().filter(|ranked| ranked.probability > 0.0);
            offers.push(Vec::from_iter(ranking.map(|ranked| Offer {
                name: self.name_of(&event, ranked.action, model.task().numbered_actions().is_some()),
                probability: ranked.probability.into(),
                reward: 0.0 - f64::from(ranked.score),
            })));
            if number % stride == 0 {
                model.add_importances(&event, &mut squares)?;
            }
        }
        let fields = FieldImportance::from_squares(squares, offers.len().div_ceil(stride));
        let mut preferences = Vec::new();
        let of_context = || fields.iter().filter(|field| !field.name.starts_with("action."));
        let least = of_context().next().map_or(0.0, |first| MIN_RELATIVE_IMPORTANCE * first.importance);
        for field in of_context().filter(|field| field.importance >= least).take(LISTED_FIELDS) {
            self.add_preferences(&field.name, &offers, &mut preferences);
        }
        Ok(Explanation { fields, preferences, ..Explanation::of_offers(&offers) })
    }

    /// The actions that the log itself took, with what they earned. `is_numbered` says that they have no rows.
    pub(super) fn explain_logged(&self, is_numbered: bool) -> Result<Explanation, Error> {
        let catalogue = self.catalogue_beside(&Catalogue::default())?;
        let mut offers = Vec::new();
        for logged in self.events.events() {
            let mut decision = None;
            let event = catalogue.resolve(&logged, &mut decision);
            let outcome = match event.label {
                Label::Outcome(outcome) => Some(outcome),
                _ => event.slot_outcomes().next().flatten(),
            };
            offers.extend(outcome.map(|outcome| {
                let name = self.name_of(event, outcome.action, is_numbered);
                vec![Offer { name, probability: 1.0, reward: 0.0 - f64::from(outcome.cost) }]
            }));
        }
        Ok(Explanation::of_offers(&offers))
    }

    fn halve(&mut self) {
        self.halvings += 1;
        let all = core::mem::take(&mut self.events);
        for (index, draw) in core::mem::take(&mut self.draws).into_iter().enumerate() {
            if draw.leading_zeros() >= self.halvings {
                self.events.extend_events(&all, index..index + 1, 0);
                self.draws.push(draw);
            }
        }
    }

    /// The actions that are `known` by name, or if there are none those that the events name.
    fn catalogue_beside(&self, known: &Catalogue) -> Result<Catalogue, Error> {
        let mut catalogue = known.clone();
        for event in self.events.events().filter(|_| known.is_empty()) {
            catalogue.add_named(&event)?;
        }
        Ok(catalogue)
    }

    fn name_of(&self, event: &Event, action: u32, is_numbered: bool) -> String {
        if is_numbered {
            return name_of_number(action, self.events.notes.table.as_deref());
        }
        let name = name_of_action(&event.actions.get(action as usize), self.events.notes.names_actions);
        name.unwrap_or_else(|| action.to_string())
    }

    fn add_preferences(&self, field: &str, offers: &[Vec<Offer>], preferences: &mut Vec<Preference>) {
        let mut values = Values::default();
        let numbers: Vec<usize> =
            self.events.events().map(|event| values.add(value_of(&context_of(&event), field))).collect();
        let mut groups = values.groups(LISTED_VALUES);
        groups.retain(|group| group.events as f64 >= MIN_VALUE_SHARE * offers.len() as f64);
        // An id or a time has no common values.
        if groups.len() < 2 {
            return;
        }
        for group in groups {
            let mut traffic = Traffic::default();
            for (offers, _) in
                offers.iter().zip(&numbers).filter(|(_, number)| group.members.contains(number))
            {
                traffic.add(offers);
            }
            preferences.push(Preference {
                field: field.into(),
                value: group.name,
                share: group.events as f64 / offers.len() as f64,
                actions: traffic.largest(PREFERRED_ACTIONS, group.events),
            });
        }
    }
}

impl Explanation {
    /// One that has only the actions, from what each event was offered.
    fn of_offers(offers: &[Vec<Offer>]) -> Self {
        let mut traffic = Traffic::default();
        offers.iter().for_each(|offers| traffic.add(offers));
        let events = offers.len() as u64;
        Self { events, actions: traffic.largest(LISTED_ACTIONS, events), ..Self::default() }
    }
}

impl<'a> Traffic<'a> {
    fn add(&mut self, offers: &'a [Offer]) {
        for offer in offers {
            let sums = self.0.entry(&offer.name).or_default();
            sums.probability += offer.probability;
            sums.reward += offer.probability * offer.reward;
        }
    }

    /// The `most` actions that have the largest shares of so many `events`.
    fn largest(&self, most: usize, events: u64) -> Vec<ActionShare> {
        let all: Vec<(&&str, &Sums)> = self.0.iter().collect();
        let mut order: Vec<usize> = (0..all.len()).collect();
        Sorter::default().sort(&mut order, |&at| -all[at].1.probability as f32);
        let share_of = |&at: &usize| {
            let (name, Sums { probability, reward }) = all[at];
            ActionShare {
                name: (*name).into(),
                share: probability / events as f64,
                reward: reward / probability,
            }
        };
        order.iter().take(most).map(share_of).collect()
    }
}
