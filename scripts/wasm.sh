# shellcheck shell=bash
# The steps that build the npm package.

WASM_TARGET=wasm32-unknown-unknown

# Each NAME.wasm that the package exports is the crate in wasm/ with the feature NAME alone.
wasm_modules() {
  sed -n 's|^ *"\./\([a-z]*\)\.wasm":.*|\1|p' wasm/package.json
}

# Compiles the modules, and writes their bindings to target/npm/bindings/NAME/.
build_bindings() {
  need_node_tools
  need_wasm_bindgen
  local name
  for name in $(wasm_modules); do
    # The standard library is rebuilt for size, and without panic messages, which name the builder's folders.
    # Strength reduction of loops adds code for addressing modes that WebAssembly does not have.
    with_cross_rust env RUSTC_BOOTSTRAP=1 cargo rustc --locked -p leveret-wasm --target $WASM_TARGET --crate-type cdylib \
      --no-default-features --features "$name" --profile wasm \
      -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size \
      -Zpanic-immediate-abort --config 'profile.wasm.panic="immediate-abort"' \
      --config "target.$WASM_TARGET.rustflags=['--cfg=small_wasm', '-Cllvm-args=-disable-lsr']"
    wasm-bindgen --target web --omit-default-module-path --out-name glue --out-dir "target/npm/bindings/$name" \
      target/cross/$WASM_TARGET/wasm/leveret_wasm.wasm
    node wasm/bundle.js bindings "$name"
  done
}

# Lays out target/npm/package/, and packs it as target/npm/leveret-VERSION.tgz.
pack() {
  local package=target/npm/package name
  rm -rf $package target/npm/*.tgz
  tsc -p wasm
  node wasm/bundle.js
  for name in $(wasm_modules); do
    # Inlining a function into its one caller makes the file smaller, but its gzip larger.
    wasm-opt -Oz --one-caller-inline-max-function-size 0 --low-memory-unused --strip-producers \
      "target/npm/bindings/$name/glue_bg.wasm" -o "$package/dist/$name.wasm"
  done
  cp wasm/package.json LICENSE-* $package
  cp docs/browser.md $package/README.md
  npm pack --silent --pack-destination target/npm ./$package
}

# test_npm chromium|firefox: needs the bindings, and target/release/leveret to compare with.
test_npm() {
  need_browser "$1"
  step "The bindings, in $1"
  with_cross_rust cargo test --locked -p leveret-wasm --target $WASM_TARGET
  step "The npm package, in Node and $1"
  pack
  node --test --test-concurrency=1 --test-reporter=spec tests/npm/*.test.js
}
