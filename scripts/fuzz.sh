# shellcheck shell=bash
PATH=$TOOLS/fuzz/bin:$PATH
has_program cargo-fuzz ||
  CARGO_PROFILE_DEV_DEBUG=0 cargo install -q cargo-fuzz --locked --debug --root "$TOOLS/fuzz"
# In the tree, a second package with a program would make `cargo install --git` ask which one is meant.
mkdir -p target/fuzz/crate
cp tests/fuzz/manifest.toml target/fuzz/crate/Cargo.toml
cp Cargo.lock target/fuzz/crate
# Debug assertions catch overflows, and any `unsafe` index that is out of bounds.
cargo fuzz build --fuzz-dir target/fuzz/crate --target-dir target/fuzz --sanitizer none --release --debug-assertions \
  --codegen-units 16

# fuzz TARGET: its corpus stays in target/fuzz/TARGET/, and grows from run to run.
fuzz() {
  local folder=target/fuzz/$1 pid seconds
  rm -rf "$folder/found"
  mkdir -p "$folder"/{corpus,found}
  FUZZ_FOLDER=$folder "target/fuzz/$(rustc --print host-tuple)/release/fuzz" "$folder/corpus" -max_len=8192 \
    -timeout=300 -report_slow_units=300 -artifact_prefix="$folder/found/" -print_final_stats=1 2>"$folder/log" &
  pid=$!
  while seconds=$(ps -o times= -p $pid) && ((seconds < ${FUZZ_SECONDS:-300})); do sleep 1; done
  kill -USR1 $pid 2>/dev/null || true
  wait $pid || true
  printf '%-10s %9s inputs\n' "$1" "$(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log" | tail -1)"
  if ! grep -q ^stat:: "$folder/log" || find "$folder/found" -type f | grep .; then
    echo "$1 failed; see $folder/log" >&2
    return 1
  fi
}

[ $# -gt 0 ] || mapfile -t targets < <(sed -n 's/.*Target { name: "\([a-z]*\)".*/\1/p' tests/fuzz/src/main.rs)
status=0
for target in "$@" "${targets[@]}"; do fuzz "$target" || status=1; done
return $status
