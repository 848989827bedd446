use fastrand::Rng;
use leveret_core::{Input, Scratch, Workspace};
use leveret_gpu::{Catalogue, Gpu};

use crate::logs::{Values, decisions, features, learner, parse};
use crate::{assert_close, cramped};

/// A score is a sum of up to a few hundred products, in another order.
const TOLERANCE: f32 = 1e-4;

async fn check(gpu: &Gpu, flags: &str, actions: usize, contexts: usize, counts: &[usize]) {
    let mut model = learner(&format!("--cb_adf {flags}"));
    let mut random = Rng::with_seed(actions as u64);
    let (batch, parsed) = parse(&model, &decisions(200));
    model.learn_all(&batch, &parsed, &mut (), &mut Scratch::default()).unwrap();
    let mut prepare = |count, namespaces| {
        let text: String =
            (0..count).map(|_| features(&mut random, namespaces, Values::Random).text + " y\n").collect();
        Workspace::new(&model).prepare(&model, Input::Text(text.as_bytes())).unwrap()
    };
    let catalogue = prepare(actions, "ab");
    let mut on_device = Catalogue::new(gpu, &model, &catalogue).await.unwrap();
    for (&count, namespaces) in counts.iter().zip(["ub", "u"]) {
        let contexts = prepare(contexts, namespaces);
        let all = model.top(&contexts, &catalogue, actions).unwrap();
        let found = on_device.top(&model, &contexts, count).await.unwrap();
        assert_eq!(found.len(), all.len());
        for (found, all) in found.iter().zip(&all) {
            // Two actions may change places only if their scores are that close.
            let scores: Vec<f32> = found.iter().map(|scored| scored.score).collect();
            let by_place: Vec<f32> = all.iter().take(count).map(|scored| scored.score).collect();
            let score_of = |action| all.iter().find(|scored| scored.action == action).unwrap().score;
            let by_action: Vec<f32> = found.iter().map(|scored| score_of(scored.action)).collect();
            assert_close(&scores, &by_place, TOLERANCE, flags);
            assert_close(&scores, &by_action, TOLERANCE, flags);
            assert!(found.is_sorted_by(|one, other| (one.score, one.action) < (other.score, other.action)));
        }
    }
}

twin! {
    async fn the_best_of_several_tiles(gpu) {
        check(&gpu, "-b 12 -q ua -q bb --l1 0.0001", 2101, 2, &[512, 1]).await;
    }

    async fn in_parts_and_with_every_kind_of_cross(gpu) {
        let flags = "-b 13 -q :: --cubic ubb --ignore_linear a --ngram u2";
        check(&cramped(&gpu, 1 << 14), flags, 701, 5, &[7]).await;
        check(&gpu, flags, 3, 1, &[7]).await;
    }
}
