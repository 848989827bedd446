//! The bindings in a browser's page.

mod suite;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
