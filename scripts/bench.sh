# shellcheck shell=bash
bench_npm() {
  source scripts/pack.sh
  need_browser chromium
  step "The npm package against Vowpal Wabbit"
  node tests/npm/bench.js "$@"
}

bench_data() {
  need_program time time
  need_data_peers
  cargo build --locked --release -p leveret --bins --examples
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

if [ "${1:-}" = --cluster ]; then
  bench_cluster "${@:2}"
  return
fi

bench_offline() {
  need_program time time
  cargo build --locked --release
  step "Evaluating and joining"
  python3 tests/peers/offline_race.py target/release/leveret
}

if [ "${1:-}" = --offline ]; then
  bench_offline
  return
fi

bench_auto() {
  cargo build --locked --release -p leveret --bins --examples
  step "--auto and Bandit against Vowpal Wabbit"
  python3 tests/peers/live.py target/release "$@"
}

if [ "${1:-}" = --auto ]; then
  bench_auto "${@:2}"
  return
fi

bench_net() {
  need_bbtools
  need_torch
  cargo build --locked --release
  step "The net against BBTools and PyTorch"
  python3 tests/peers/net_race.py target/release/leveret "$BBTOOLS" "$TORCH_PYTHON" "$@"
}

if [ "${1:-}" = --net ]; then
  bench_net "${@:2}"
  return
fi

if [ "${1:-}" = --demo ]; then
  source scripts/demo.sh --build
  need_browser chromium
  step "200 MB of examples/news.vw in the web demo"
  LEVERET_DEMO_LOG=examples/news.vw node --test --test-reporter=spec tests/demo/large.js
  return
fi

if [ "${1:-}" = --data ]; then
  bench_data "${@:2}"
  return
fi

if [ "${1:-}" = --npm ]; then
  bench_npm "${@:2}"
  return
fi

need_program time time
cargo build --locked --release
step "The command line against Vowpal Wabbit"
python3 tests/peers/race.py target/release/leveret "$@"
[ $# -gt 0 ] || bench_data
[ $# -gt 0 ] || bench_cluster
[ $# -gt 0 ] || bench_offline
[ $# -gt 0 ] || bench_auto
[ $# -gt 0 ] || bench_net
[ $# -gt 0 ] || bench_npm
