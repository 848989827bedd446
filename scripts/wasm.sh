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
  local name rustflags
  rustflags=$(remapping_flags)
  for name in $(wasm_modules); do
    build_module "$name" "$rustflags"
  done
}

# build_module NAME RUSTFLAGS
build_module() {
  local folder=target/npm/bindings/$1
  with_cross_rust cargo rustc --locked -p leveret-wasm --target $WASM_TARGET --crate-type cdylib --profile wasm \
    --no-default-features --features "$1" --config "target.$WASM_TARGET.rustflags=$2"
  wasm-bindgen --target bundler --out-name glue --out-dir "$folder" target/cross/$WASM_TARGET/wasm/leveret_wasm.wasm
  optimize "$folder"
  node wasm/build/bindings.js glue "$folder"
}

# optimize FOLDER: writes optimized.wasm from glue_bg.wasm. That is slow, so it is done only after a change.
optimize() {
  local inputs features
  inputs=$(declare -f optimize | cat - wasm/build/bindings.js "$1/glue_bg.wasm" | cksum)
  [ "$inputs" != "$(cat "$1/inputs" 2>/dev/null)" ] || return 0
  wasm-dis "$1/glue_bg.wasm" | node wasm/build/bindings.js module >"$1/patched.wat"
  # The text names the features that the module uses only in a comment.
  read -ra features < <(sed -n 's/^ ;; features section://p' "$1/patched.wat" | sed 's/,//g; s/ / --enable-/g')
  wasm-opt -O --gufa -O --one-caller-inline-max-function-size 30 --reorder-functions-by-name "${features[@]}" \
    "$1/patched.wat" -o "$1/optimized.wasm"
  rm "$1/patched.wat"
  echo "$inputs" >"$1/inputs"
}

# Prints, as a TOML array, the flags that keep this machine's folders out of panic messages. The last that matches wins.
remapping_flags() {
  local cargo_home=${CARGO_HOME:-$HOME/.cargo} registry
  # This unpacks the dependencies, so that each registry's folder exists.
  with_cross_rust cargo tree --locked -p leveret-wasm --target $WASM_TARGET >/dev/null
  printf "['--remap-path-prefix=%s=.'" "$PWD"
  printf ", '--remap-path-prefix=%s=rust'" "$(with_cross_rust rustc --print sysroot)"
  for registry in "$cargo_home"/registry/src/*; do
    printf ", '--remap-path-prefix=%s=crates'" "$registry"
  done
  echo ']'
}

# Lays out target/npm/package/, and packs it as target/npm/leveret-VERSION.tgz.
pack() {
  local package=target/npm/package name
  rm -rf $package target/npm/*.tgz
  tsc -p wasm
  node wasm/build/bundle.js
  for name in $(wasm_modules); do
    cp "target/npm/bindings/$name/optimized.wasm" "$package/dist/$name.wasm"
  done
  cp LICENSE-* $package
  cp wasm/README.md $package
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

# Needs the bindings, need_browser, and the command line to compare with.
test_package() {
  step "The npm package, in Node and the browser"
  pack
  node --test --test-concurrency=1 --test-reporter=spec tests/npm/*.test.js
}

# Needs the packed package.
test_frameworks() {
  step "The npm package, in Next.js, Jest and workerd"
  npm ci --prefix tests/npm/frameworks --ignore-scripts --no-audit --no-fund --loglevel=error
  node --test --test-concurrency=1 --test-reporter=spec tests/npm/frameworks/*.test.js
}
