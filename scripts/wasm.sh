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
  local name folder
  for name in $(wasm_modules); do
    # The standard library is rebuilt for size, and without panic messages, which name the builder's folders.
    # Two of LLVM's settings suit WebAssembly, which has no addressing modes and whose calls are long, and
    # libm reaches its square root instruction only with a feature that is unstable too.
    with_cross_rust env RUSTC_BOOTSTRAP=1 cargo rustc --locked -p leveret-wasm --target $WASM_TARGET --crate-type cdylib \
      --no-default-features --features "$name,libm/unstable-intrinsics" --profile wasm \
      -Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size \
      -Zpanic-immediate-abort --config 'profile.wasm.panic="immediate-abort"' \
      --config "target.$WASM_TARGET.rustflags=['--cfg=small_wasm', '-Cllvm-args=-disable-lsr -inline-call-penalty=35']"
    folder=target/npm/bindings/$name
    wasm-bindgen --target web --omit-default-module-path --out-name glue --out-dir "$folder" \
      target/cross/$WASM_TARGET/wasm/leveret_wasm.wasm
    shrink "$folder"
    node wasm/bundle.js bindings "$name"
  done
}

# shrink FOLDER: writes small.wasm, and the short names that it now goes by, unless the module is as it was.
shrink() {
  cmp -s "$1/glue_bg.wasm" "$1/shrunk.wasm" && return
  # What inlines a function into its one caller, or merges like code, makes the file smaller but its gzip larger.
  wasm-opt --flatten --rereloop -Oz --gufa -Oz --one-caller-inline-max-function-size 0 \
    --skip-pass={merge-similar-functions,code-folding,local-cse} --low-memory-unused --zero-filled-memory \
    --strip-producers --minify-imports-and-exports-and-modules "$1/glue_bg.wasm" -o "$1/small.wasm" >"$1/short-names.json"
  node wasm/order.js "$1/small.wasm"
  wasm-opt --reorder-functions-by-name --strip-target-features "$1/small.wasm" -o "$1/small.wasm"
  cp "$1/glue_bg.wasm" "$1/shrunk.wasm"
}

# Lays out target/npm/package/, and packs it as target/npm/leveret-VERSION.tgz.
pack() {
  local package=target/npm/package name
  rm -rf $package target/npm/*.tgz
  tsc -p wasm
  node wasm/bundle.js
  for name in $(wasm_modules); do
    cp "target/npm/bindings/$name/small.wasm" "$package/dist/$name.wasm"
  done
  cp wasm/package.json LICENSE-* $package
  cp docs/browser.md $package/README.md
  npm pack --silent --pack-destination target/npm ./$package
}

# Installs the packed package in web-demo/, as a user would, and writes web-demo/dist/.
build_demo() {
  # npm would keep an older tarball of the same version.
  rm -rf web-demo/node_modules/{leveret,.package-lock.json}
  npm install --prefix web-demo --no-save --no-package-lock --ignore-scripts --prefer-offline --no-audit --no-fund \
    --loglevel=error "$PWD"/target/npm/leveret-*.tgz
  tsc -p web-demo
  vite build web-demo --logLevel warn
}

# test_bindings chromium|firefox: after need_browser.
test_bindings() {
  need_wasm_bindgen
  step "The bindings, in $1"
  with_cross_rust cargo test --locked -p leveret-wasm --target $WASM_TARGET
  if [ "$1" = chromium ]; then
    step "The GPU's kernels, on Chromium's WebGPU"
    WASM_BINDGEN_TEST_TIMEOUT=600 with_cross_rust cargo test --locked -p leveret-wasm -p leveret-gpu --test twins --target $WASM_TARGET
  fi
}

# Needs the bindings, need_browser, and target/release/leveret to compare with.
test_package() {
  step "The npm package, in Node and the browser"
  pack
  node --test --test-concurrency=1 --test-reporter=spec tests/npm/*.test.js
}
