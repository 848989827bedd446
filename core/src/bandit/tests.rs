//! What the SDKs' tests do not reach: a journal in any order, and a bandit that expires only on request.

use super::*;
use crate::format::Tape;

#[derive(Default)]
struct Journal(Vec<Vec<u8>>);

impl BanditObserver for Journal {
    fn changed(&mut self, change: Change) {
        self.0.push(change.to_bytes());
    }
}

fn new_bandit() -> Bandit<OwnedLearner, Journal> {
    let model = BanditModel::new(ModelOptions::default()).unwrap();
    let waiting = Waiting { window: 100, ..Waiting::default() };
    let options = BanditOptions { waiting, expiry: Expiry::OnRequest, ..BanditOptions::with_seed(1) };
    Bandit::new(model, options, Journal::default()).unwrap()
}

fn offer() -> Offer<'static> {
    let mut request = Tape::default();
    request.record_request(&(), &["sport", "music"]).unwrap();
    request.into()
}

#[test]
fn a_journal_gives_the_same_bandit_backwards_and_twice() {
    let mut first = new_bandit();
    let rewarded = first.choose(offer(), 0).unwrap().id.spell();
    let pending = first.choose(offer(), 0).unwrap().id.spell();
    first.reward(&rewarded, 0, 1.0, 1).unwrap();

    let mut second = new_bandit();
    let changes = first.observer_mut().0.clone();
    for change in changes.iter().rev().chain(&changes) {
        second.apply(change).unwrap();
    }
    second.expire(1);
    assert!(second.model().save() == first.model().save());
    assert_eq!(second.report().policy, first.report().policy);
    assert!(second.observer_mut().0.is_empty());
    assert_eq!(second.reward(&rewarded, 0, 1.0, 2), Ok(Receipt::Repeated));
    assert_eq!(second.reward(&pending, 0, 1.0, 2), Ok(Receipt::Learned));
}

#[test]
fn a_bandit_that_expires_on_request_waits_to_be_asked() {
    let mut bandit = new_bandit();
    let id = bandit.choose(offer(), 0).unwrap().id.spell();
    bandit.choose(offer(), 100).unwrap();
    assert_eq!(bandit.reward(&id, 0, 1.0, 100), Ok(Receipt::Late));
    assert_eq!(bandit.counts().expired, 0);
    bandit.expire(100);
    assert_eq!([bandit.counts().expired, bandit.counts().pending], [1, 1]);
}
