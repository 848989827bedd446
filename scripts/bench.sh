# shellcheck shell=bash
# `./dev bench --NAME` runs bench_NAME.

build_examples() { cargo build --locked --release -p leveret --bins --examples; }

bench_race() {
  cargo build --locked --release
  step "The command line against Vowpal Wabbit"
  python3 tests/peers/race.py target/release/leveret "$@"
}

bench_matrix() {
  build_examples
  source scripts/pack.sh
  need_browser chromium
  step "Each feature and shape through each interface, against Vowpal Wabbit"
  python3 tests/peers/matrix.py target/release "$@"
}

bench_sizes() {
  cargo build --locked --release
  step "Small and large logs"
  python3 tests/peers/sizes.py target/release/leveret "$@"
}

bench_call() {
  build_examples
  step "One decision in Rust"
  python3 tests/peers/one_call.py target/release
}

bench_npm() {
  source scripts/pack.sh
  need_browser chromium
  step "The npm package against Vowpal Wabbit"
  node tests/npm/bench.js "$@"
}

bench_data() {
  need_data_peers
  build_examples
  step "Datasets against XGBoost and PaddlePaddle"
  python3 tests/peers/data_race.py target/release "$PEERS_PYTHON" "$@"
}

bench_cluster() {
  need_cluster_tools
  cargo build --locked --release -p leveret --features mpi --example allreduce
  cargo build --locked --release
  step "Clusters against Vowpal Wabbit and Open MPI"
  python3 tests/peers/cluster_race.py target/release "$@"
}

bench_offline() {
  cargo build --locked --release
  step "Evaluating and joining"
  python3 tests/peers/offline_race.py target/release/leveret
}

bench_auto() {
  build_examples
  step "--auto and Bandit against Vowpal Wabbit"
  python3 tests/peers/live.py target/release "$@"
}

bench_net() {
  need_bbtools
  need_torch
  cargo build --locked --release
  step "The net against BBTools and PyTorch"
  python3 tests/peers/net_race.py target/release/leveret "$BBTOOLS" "$TORCH_PYTHON" "$@"
}

bench_demo() {
  source scripts/demo.sh --build
  need_browser chromium
  step "200 MB of examples/news.vw in the web demo"
  LEVERET_DEMO_LOG=examples/news.vw node --test --test-reporter=spec tests/demo/large.js
}

# It is not part of a plain `./dev bench`, since it needs a GPU.
bench_gpu() {
  # A machine with a card may have no Rust and no network, and be given the two programs.
  if type -P cargo >/dev/null; then cargo build --locked --release -p leveret --bins --example gpu_bench; fi
  TORCH_PYTHON=python3
  python3 -c 'import torch' 2>/dev/null || need_torch
  step "The GPU against PyTorch and against the processor"
  python3 tests/peers/gpu_race.py target/release "$TORCH_PYTHON" "$@"
}

need_program time time
if [ $# = 0 ]; then
  # One that misses a target does not keep the others from running.
  missed=0
  for name in race matrix sizes call data cluster offline auto net npm; do
    ./dev bench --$name || missed=1
  done
  return $missed
elif declare -F "bench_${1#--}" >/dev/null; then
  "bench_${1#--}" "${@:2}"
else
  bench_race "$@"
fi
