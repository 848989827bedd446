use leveret_core::minibatch::{Backend, Cpu, Trainer};
use leveret_core::parallel::OneThread;
use leveret_core::{Learner, Scratch};
use leveret_gpu::{AnyBackend, DeviceChoice, Error, Gpu, GpuError, Race, RaceTimes, Table};

use crate::logs::{Values, cells, decisions, examples, learner, parse, sign, weights};
use crate::{assert_close, cramped};

/// The tolerance of weights and losses after tens of steps. Adagrad's first step on a weight is as long however small the
/// gradient, so it magnifies the rounding of one that nearly cancels.
const TOLERANCE: f32 = 1e-3;

async fn train<B: Backend>(mut learner: Learner, size: usize, backend: B, log: &str) -> (Learner, f32) {
    let (batch, parsed) = parse(&learner, log);
    let mut trainer = Trainer::new(&learner, size, backend).unwrap();
    let training = trainer.fit(&mut learner, &mut batch.source(&parsed), &mut ()).await.unwrap();
    (learner, training.loss().unwrap() as f32)
}

async fn on_device(gpu: &Gpu, flags: &str, size: usize, log: &str) -> (Learner, f32) {
    train(learner(flags), size, Table::new(gpu, &learner(flags)).await.unwrap(), log).await
}

async fn check(gpu: &Gpu, flags: &str, size: usize, log: &str) -> Learner {
    let (twin, twin_loss) =
        train(learner(flags), size, Cpu::new(&learner(flags), OneThread).unwrap(), log).await;
    let (found, loss) = on_device(gpu, flags, size, log).await;
    assert_close(&[loss], &[twin_loss], TOLERANCE, flags);
    assert_close(cells(&found).as_flattened(), cells(&twin).as_flattened(), TOLERANCE, flags);
    assert!(twin.weights_in_use() > 1, "{flags}");
    found
}

twin! {
    async fn losses_and_rules(gpu) {
        let signs = examples(700, Values::Random, sign);
        let numbers = examples(700, Values::Random, |truth| truth);
        let counts = examples(700, Values::Random, |truth| (truth / 2.0).exp().round());
        let cases = [
            ("--loss_function logistic --passes 3 --decay_learning_rate 0.5", &signs),
            ("--loss_function hinge --binary --ftrl --l1 0.5 --l2 1", &signs),
            ("--loss_function quantile --quantile_tau 0.3 --adaptive -l 0.2 --l2 0.001", &numbers),
            ("--loss_function expectile --expectile_q 0.2 --sgd -l 0.3 --l1 0.001 --initial_weight 0.1", &numbers),
            ("--loss_function poisson --noconstant", &counts),
        ];
        for (flags, log) in cases {
            check(&gpu, &format!("-b 9 {flags}"), 67, log).await;
        }
    }

    async fn crosses(gpu) {
        let log = examples(400, Values::Random, |truth| truth);
        for flags in ["-q :: --cubic abb --interactions aabc", "-q aa -q cb --permutations --ignore_linear a --ngram c2"] {
            check(&gpu, &format!("-b 15 {flags}"), 33, &log).await;
        }
    }

    async fn bandits(gpu) {
        check(&gpu, "-b 12 --cb_explore_adf -q ua -q bb --clip_p 0.3", 50, &decisions(300)).await;
        let numbered: String = (0..300).map(|at| format!("{}:{}:0.3 | a{} b:{}\n", at % 3 + 1, at % 7, at % 5, at % 11)).collect();
        check(&gpu, "-b 12 --cb_explore 3", 50, &numbered).await;
    }

    async fn past_the_binding_and_dispatch_limits(gpu) {
        let log = examples(900, Values::Random, sign);
        // The small table is swept, and of the large one only the touched weights are visited.
        check(&cramped(&gpu, 16384), "-b 12 --loss_function logistic -q ab", 301, &log).await;
        check(&cramped(&gpu, 1 << 18), "-b 16 --loss_function logistic -q ab", 301, &log).await;

        let blank = learner("-b 4");
        let (batch, parsed) = parse(&blank, &log);
        let table = Table::new(&cramped(&gpu, 1024), &blank).await.unwrap();
        let refused = Trainer::new(&blank, 900, table).unwrap().load(&blank, &mut batch.source(&parsed)).await;
        assert!(matches!(refused, Err(Error::Gpu(GpuError::TooLarge { .. }))));
    }

    async fn runs_repeat_exactly_with_either_atomics_and_resident_or_not(gpu) {
        let flags = "-b 14 --loss_function logistic -q ab --passes 2";
        let log = examples(3000, Values::Ones, sign);
        let first = check(&gpu, flags, 101, &log).await.snapshot();
        let streaming = gpu.limited(|limits| {
            limits.wide_atomics = false;
            limits.resident_bytes = 0;
        });
        assert!(on_device(&streaming, flags, 101, &log).await.0.snapshot() == first);
    }

    async fn gradients_neither_overflow_nor_round_away(gpu) {
        // Every row adds a huge gradient to one weight, and one row a gradient 1e33 times smaller to another.
        let log = "1e9 1000 | 1:1e6\n".repeat(4000) + "1e3 | 2:1e-9\n";
        let flags = "-b 4 --noconstant --sgd -l 1 --power_t 0";
        let found = weights(&on_device(&gpu, flags, 4001, &log).await.0);
        let ratios = [found[1] / (8e21 / 4_000_001.0), found[2] / (2e-6 / 4_000_001.0)];
        assert_close(&ratios, &[1.0, 1.0], 1e-4, "the two weights");
    }

    async fn the_processor_goes_on_with_the_model(gpu) {
        let log = examples(2000, Values::Random, |truth| truth);
        let (mut model, _) = on_device(&gpu, "-b 9", 20, &log).await;
        let (batch, parsed) = parse(&model, &log);
        let loss = |learner: &mut Learner| learner.learn_all(&batch, &parsed, &mut (), &mut Scratch::default()).unwrap().loss();
        assert!(loss(&mut model).unwrap() < 0.12 && loss(&mut learner("-b 9")).unwrap() > 0.12);
        assert_eq!(model.totals().events, 4000);
    }

    async fn a_lost_device_is_an_error_that_keeps_the_last_good_model(gpu) {
        let mut model = learner("-b 9");
        let (batch, parsed) = parse(&model, &examples(200, Values::Random, sign));
        let mut trainer = Trainer::new(&model, 50, Table::new(&gpu, &model).await.unwrap()).unwrap();
        let prepared = trainer.load(&model, &mut batch.source(&parsed)).await.unwrap();
        trainer.learn(&prepared).await.unwrap();
        trainer.store(&mut model).await.unwrap();
        let good = model.snapshot();
        trainer.learn(&prepared).await.unwrap();
        gpu.device().destroy();
        assert!(matches!(trainer.learn(&prepared).await, Err(Error::Gpu(GpuError::Lost(_)))));
        assert!(matches!(trainer.store(&mut model).await, Err(Error::Gpu(GpuError::Lost(_)))));
        assert!(model.snapshot() == good && model.weights_in_use() > 1);
    }

    async fn auto_never_takes_a_software_adapter(gpu) {
        let ticks = std::cell::Cell::new(0.0);
        let clock = || ticks.replace(ticks.get() + 1.0);
        let race = Race { learner: &learner("-b 9"), minibatch: 16, threads: OneThread, clock: &clock };
        assert_eq!(race.run(&gpu).await, Ok(RaceTimes { cpu: 2.0, gpu: 2.0 }));
        assert_eq!(AnyBackend::new(DeviceChoice::Auto, race).await.unwrap().adapter(), None);
    }
}
