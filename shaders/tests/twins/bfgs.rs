use leveret_core::average::Exchange;
use leveret_core::bfgs::{Bfgs, Gradient, PassKind, Search};
use leveret_core::{Learner, Scratch};
use leveret_gpu::Gpu;

use crate::logs::{Values, examples, learner, parse, sign, weights};
use crate::{assert_close, cramped};

/// The tolerance of the weights after seven steps. The processor's dot products are in f64, and the device's in f32.
const TOLERANCE: f32 = 2e-3;
const PASSES: u32 = 8;

/// Makes an online pass, and then runs the processor's own search.
fn on_processor(mut model: Learner, settings: Bfgs, log: &str) -> Learner {
    let (batch, _) = parse(&model, log);
    let mut scratch = Scratch::default();
    for event in batch.events() {
        model.learn(&event, &mut scratch).unwrap();
    }
    let mut gradient = Gradient::new(&mut model).unwrap();
    let mut search = Search::start(settings, &model).unwrap();
    let mut sums = Exchange::<()>::default();
    let mut point = Exchange::<()>::default();
    for pass in 2..=PASSES {
        for event in batch.events() {
            model.test(&event, &mut scratch).unwrap();
            gradient.add_event(&model, &event, &mut scratch).unwrap();
        }
        let kind = if pass == 2 { PassKind::StartWithWeights } else { PassKind::Trial };
        let loss = gradient.end_pass(&mut model, kind, &mut sums).unwrap();
        assert!(search.step(loss, sums.blocks(), false));
        if pass < PASSES {
            search.write_trial(sums.blocks(), &mut point);
        } else {
            search.write_result(sums.blocks(), &mut point);
        }
        gradient.begin_pass(&mut model, point.blocks()).unwrap();
    }
    model
}

async fn check(gpu: &Gpu, flags: &str, log: &str) {
    let flags = format!("{flags} --passes {PASSES} --holdout_off");
    let mut model = learner(&flags);
    let settings = Bfgs { mem: 3, termination: 0.0, l2: 2.0 };
    let (batch, parsed) = parse(&model, log);
    let training =
        leveret_gpu::minimize(gpu, &mut model, settings, &mut batch.source(&parsed), &mut ()).await.unwrap();
    assert_eq!(training.passes, PASSES);
    assert_close(
        &weights(&model),
        &weights(&on_processor(learner(&flags), settings, log)),
        TOLERANCE,
        &flags,
    );
}

twin! {
    async fn takes_the_processors_steps(gpu) {
        check(&gpu, "-b 10 -q ab --initial_weight 0.05", &examples(601, Values::Random, |truth| truth)).await;
    }

    async fn in_parts_and_streamed(gpu) {
        let gpu = cramped(&gpu, 1 << 17).limited(|limits| limits.resident_bytes = 0);
        check(&gpu, "-b 14 -q :: --loss_function logistic", &examples(4501, Values::Ones, sign)).await;
    }
}
