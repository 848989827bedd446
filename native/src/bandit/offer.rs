//! A decision that is being put together, and one that has been made.

use leveret_core::{Chosen, ChosenSlot, Error, Ranked, Tape};
use serde::Serialize;

use super::Bandit;

/// Actions that are recorded once, to be offered for any number of contexts and by any bandit.
#[derive(Debug, Clone)]
pub struct Catalogue<A> {
    actions: Vec<A>,
    pub(super) recorded: Tape,
}

/// A context with its actions, from [`Bandit::offer`].
///
/// ```
/// let bandit = leveret::Bandit::new()?;
/// let page = bandit.offer(&(), &["a", "b", "c"]).id("request-7").count(2).choose()?;
/// assert_ne!(page.slots[0].action, page.slots[1].action);
/// bandit.reward_slot("request-7", 1, 1.0)?;
/// # Ok::<(), leveret::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Offer<'a, 'b, A> {
    bandit: &'b Bandit,
    actions: &'a [A],
    offer: Result<leveret_core::Offer<'b>, Error>,
}

/// What a bandit has chosen.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision<'a, A> {
    /// What [`Bandit::reward`] takes: the offer's own id, or else one that is unique among all bandits.
    pub id: String,
    /// The action to take, which is that of the first slot.
    pub action: &'a A,
    /// Its position among those offered.
    pub index: usize,
    /// How likely it was to be chosen.
    pub probability: f32,
    /// Every action, with the chosen ones first. A score is an estimated cost, which is minus the reward.
    pub ranking: Vec<Ranked>,
    /// What to show in each slot. No action comes twice.
    pub slots: Vec<Slot<'a, A>>,
    /// Whether the subject is in the holdout, and so got the actions in the order given.
    pub is_holdout: bool,
}

/// The action of one slot.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Slot<'a, A> {
    /// The action to show there.
    pub action: &'a A,
    /// Its position among those offered.
    pub index: usize,
    /// How likely it was to be chosen, given the slots before it.
    pub probability: f32,
}

impl<A: Serialize> Catalogue<A> {
    /// Records actions, which are as for [`Bandit::choose`].
    pub fn new(actions: Vec<A>) -> Result<Self, Error> {
        let mut recorded = Tape::default();
        recorded.append_actions(&actions)?;
        Ok(Self { actions, recorded })
    }
}

impl<A> Catalogue<A> {
    /// The actions, in the order that they were given.
    pub fn actions(&self) -> &[A] {
        &self.actions
    }
}

impl<'a, 'b, A> Offer<'a, 'b, A> {
    pub(super) fn new(bandit: &'b Bandit, actions: &'a [A], request: Result<Tape, Error>) -> Self {
        Self { bandit, actions, offer: request.map(Into::into) }
    }

    /// Gives the decision an id of your own. Within the window, the same id gives the same decision again.
    pub fn id(self, id: &'b str) -> Self {
        self.with(|offer| offer.id = Some(id))
    }

    /// Says who it is for. A subject is always in the holdout or always out of it.
    pub fn subject(self, subject: &'b str) -> Self {
        self.with(|offer| offer.subject = Some(subject))
    }

    /// Fills this many slots, or as many as there are actions. The default is 1.
    pub fn count(self, count: usize) -> Self {
        self.with(|offer| offer.count = count)
    }

    /// Has the decision logged and learned only if [`Bandit::activate`] says that it was shown.
    pub fn deferred(self, is_deferred: bool) -> Self {
        self.with(|offer| offer.is_deferred = is_deferred)
    }

    /// Draws an action for each slot, and starts to wait for their rewards.
    pub fn choose(self) -> Result<Decision<'a, A>, Error> {
        let offer = self.offer?;
        let own_id = offer.id;
        let Chosen { id, slots, ranking, is_holdout, .. } = self.bandit.decide(offer)?;
        let slot_of = |&ChosenSlot { action, probability, .. }: &ChosenSlot| Slot {
            action: &self.actions[action as usize],
            index: action as usize,
            probability,
        };
        let slots: Vec<_> = slots.iter().map(slot_of).collect();
        let Slot { action, index, probability } = slots[0];
        let id = own_id.map_or_else(|| id.spell(), String::from);
        Ok(Decision { id, action, index, probability, ranking, slots, is_holdout })
    }

    fn with(mut self, change: impl FnOnce(&mut leveret_core::Offer<'b>)) -> Self {
        if let Ok(offer) = &mut self.offer {
            change(offer);
        }
        self
    }
}
