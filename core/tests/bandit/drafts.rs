//! Checkpoints that are written a little at a time.

use leveret_core::{EventBatch, Offer};

use super::*;

#[test]
fn a_checkpoint_that_is_written_while_calls_go_on_has_the_bandit_as_it_was() {
    for seed in 0..20 {
        let mut luck = fastrand::Rng::with_seed(seed);
        let waiting = Waiting { window: 3 * SECOND, max_pending_bytes: 1 << 20, ..Waiting::default() };
        let mut bandit = bandit("", waiting);
        let mut other = super::bandit("", waiting);
        other.reseed(2);
        other.connect(2);
        let mut now = HOUR;
        let mut play = |bandit: &mut Bandit<OwnedLearner, ()>, calls: usize| {
            for _ in 0..calls {
                now += luck.u64(..30);
                let id = luck.u16(..200).to_string();
                let offer = Offer { id: Some(&id), ..request(&["a", "b", "c"]).into() };
                match luck.u8(..8) {
                    0..4 => drop(bandit.choose(offer, now).unwrap()),
                    4..7 => _ = bandit.reward(&id, 0, 1.0, now).unwrap(),
                    // This one comes in among the earlier decisions.
                    _ => {
                        choose(&mut other, &["a", "d"], now - 2 * SECOND);
                        let uplink = other.uplink().unwrap();
                        bandit.receive(EventBatch::read(uplink.batch(now)).unwrap(), 0, now);
                        uplink.acknowledge(&[], now, now);
                    }
                }
            }
        };
        play(&mut bandit, 50 * seed as usize);
        let expected = bandit.checkpoint().unwrap();
        bandit.start_checkpoint().unwrap();
        let mut pieces = Vec::new();
        while let Some(piece) = bandit.continue_checkpoint(500 + expected.len() / 100) {
            pieces.extend(piece);
            play(&mut bandit, 2);
        }
        let reloaded = |file: &[u8]| {
            let options = BanditOptions { waiting, ..BanditOptions::with_seed(1) };
            let mut copy = Bandit::new(model_from(file), options, ()).unwrap();
            copy.restore(file).unwrap();
            copy.checkpoint().unwrap()
        };
        assert!(reloaded(&pieces) == reloaded(&expected), "seed {seed}");
    }
}
