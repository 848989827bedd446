use leveret_core::average::Exchange;
use leveret_core::bfgs::{Bfgs, Gradient, Search};
use leveret_core::{Learner, Scratch};
use leveret_gpu::{Error, Gpu, minimize};

use crate::logs::{Values, examples, learner, parse, sign, weights};
use crate::{assert_close, cramped};

/// Of the weights after seven steps. The processor's dot products are in f64, and the device's in f32.
const TOLERANCE: f32 = 2e-3;
const PASSES: u32 = 8;

/// An online pass, and then the processor's own search.
fn on_processor(mut model: Learner, settings: Bfgs, log: &str) -> Learner {
    let ((batch, _), mut scratch) = (parse(&model, log), Scratch::default());
    batch.events().for_each(|event| _ = model.learn(&event, &mut scratch).unwrap());
    let (mut gradient, mut search) = (Gradient::new(&mut model).unwrap(), Search::new(settings, &model));
    let (mut sums, mut point) = (Exchange::<()>::default(), Exchange::<()>::default());
    for pass in 2..=PASSES {
        for event in batch.events() {
            model.test(&event, &mut scratch).unwrap();
            gradient.add(&model, &event, &mut scratch);
        }
        let slope = gradient.take(&mut model, (pass == 2).then_some(true), &mut sums);
        assert!(search.step(slope, sums.blocks(), false));
        search.write(sums.blocks(), pass == PASSES, &mut point);
        gradient.move_to(&mut model, point.blocks());
    }
    model
}

async fn check(gpu: &Gpu, flags: &str, log: &str) {
    let flags = format!("{flags} --passes {PASSES} --holdout_off");
    let (mut model, settings) = (learner(&flags), Bfgs { mem: 3, termination: 0.0, l2: 2.0 });
    let (batch, parsed) = parse(&model, log);
    let training =
        minimize::<Error>(gpu, (&mut model, settings), batch.source(&parsed), |_| ()).await.unwrap();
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
