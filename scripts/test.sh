# shellcheck shell=bash
# `./dev test` runs test_everything, and `./dev test --NAME` runs test_with_NAME.

# The command line and the wheel are tested as the Rust tests' build leaves them, with overflow checks and MPI, unless
# PROFILE is `release`. A second, optimized build would add a third to the time.
test_everything() {
  export LEVERET=$PWD/target/debug/leveret
  [ "${PROFILE:=dev}" = dev ] || LEVERET=$PWD/target/release/leveret
  source scripts/linters.sh
  step "Tools"
  require cargo rustc python3
  need_linters
  need_vulkan
  need_browser chromium
  need_vowpal_wabbit
  need_postgres
  need_server_clients
  need_wheel_tools
  # Each check that cannot run on this machine adds a line to this file.
  export LEVERET_NOT_RUN=$PWD/target/not-run.txt
  mkdir -p target
  : >"$LEVERET_NOT_RUN"

  together test_native test_other_targets
  together test_command_line_and_wheel test_packages
  test_wheel
  test_manual
  # These run alone, since a node that gets no time counts as stalled.
  step "Clusters: Vowpal Wabbit's workers, L-BFGS, MPI and faults"
  python3 -m tests.cluster.conformance "$LEVERET" target/debug/leveret
  python3 -m tests.cluster.faults "$LEVERET" --runs 200
  summarize
}

test_native() {
  lint_native
  step "Rust tests"
  # This also leaves a command line with MPI, and the examples, in target/debug.
  cargo test --locked --workspace --exclude leveret-wasm --exclude leveret-python --features leveret/mpi
  target/debug/examples/typescript | diff wasm/ts/shared/options.ts -
  target/debug/examples/typescript net | diff wasm/ts/net/options.ts -
  [ "$PROFILE" = dev ] || build_command_beside_wheel
}

test_other_targets() {
  lint_npm
  step "The core and its dependencies need no std"
  with_cross_rust check_without_std
  test_bindings chromium
}

# Compiles the core against a sysroot that has only core and alloc, as a bare-metal target's does. Not every source of
# toolchains offers such a target, so the libraries are those of WebAssembly, here without its SIMD.
check_without_std() {
  local libraries=lib/rustlib/$WASM_TARGET/lib sysroot=$PWD/target/no-std/sysroot
  rm -rf "$sysroot"
  mkdir -p "$sysroot/$libraries"
  cp -p "$(rustc --print sysroot)/$libraries"/lib{core,alloc,compiler_builtins}-* "$sysroot/$libraries"
  CARGO_ENCODED_RUSTFLAGS=--sysroot=$sysroot cargo check --locked -p leveret-core --target "$WASM_TARGET" \
    --target-dir target/no-std
}

test_command_line_and_wheel() {
  test_command_line
  step "The wheel"
  build_wheel "$PROFILE"
}

test_command_line() {
  step "Against Vowpal Wabbit"
  if [ -f "$LEVERET_SHARED/conformance/cases.json" ]; then
    python3 -m tests.conformance.run "$LEVERET"
  else
    echo "The conformance cases against Vowpal Wabbit, in all five groups: core, bandit, json, slots and linear." \
      "They and their data belong in $LEVERET_SHARED/conformance; LEVERET_SHARED names another folder than ../shared." \
      >>"$LEVERET_NOT_RUN"
  fi
  python3 -m tests.conformance.flags "$LEVERET"
  python3 -m tests.differential.run "$LEVERET" --trials 200

  step "Stored files, crashes and limits"
  python3 -m unittest tests.reliability.test_{stored,resuming,crashes,outputs,limits}
  test_server
}

# Needs the Rust tests' build, the packed npm package and the installed wheel.
test_manual() {
  need_program nc netcat-openbsd
  step "The manual's examples and links"
  python3 -m unittest tests.manual.test_{examples,links}
}

test_server() {
  step "The server: routes, access, other people's clients and faults"
  python3 -m unittest tests.server.test_{routes,access,clients,faults}
}

test_packages() {
  test_package
  step "The web demo, in Chromium"
  build_demo
  node --test --test-reporter=spec tests/demo/demo.test.js
}

summarize() {
  if [ -s "$LEVERET_NOT_RUN" ]; then
    step "Everything that ran has passed. Not run:"
    sed 's/^/- /' "$LEVERET_NOT_RUN"
  else
    step "Everything has run and passed"
  fi
}

test_with_release() { PROFILE=release test_everything; }

test_with_firefox() {
  cargo build --locked --release
  build_bindings
  need_browser firefox
  test_bindings firefox
  test_package
  step "The web demo's main flows, in Firefox"
  build_demo
  node --test --test-reporter=spec tests/demo/main-flows.test.js
}

test_with_peers() {
  local seed=$RANDOM
  need_data_peers
  step "Against XGBoost and PaddlePaddle, on files from seed $seed"
  "$PEERS_PYTHON" -m tests.peers.golden target/golden --scale 500 --seed $seed
  LEVERET_GOLDEN=$PWD/target/golden cargo test --locked -p leveret --test data peers::
  need_open_bandit
  cargo build --locked --release
  step "Against the Open Bandit Pipeline"
  "$OBP_PYTHON" -m tests.peers.open_bandit target/release/leveret
  need_bbtools
  step "Against BBTools, on rows from seed $seed"
  python3 -m tests.peers.bbtools target/release/leveret "$BBTOOLS" $seed
}

test_with_long() {
  need_program valgrind valgrind
  need_program time time
  cargo build --locked --release
  LEVERET_LONG=1 python3 -m unittest -v tests.reliability.{test_stored,test_crashes,test_limits,long_runs}
  need_postgres
  need_server_clients
  LEVERET_LONG=1 test_server
}

test_with_packages() {
  cargo build --locked --release
  build_bindings
  pack
  build_wheel release
  step "The last commit, installed in each way"
  python3 -m unittest -v tests.reliability.packages
  test_frameworks
  source scripts/linters.sh
  lint_features
  source scripts/platforms.sh
}

if [ $# = 0 ]; then
  test_everything
elif declare -F "test_with_${1#--}" >/dev/null; then
  "test_with_${1#--}"
else
  usage >&2
  exit 2
fi
