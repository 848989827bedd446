use fastrand::Rng;
use leveret_core::data::Dataset;
use leveret_core::format::{ArrayInterface, Column, Role, Roles};
use leveret_core::minibatch::{Cpu, Trainer};
use leveret_core::parallel::OneThread;
use leveret_core::{Config, DatasetSource, Label};
use leveret_gpu::wgpu::{self, Buffer};
use leveret_gpu::{DeviceBatch, DeviceColumn, Error, Gpu, Table};

use crate::logs::{learner, weights};
use crate::{assert_close, cramped};

/// A column of a matrix that is `STEP` wide.
struct Array {
    name: String,
    typestr: &'static str,
    bytes: Vec<u8>,
    mask: Option<Vec<u8>>,
}

const STEP: usize = 3;
const FIRST_BIT: usize = 13;

impl Array {
    fn of_floats(name: &str, floats: impl Iterator<Item = f32>) -> Self {
        let bytes = floats.flat_map(|float| [9.0, float, 9.0]).flat_map(f32::to_le_bytes).collect();
        Self { name: name.into(), typestr: "<f4", bytes, mask: None }
    }
}

fn upload(gpu: &Gpu, bytes: &[u8]) -> Buffer {
    let size = bytes.len().next_multiple_of(4);
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
    let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage,
        mapped_at_creation: false,
    });
    gpu.queue().write_buffer(&buffer, 0, &[bytes, &[0; 3]].concat()[..size]);
    buffer
}

/// Reads the arrays on the device, and on the host.
async fn read(
    gpu: &Gpu,
    arrays: &[Array],
    rows: usize,
    missing: Option<f32>,
) -> (Result<DeviceBatch, Error>, Result<Dataset, Error>) {
    let buffers: Vec<_> = arrays
        .iter()
        .map(|it| (upload(gpu, &it.bytes), it.mask.as_ref().map(|mask| upload(gpu, mask))))
        .collect();
    let mut on_device = Vec::new();
    let mut on_host = Vec::new();
    for (Array { name, typestr, bytes, mask }, (cells, bits)) in arrays.iter().zip(&buffers) {
        let size = usize::from(typestr.as_bytes()[2] - b'0');
        let array = ArrayInterface {
            shape: &[rows],
            strides: Some(&[(STEP * size) as isize]),
            typestr,
            offset: size,
        };
        let column = Column::of_array(&array, bytes).unwrap()[0].named(name);
        on_host.push(mask.as_ref().map_or(column, |mask| column.with_validity(mask, FIRST_BIT).unwrap()));
        let column = DeviceColumn::strided(cells, typestr, 1, STEP as u64, rows).unwrap().named(name);
        on_device
            .push(bits.as_ref().map_or(column, |bits| column.with_validity(bits, FIRST_BIT as u64).unwrap()));
    }
    let roles = Roles::default().with(Role::Weight, "weight");
    let config = Config::default();
    let twin = Dataset::from_columns(&on_host, &roles, missing, &config);
    (DeviceBatch::from_columns(gpu, &on_device, &roles, missing, &config).await, twin)
}

/// Draws a cell of any bits at all, except for floats that are too large to be features.
fn random_cell(random: &mut Rng, typestr: &str) -> Vec<u8> {
    loop {
        let bits = match (typestr, random.u8(..8)) {
            (_, 0) => random.u64(..3),
            // Ties, which must round to even.
            (_, 1) => (random.u64(..1 << 25) | 1).rotate_left(random.u32(..64)),
            ("<f8", 2..6) => ((random.f64() - 0.5) * 2f64.powi(random.i32(-160..60))).to_bits(),
            _ => (random.i64(..) >> random.u32(..64)) as u64,
        };
        let size = match typestr {
            "<f2" if bits & 0x7fff == 0x7c00 => f64::INFINITY,
            "<f4" => f32::from_bits(bits as u32).abs().into(),
            "<f8" => f64::from_bits(bits).abs(),
            "<u8" => bits as f64,
            _ => 0.0,
        };
        if size.is_nan() || size < 1.8e19 {
            return bits.to_le_bytes()[..usize::from(typestr.as_bytes()[2] - b'0')].to_vec();
        }
    }
}

