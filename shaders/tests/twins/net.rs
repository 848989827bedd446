use fastrand::Rng;
use leveret_core::Level;
use leveret_core::net::{Net, Samples, Stop, Trainer};
use leveret_core::parallel::OneThread;
use leveret_gpu::{DeviceNet, Error, Gpu, GpuError};

use crate::{assert_close, cramped, noise};

/// The tolerance of scores and errors after a few steps. Adam's first step on a weight is as long however small the gradient, so
/// single weights may differ by more.
const TOLERANCE: f32 = 2e-3;

fn samples(rows: usize, inputs: usize, outputs: usize) -> Samples {
    let mut random = Rng::with_seed(rows as u64);
    let values: Vec<f32> = noise(&mut random, rows * inputs).iter().map(|value| 3.0 * value + 1.0).collect();
    let targets = values
        .chunks(inputs)
        .flat_map(|row| (0..outputs).map(|at| f32::from(row[at] * row[inputs - 1] > 1.0)));
    let targets = targets.collect();
    let weights = (0..rows).map(|_| 0.5 + random.f32()).collect();
    Samples::new(values, inputs).unwrap().with_targets(targets).unwrap().with_weights(weights).unwrap()
}

async fn finish(gpu: &Gpu, trainer: &mut Trainer<'_>) {
    let mut device = DeviceNet::new(gpu, trainer).await.unwrap();
    while trainer.advance_on(&mut device).await.unwrap().is_some() {}
}

async fn check(gpu: &Gpu, flags: &str, rows: &Samples, validation: Option<&Samples>) -> Net {
    let options = format!("{flags} --keep_last").parse().unwrap();
    let [mut found, mut twin] =
        [(); 2].map(|()| Trainer::new(rows, validation, &options, Level::baseline()).unwrap());
    let before = twin.net().score(rows).unwrap();
    finish(gpu, &mut found).await;
    while twin.advance(&mut OneThread).unwrap().is_some() {}
    let figures = |trainer: &Trainer| -> Vec<f32> {
        let history = trainer.summary().history.into_iter();
        history
            .flat_map(|it| [it.rows as f64, it.training_weighted_error, it.weighted_error])
            .map(|figure| figure as f32)
            .collect()
    };
    let scores = twin.net().score(rows).unwrap();
    assert_close(&figures(&found), &figures(&twin), TOLERANCE, flags);
    assert_close(&found.net().score(rows).unwrap(), &scores, TOLERANCE, flags);
    assert!(before.iter().zip(scores).any(|(before, after)| (before - after).abs() > 20.0 * TOLERANCE));
    assert_eq!(found.net().edges(), twin.net().edges());
    found.net()
}

twin! {
    async fn every_activation_with_priority_sampling(gpu) {
        let all = "sig+tanh+rslog+msig+swish+esig+emsig+bell+linear+relu";
        let flags = format!("--dims 5,23,11,1 --activation {all} --density 0.8 --batch_size 37 --batches 14");
        let rows = samples(301, 5, 1);
        assert!(check(&gpu, &flags, &rows, None).await.save() == check(&gpu, &flags, &rows, None).await.save());
    }

    async fn layers_wider_than_a_workgroup_and_several_outputs(gpu) {
        let flags = "--dims 259,70,261,3 --sampling uniform --batch_size 70 --batches 3 -l 0.001";
        check(&gpu, flags, &samples(139, 259, 3), Some(&samples(13, 259, 3))).await;
    }

    async fn rows_in_parts_or_from_the_host(gpu) {
        let flags = "--dims 2,9,1 --batch_size 101 --batches 6 --validation_fraction 0.005";
        let rows = samples(40_001, 2, 1);
        let in_parts = check(&cramped(&gpu, 1 << 18), flags, &rows, None).await;
        let streamed = check(&gpu.limited(|limits| limits.resident_bytes = 0), flags, &rows, None).await;
        assert!(in_parts.save() == streamed.save());
    }

    async fn the_processor_resumes_a_paused_run_and_a_lost_device_keeps_the_best_net(gpu) {
        let rows = samples(301, 3, 1);
        let options = "--dims 3,9,1 --batch_size 16 --pause_after 9".parse().unwrap();
        let mut trainer = Trainer::new(&rows, None, &options, Level::baseline()).unwrap();
        finish(&gpu, &mut trainer).await;
        let mut resumed = Trainer::from_net(&trainer.net(), &rows, None, &Default::default()).unwrap();
        assert!(resumed.is_resumed() && resumed.advance(&mut OneThread).unwrap().unwrap().batches > 9);

        let good = resumed.net().score(&rows);
        let mut device = DeviceNet::new(&gpu, &resumed).await.unwrap();
        gpu.device().destroy();
        assert!(matches!(resumed.advance_on(&mut device).await, Err(Error::Gpu(GpuError::Lost(_)))));
        assert_eq!(resumed.summary().stop, Stop::Failed);
        assert_eq!(resumed.net().score(&rows), good);
    }
}
