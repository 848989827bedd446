# shellcheck shell=bash
# `./dev bench --NAME` runs bench_NAME.

build_examples() { cargo build --locked --release -p leveret --bins --examples; }

# It builds the two programs itself, unless it is given them.
bench_against() {
  need_program valgrind valgrind
  python3 -m bench.compare "$@"
}

bench_race() {
  cargo build --locked --release
  step "The command line against Vowpal Wabbit"
  python3 -m bench.speed.race target/release/leveret "$@"
}

bench_matrix() {
  build_examples
  source scripts/pack.sh
  need_browser chromium
  step "Each feature and shape through each interface, against Vowpal Wabbit"
  python3 -m bench.speed.matrix target/release "$@"
}

bench_sizes() {
  cargo build --locked --release
  step "Small and large logs"
  python3 -m bench.speed.sizes target/release/leveret "$@"
}

bench_call() {
  build_examples
  step "One decision in Rust"
  python3 -m bench.speed.one_call target/release
}

bench_npm() {
  source scripts/pack.sh
  need_browser chromium
  step "The npm package against Vowpal Wabbit"
  node bench/npm/main.js "$@"
}

bench_python() {
  need_program time time
  build_command_beside_wheel
  build_wheel release
  step "The Python package against Vowpal Wabbit's, and Parquet against text"
  "$WHEEL_PYTHON" -m pip install -q "vowpalwabbit==$(python3 -c 'from bench.support.vw import VERSION; print(VERSION)')"
  "$WHEEL_PYTHON" -m bench.wheel.race target/release/leveret "$@"
}

bench_data() {
  need_data_peers
  build_examples
  step "Datasets against XGBoost and PaddlePaddle"
  python3 -m bench.speed.datasets target/release "$PEERS_PYTHON" "$@"
}

bench_cluster() {
  need_cluster_tools
  cargo build --locked --release -p leveret --features mpi --example allreduce
  cargo build --locked --release
  step "Clusters against Vowpal Wabbit and Open MPI"
  python3 -m bench.speed.cluster target/release "$@"
}

bench_serve() {
  need_postgres
  build_examples
  step "The server under load"
  python3 -m bench.speed.serve target/release "$@"
}

bench_offline() {
  cargo build --locked --release
  step "Evaluating and joining"
  python3 -m bench.speed.offline target/release/leveret
}

bench_auto() {
  build_examples
  step "--auto and Bandit against Vowpal Wabbit"
  python3 -m bench.auto.race target/release "$@"
}

bench_arena() {
  step "The default policy on simulated products"
  cargo bench --locked -p leveret-arena --bench arena -- "$@"
}

bench_product() {
  step "A Bandit's slots, funnels, holdout, intervals and serving"
  cargo bench --locked -p leveret-arena --bench product -- "$@"
}

bench_logs() {
  step "The default policy from other policies' logs"
  cargo bench --locked -p leveret-arena --bench logs -- "$@"
}

bench_imbalanced() {
  need_venv imbalanced bench/net/requirements.txt
  cargo build --locked --release
  step "The net against scikit-learn, on real tables with a rare class"
  "$TOOLS/imbalanced/bin/python" -m bench.net.imbalanced target/release/leveret "$@"
}

bench_net() {
  need_bbtools
  need_torch
  cargo build --locked --release
  step "The net against BBTools and PyTorch"
  python3 -m bench.net.race target/release/leveret "$BBTOOLS" "$TORCH_PYTHON" "$@"
}

bench_demo() {
  source scripts/demo.sh --build
  need_browser chromium
  step "200 MB of examples/news.vw in the web demo"
  LEVERET_DEMO_LOG=examples/news.vw node --test --test-reporter=spec bench/demo/large.js
}

# It is not part of a plain `./dev bench`, since it needs a GPU.
bench_gpu() {
  # A machine with a card may have no Rust and no network, and be given the two programs.
  if has_program cargo; then cargo build --locked --release -p leveret --bins --example gpu_bench; fi
  TORCH_PYTHON=python3
  python3 -c 'import torch' 2>/dev/null || need_torch
  step "The GPU against PyTorch and against the processor"
  python3 -m bench.gpu.race target/release "$TORCH_PYTHON" "$@"
}

need_program time time
if [ $# = 0 ]; then
  # One that misses a target does not keep the others from running.
  missed=0
  for name in race matrix sizes call data cluster serve offline auto product logs net imbalanced npm python; do
    ./dev bench --$name || missed=1
  done
  return $missed
elif declare -F "bench_${1#--}" >/dev/null; then
  "bench_${1#--}" "${@:2}"
else
  bench_race "$@"
fi
