//! What the bindings hand to JavaScript, seen from under the TypeScript API.

use js_sys::{Array, Reflect, Uint8Array};
use leveret_core::{Level, Tape};
use leveret_wasm::{Engine, Options, Pieces, from_vw, to_vw};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::wasm_bindgen_test;

const FLAGS: &str = "--cb_explore_adf -q UA --epsilon 0.5";
const LESSON: &[u8] = b"shared |User fan\n|Article music\n0:-1:0.5 |Article sport";

fn options(flags: &str) -> Options {
    Options::new(flags).unwrap()
}

fn taught() -> Engine {
    let mut engine = Engine::create(options(FLAGS)).unwrap();
    engine.learn(LESSON.into(), true).unwrap();
    engine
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
    let numbers = taught().predict(LESSON.into(), true).unwrap();
    assert!(matches!(numbers[..], [2.0, 2.0, 1.0, best, 0.75, 0.0, other, 0.25] if best < other));
}

#[wasm_bindgen_test]
fn a_tape_ranks_as_text_does() {
    let mut engine = taught();
    let actions = engine.prepare(b"|Article music\n|Article sport".into(), true).unwrap();
    let key = |name: &str| [&[Tape::TEXT, name.len() as u8, 0, 0, 0], name.as_bytes()].concat();
    let (open, close) = (vec![Tape::OBJECT], vec![Tape::TRUE, Tape::END, Tape::END]);
    let context = [open.clone(), key("User"), open, key("fan"), close].concat();
    assert_eq!(
        engine.rank(context.clone(), false, &actions).unwrap(),
        engine.predict(LESSON.into(), true).unwrap()
    );
    assert!((1..context.len()).all(|cut| engine.rank(context[..cut].into(), false, &actions).is_err()));
}

#[wasm_bindgen_test]
fn a_failure_is_an_error_with_a_code_and_a_line() {
    let mut engine = taught();
    let thrown = JsValue::from(engine.learn(b"|Article a\n0:1:2 |Article b".into(), true).err().unwrap());
    assert!(thrown.is_instance_of::<js_sys::Error>());
    assert_eq!(field(&thrown, "code"), "invalid_input");
    assert_eq!(field(&thrown, "line"), 2);
    assert_eq!(joined(engine.save()), joined(taught().save()));
}

#[wasm_bindgen_test]
fn a_run_takes_a_log_a_byte_at_a_time() {
    let mut engine = Engine::create(options(FLAGS)).unwrap();
    let mut run = engine.start_run();
    LESSON.chunks(1).for_each(|byte| run.push(&mut engine, byte).unwrap());
    assert_eq!(field(&run.end_pass(&mut engine).unwrap().unwrap(), "events"), 1);
    assert_eq!(joined(engine.save()), joined(taught().save()));
}

#[wasm_bindgen_test]
fn a_model_predicts_the_same_after_vowpal_wabbits_format() {
    let file = joined(to_vw(&joined(taught().save()), options("")).unwrap());
    let mut engine = Engine::load(&joined(from_vw(&file, options("")).unwrap()), options("")).unwrap();
    assert_eq!(engine.predict(LESSON.into(), true).unwrap(), taught().predict(LESSON.into(), true).unwrap());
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
