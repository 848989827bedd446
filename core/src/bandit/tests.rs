//! What the SDKs' tests do not reach: a journal in any order, and an observer that fails.

use super::*;

/// Keeps every change, or refuses all decisions.
#[derive(Default)]
struct Journal {
    changes: Vec<Vec<u8>>,
    is_full: bool,
}

impl BanditObserver for Journal {
    fn decided(&mut self, record: &Record) -> Result<(), Error> {
        if self.is_full {
            return Err(Fault::Structure("the journal is full").into());
        }
        self.changes.push(record.change());
        Ok(())
    }

    fn settled(&mut self, settled: &Settled) -> Result<(), Error> {
        self.changes.push(settled.change());
        Ok(())
    }
}

fn new_bandit(expiry: Expiry) -> Bandit<OwnedLearner, Journal> {
    let model = BanditModel::new(ModelOptions::default()).unwrap();
    let waiting = Waiting { window: 100, ..Waiting::default() };
    Bandit::new(model, BanditOptions { waiting, expiry, seed: 1 }, Journal::default()).unwrap()
}

fn request() -> Tape {
    let mut request = Tape::default();
    request.record_request(&(), &["sport", "music"]).unwrap();
    request
}

#[test]
fn a_journal_gives_the_same_bandit_backwards_and_twice() {
    let mut first = new_bandit(Expiry::OnEachCall);
    let rewarded = first.choose(request(), 0).unwrap().id.spell();
    let pending = first.choose(request(), 0).unwrap().id.spell();
    first.reward(&rewarded, 1.0, 1).unwrap();

    let mut second = new_bandit(Expiry::OnRequest);
    let changes = first.observer_mut().changes.clone();
    for change in changes.iter().rev().chain(&changes) {
        second.apply(change).unwrap();
    }
    second.expire(1).unwrap();
    assert!(second.checkpoint().unwrap() == first.checkpoint().unwrap());
    assert!(second.observer_mut().changes.is_empty());
    assert_eq!(second.reward(&rewarded, 1.0, 2), Ok(Receipt::Repeated));
    assert_eq!(second.reward(&pending, 1.0, 2), Ok(Receipt::Learned));
}

#[test]
fn a_bandit_that_expires_on_request_waits_to_be_asked() {
    let mut bandit = new_bandit(Expiry::OnRequest);
    let id = bandit.choose(request(), 0).unwrap().id.spell();
    bandit.choose(request(), 100).unwrap();
    assert_eq!(bandit.reward(&id, 1.0, 100), Ok(Receipt::Late));
    assert_eq!(bandit.counts().expired, 0);
    bandit.expire(100).unwrap();
    assert_eq!([bandit.counts().expired, bandit.counts().pending], [1, 1]);
}

#[test]
fn a_decision_that_the_observer_refuses_does_not_wait() {
    let mut bandit = new_bandit(Expiry::OnEachCall);
    bandit.observer_mut().is_full = true;
    assert!(bandit.choose(request(), 0).is_err());
    assert_eq!(bandit.counts().pending, 0);
}
