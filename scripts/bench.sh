# shellcheck shell=bash
need_program time time
cargo build --locked --release
step "The command line against Vowpal Wabbit"
python3 tests/peers/race.py target/release/leveret "$@"
