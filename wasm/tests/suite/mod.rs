//! What the bindings hand to JavaScript, seen from under the TypeScript API.

use js_sys::{Array, JSON, Reflect, Uint8Array};
use leveret_core::{Level, Tape};
use leveret_wasm::js::{Encoding, Pieces, Settings};
use leveret_wasm::learner::LearnerHandle;
use leveret_wasm::vw::{from_vw, to_vw};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::wasm_bindgen_test;

const FLAGS: &str = "--cb_explore_adf -q UA --epsilon 0.5";
const EVENT: &[u8] = b"shared |User fan\n|Article music\n0:-1:0.5 |Article sport";

fn settings(flags: &str) -> Settings {
    JSON::parse(&format!(r#"{{ "flags": "{flags}", "options": [] }}"#)).unwrap().unchecked_into()
}

fn trained() -> LearnerHandle {
    let mut learner = LearnerHandle::create(&settings(FLAGS)).unwrap();
    learner.learn(EVENT.into(), Encoding::Text).unwrap();
    learner
}

fn joined(pieces: Pieces) -> Vec<u8> {
    Array::from(&pieces).iter().flat_map(|piece| Uint8Array::from(piece).to_vec()).collect()
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

#[wasm_bindgen_test]
fn the_kernels_use_simd128() {
    assert!(matches!(Level::baseline(), Level::WasmSimd128(_)));
}

#[wasm_bindgen_test]
fn a_ranking_is_its_kind_its_length_and_three_numbers_an_action() {
    let numbers = trained().predict(EVENT.into(), Encoding::Text).unwrap();
    assert!(matches!(numbers[..], [2.0, 2.0, 1.0, best, 0.75, 0.0, other, 0.25] if best < other));
}

#[wasm_bindgen_test]
fn a_tape_ranks_as_text_does() {
    let mut learner = trained();
    let actions = learner.prepare(b"|Article music\n|Article sport".into(), Encoding::Text).unwrap();
    let key = |name: &str| [&[Tape::TEXT, name.len() as u8, 0, 0, 0], name.as_bytes()].concat();
    let open = vec![Tape::OBJECT];
    let context =
        [open.clone(), key("User"), open, key("fan"), vec![Tape::TRUE, Tape::END, Tape::END]].concat();
    assert_eq!(
        learner.rank(context.clone(), Encoding::Tape, &actions).unwrap(),
        learner.predict(EVENT.into(), Encoding::Text).unwrap()
    );
    assert!(
        (1..context.len()).all(|cut| learner.rank(context[..cut].into(), Encoding::Tape, &actions).is_err())
    );
}

#[wasm_bindgen_test]
fn a_failure_is_an_error_with_a_code_and_a_line() {
    let mut learner = trained();
    let thrown =
        JsValue::from(learner.learn(b"|Article a\n0:1:2 |Article b".into(), Encoding::Text).err().unwrap());
    assert!(thrown.is_instance_of::<js_sys::Error>());
    assert_eq!(field(&thrown, "code"), "invalid_input");
    assert_eq!(field(&thrown, "line"), 2);
    assert_eq!(joined(learner.save()), joined(trained().save()));
}

#[wasm_bindgen_test]
fn a_stream_takes_a_log_a_byte_at_a_time() {
    let mut learner = LearnerHandle::create(&settings(FLAGS)).unwrap();
    let mut stream = learner.start_stream();
    for byte in EVENT.chunks(1) {
        stream.push(&mut learner, byte).unwrap();
    }
    assert_eq!(field(&stream.end_pass(&mut learner).unwrap(), "events"), 1);
    assert_eq!(joined(learner.save()), joined(trained().save()));
}

#[wasm_bindgen_test]
fn a_model_predicts_the_same_after_vowpal_wabbits_format() {
    let file = joined(to_vw(&joined(trained().save()), &settings("")).unwrap());
    let mut learner =
        LearnerHandle::load(&joined(from_vw(&file, &settings("")).unwrap()), &settings("")).unwrap();
    assert_eq!(
        learner.predict(EVENT.into(), Encoding::Text).unwrap(),
        trained().predict(EVENT.into(), Encoding::Text).unwrap()
    );
}

#[wasm_bindgen_test]
fn zeroed_memory_is_zero_whether_it_is_fresh_or_used_or_some_of_each() {
    let mut kept = Vec::new();
    for size in (0..120).map(|turn| 1 + turn * turn * 331 % 3_000_000) {
        let mut block = std::hint::black_box(vec![0u8; size]);
        assert!(block.iter().all(|byte| *byte == 0), "{size}");
        block.fill(0xff);
        kept.extend((size % 3 == 0).then_some(block));
    }
}