twin! {
    async fn every_type_gives_the_processors_bits(gpu) {
        let mut random = Rng::with_seed(1);
        let rows = 1501;
        let types = ["|b1", "<u1", "<u2", "<u4", "<u8", "<i1", "<i2", "<i4", "<i8", "<f2", "<f4", "<f8"];
        let mut array = |(at, typestr): (usize, &'static str)| Array {
            name: format!("{}|x{at}", ["a", "b", "c"][at % 3]),
            typestr,
            bytes: (0..STEP * rows).flat_map(|_| random_cell(&mut random, typestr)).collect(),
            mask: (at % 2 == 0).then(|| (0..(FIRST_BIT + rows).div_ceil(8)).map(|_| random.u8(..)).collect()),
        };
        let mut arrays: Vec<Array> = types.into_iter().enumerate().map(&mut array).collect();
        arrays.push(Array::of_floats("weight", (0..rows).map(|row| (row % 3) as f32)));
        arrays.push(Array::of_floats("label", (0..rows).map(|row| [1.0, 0.0, f32::NAN, 2.0][row % 4])));
        for (gpu, missing) in [(gpu.clone(), None), (cramped(&gpu, 1 << 16), Some(2.0)), (gpu.clone(), Some(0.0))] {
            let (found, twin) = read(&gpu, &arrays, rows, missing).await;
            let found = found.unwrap().read().await.unwrap();
            let twin = twin.unwrap();
            let twin = twin.batch();
            let bits = |floats: &[f32]| floats.iter().map(|float| float.to_bits()).collect::<Vec<_>>();
            let target = |(label, _)| if let Label::Value { target, .. } = label { Some(target) } else { None };
            assert!(found.offsets == twin.row_offsets().collect::<Vec<_>>() && found.indices == twin.indices());
            assert!(bits(&found.values) == bits(twin.values()) && found.values.len() > 3 * rows);
            assert!(found.labels == twin.labels().map(target).collect::<Vec<_>>());
            assert!(found.weights == twin.labels().map(|(_, weight)| weight).collect::<Vec<_>>());
        }
    }

    async fn a_bad_cell_gives_the_processors_error(gpu) {
        for [value, weight] in [[f32::INFINITY, 1.0], [1.0, -1.0]] {
            let arrays = [Array::of_floats("x", [0.0, value].into_iter()), Array::of_floats("weight", [1.0, weight].into_iter())];
            let (found, twin) = read(&gpu, &arrays, 2, None).await;
            assert_eq!(found.unwrap_err(), twin.unwrap_err());
        }
        assert!(DeviceColumn::new(&upload(&gpu, &[0; 8]), "<f4", 3).is_err());
    }

    async fn they_train_the_model_that_the_hosts_copy_does(gpu) {
        let mut random = Rng::with_seed(2);
        let rows = 801;
        let mut floats = |name, choices: [f32; 4]| Array::of_floats(name, (0..rows).map(|_| choices[random.usize(..4)]));
        let mut arrays = ["a|x", "b|y", "a|z", "w"].map(|name| floats(name, [0.0, 0.7, -1.3, f32::NAN])).into_iter().collect::<Vec<_>>();
        arrays.extend([floats("label", [0.0, 1.0, 1.0, f32::NAN]), floats("weight", [1.0, 1.0, 2.0, 0.0])]);
        let (batch, dataset) = read(&gpu, &arrays, rows, None).await;
        let [mut found, mut twin] = [(); 2].map(|()| learner("-b 8 --loss_function logistic -q ab -q aa"));

        let mut trainer = Trainer::new(&found, 50, Table::new(&gpu, &found).await.unwrap()).unwrap();
        let prepared = trainer.backend().prepare(&found, &batch.unwrap(), 50).await.unwrap();
        trainer.learn(&prepared).await.unwrap();
        trainer.store(&mut found).await.unwrap();
        let dataset = dataset.unwrap();
        let mut trainer = Trainer::new(&twin, 50, Cpu::new(&twin, OneThread).unwrap()).unwrap();
        let mut source = DatasetSource::new(&dataset, twin.config()).unwrap();
        trainer.fit(&mut twin, &mut source, &mut ()).await.unwrap();
        assert_close(&weights(&found), &weights(&twin), 1e-3, "the weights");
        assert!(twin.weights_in_use() > 5);
    }
}
