# shellcheck shell=bash
if [ "${1:-}" = --firefox ]; then
  cargo build --locked --release
  build_bindings
  need_browser firefox
  test_bindings firefox
  test_package
  return
fi

if [ "${1:-}" = --peers ]; then
  need_data_peers
  seed=$RANDOM
  step "Against XGBoost and PaddlePaddle, on files from seed $seed"
  "$PEERS_PYTHON" tests/peers/data_peers.py golden target/golden --scale 500 --seed $seed
  LEVERET_GOLDEN=$PWD/target/golden cargo test --locked -p leveret --test data peers::
  need_open_bandit
  cargo build --locked --release
  step "Against the Open Bandit Pipeline"
  "$OBP_PYTHON" tests/peers/open_bandit.py target/release/leveret
  need_bbtools
  step "Against BBTools, on rows from seed $seed"
  python3 tests/peers/net_peers.py target/release/leveret "$BBTOOLS" $seed
  return
fi

# reliability MODULE...: runs tests of tests/reliability on the release build.
reliability() { PYTHONPATH=tests/reliability python3 -m unittest "$@"; }

if [ "${1:-}" = --long ]; then
  need_program valgrind valgrind
  need_program time time
  cargo build --locked --release
  LEVERET_LONG=1 reliability -v test_stored test_resuming test_crashes test_limits long_runs
  return
fi

if [ "${1:-}" = --packages ]; then
  cargo build --locked --release
  build_bindings
  pack
  step "The last commit, installed in five ways"
  reliability -v packages
  source scripts/platforms.sh
  return
fi

test_native() {
  lint_native
  step "Rust tests"
  # This also leaves a command line with MPI, and the examples, in target/debug.
  cargo test --locked --features leveret/mpi
  target/debug/examples/typescript | diff wasm/ts/options.ts -
  target/debug/examples/typescript net | diff wasm/ts/net-options.ts -

  step "The release build"
  cargo build --locked --release
}

test_other_targets() {
  lint_npm
  step "The core builds for bare metal, so it needs no std"
  with_cross_rust env RUSTC_BOOTSTRAP=1 cargo build --locked -p leveret-core -Zbuild-std=core,alloc --target thumbv7em-none-eabihf
  test_bindings chromium
}

test_command_line() {
  step "Against Vowpal Wabbit"
  if [ -d "$SHARED/conformance" ]; then
    python3 tests/peers/conform.py target/release/leveret --cases "$SHARED/conformance/cases.json"
  else
    echo "Not run: the conformance cases, which need Vowpal Wabbit's test files in $SHARED/conformance."
  fi
  python3 tests/peers/differential.py target/release/leveret --trials 200

  step "Stored files, crashes, limits and the manual"
  reliability test_stored test_resuming test_crashes test_limits test_manual
}

test_packages() {
  test_package
  step "The web demo, in Chromium"
  build_demo
  node --test --test-reporter=spec tests/demo/demo.test.js
}

source scripts/linters.sh
step "Tools"
need_linters
need_vulkan
need_browser chromium
PYTHONPATH=tests/peers python3 -c 'import peer; peer.vowpal_wabbit()'
together test_native test_other_targets
together test_command_line test_packages

# Alone, since a node that gets no time counts as stalled.
step "Clusters: Vowpal Wabbit's workers, L-BFGS, MPI and faults"
python3 tests/peers/cluster_conform.py target/release/leveret target/debug/leveret
python3 tests/peers/cluster_faults.py target/release/leveret --runs 200
