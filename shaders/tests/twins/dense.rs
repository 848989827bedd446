use fastrand::Rng;
use leveret_core::dense::{self, Method, Say, UpdateRule};
use leveret_gpu::{Average, Error, Gpu, Optimizer, Vector, wgpu};

use crate::{assert_close, cramped, noise};

/// The tolerance of five steps, of a few roundings each.
const TOLERANCE: f32 = 1e-5;

async fn check_rule(gpu: &Gpu, rule: UpdateRule, len: usize) {
    let mut random = Rng::with_seed(len as u64);
    let mut weights = noise(&mut random, len);
    let mut twin = dense::Optimizer::new(rule, len).unwrap();
    let on_device = Vector::upload(gpu, &weights).await.unwrap();
    let mut optimizer = Optimizer::new(gpu, rule, len).await.unwrap();
    for _ in 0..5 {
        let mut gradient = noise(&mut random, len);
        for slope in gradient.iter_mut().step_by(7) {
            *slope = 0.0;
        }
        twin.step(&mut weights, &gradient).unwrap();
        optimizer.step(&on_device, &Vector::upload(gpu, &gradient).await.unwrap()).unwrap();
    }
    assert_close(&on_device.read().await.unwrap(), &weights, TOLERANCE, &format!("{rule:?} at {len}"));
    assert!(rule.l1 == 0.0 || len < 100 || weights.contains(&0.0));
}

twin! {
    async fn every_rule_at_odd_sizes_and_in_parts(gpu) {
        for method in [Method::Sgd, Method::ADAGRAD, Method::ADAM, Method::FTRL] {
            let plain = UpdateRule::new(method, 0.1);
            check_rule(&gpu, plain, 1027).await;
            check_rule(&cramped(&gpu, 16384), UpdateRule { l1: 0.2, l2: 0.5, ..plain }, 13_001).await;
        }
        for len in [0, 1, 3, 1024] {
            check_rule(&gpu, UpdateRule::new(Method::ADAM, 0.1), len).await;
        }
    }

    async fn averages(gpu) {
        let gpu = cramped(&gpu, 16384);
        let mut random = Rng::with_seed(1);
        let len = 9001;
        let mut mean = vec![0.0; len];
        let mut says = vec![0.0; len];
        let mut average = Average::new(&gpu, len).await.unwrap();
        for share in [None, None, Some(2.5), None] {
            let weights = noise(&mut random, len);
            let each: Vec<f32> = noise(&mut random, len).iter().map(|say| say.max(0.0)).collect();
            dense::average(&mut mean, &mut says, &weights, share.map_or(Say::Each(&each), Say::Share)).unwrap();
            let weights = Vector::upload(&gpu, &weights).await.unwrap();
            let each = Vector::upload(&gpu, &each).await.unwrap();
            average.add(&weights, share.map_or(Say::Each(&each), Say::Share)).unwrap();
            assert_close(&average.mean().read().await.unwrap(), &mean, TOLERANCE, "the mean");
        }
    }

    async fn a_callers_buffer_is_updated_in_place_and_no_further(gpu) {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false });
        let [weights, whole] = [3, 4].map(|len| Vector::from_buffer(&gpu, &buffer, len).unwrap());
        whole.write(&[1.0; 4]).unwrap();
        let mut optimizer = Optimizer::new(&gpu, UpdateRule { l2: 1.0, ..UpdateRule::new(Method::Sgd, 1.0) }, 3).await.unwrap();
        optimizer.step(&weights, &Vector::upload(&gpu, &[2.0, f32::NAN, f32::INFINITY]).await.unwrap()).unwrap();
        assert_eq!(whole.read().await.unwrap(), [-0.5, 1.0, 1.0, 1.0]);

        assert!(matches!(optimizer.step(&weights, &weights), Err(Error::Input { .. })));
        assert!(matches!(optimizer.step(&weights, &whole), Err(Error::Input { .. })));
        assert!(Vector::from_buffer(&gpu, &buffer, 5).is_err());
        gpu.finish().await.unwrap();
    }
}
