//! Each kernel against its twin on the processor: natively, and through wasm-bindgen-test in a browser. Without an
//! adapter, they fail.
//!
//! Software adapters often match the processor bit for bit. A real card fuses multiplies with adds, and its division,
//! root and exponential are a few units in the last place off, so every comparison has a tolerance.

/// Declares an async test on either target, which is given the device.
macro_rules! twin {
    ($(async fn $name:ident($gpu:ident) $body:block)+) => {$(
        #[cfg(target_family = "wasm")]
        #[wasm_bindgen_test::wasm_bindgen_test]
        async fn $name() {
            let $gpu = leveret_gpu::Gpu::new().await.unwrap();
            $body
        }

        #[cfg(not(target_family = "wasm"))]
        #[test]
        fn $name() {
            pollster::block_on(async {
                let $gpu = leveret_gpu::Gpu::new().await.unwrap();
                $body
            })
        }
    )+};
}

mod bfgs;
mod columns;
mod dense;
mod logs;
mod minibatch;
mod net;
mod ranking;

use leveret_gpu::Gpu;

#[cfg(target_family = "wasm")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// Returns the device with bindings of `bytes`, dispatches of 3 workgroups a side, short submissions and no 64-bit
/// atomics, so that small data is past its limits.
fn cramped(gpu: &Gpu, bytes: u64) -> Gpu {
    gpu.limited(|limits| {
        limits.binding_bytes = bytes;
        limits.groups = 3;
        limits.submission_work = 1 << 22;
        limits.wide_atomics = false;
    })
}

/// Each number must be within `tolerance` of its twin, times the twin's size if that is above 1.
#[track_caller]
fn assert_close(found: &[f32], twin: &[f32], tolerance: f32, what: &str) {
    assert_eq!(found.len(), twin.len(), "{what}");
    for (at, (found, twin)) in found.iter().zip(twin).enumerate() {
        assert!(
            (found - twin).abs() <= tolerance * twin.abs().max(1.0),
            "{what}: {found} and {twin} at {at}"
        );
    }
}

/// Draws numbers from -1 to 1.
fn noise(random: &mut fastrand::Rng, len: usize) -> Vec<f32> {
    (0..len).map(|_| 2.0 * random.f32() - 1.0).collect()
}
