# shellcheck shell=bash
bench_npm() {
  source scripts/pack.sh
  need_browser chromium
  step "The npm package against Vowpal Wabbit"
  node tests/npm/bench.js "$@"
}

if [ "${1:-}" = --npm ]; then
  bench_npm "${@:2}"
  return
fi

need_program time time
cargo build --locked --release
step "The command line against Vowpal Wabbit"
python3 tests/peers/race.py target/release/leveret "$@"
[ $# -gt 0 ] || bench_npm
