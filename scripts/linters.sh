# shellcheck shell=bash
# Formatters, linters and type checkers. They need the tools of need_linters.

need_linters() {
  need_cluster_tools
  need_node_tools
  need_python_tools
}

lint_native() {
  step "Lint: the layers"
  python3 -m unittest -q tests.test_layers
  python3 -m tests.layers

  step "Lint: Rust"
  cargo fmt --all --check
  rustfmt --edition 2024 --check tests/fuzz/src/main.rs
  cargo clippy --locked --workspace --exclude leveret-wasm --all-targets --features leveret/mpi -- -D warnings
  RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --quiet

  step "Lint: Python and shell"
  ruff format --check bench python tests
  ruff check bench python tests
  mypy --strict --cache-dir target/mypy bench tests
  mypy --strict --cache-dir target/mypy python/leveret
  shellcheck dev .ci/run scripts/*.sh
}

lint_features() {
  step "Lint: the crate with each of its features alone"
  local feature
  for feature in "" cli connect store parquet; do
    cargo clippy --locked -p leveret --no-default-features --features "$feature" -- -D warnings
  done
}

# It leaves the bindings built.
lint_npm() {
  step "Lint: the npm package"
  with_cross_rust cargo clippy --locked -p leveret-wasm --target "$WASM_TARGET" --all-targets -- -D warnings
  build_bindings
  biome ci --error-on-warnings
  tsc -p wasm --noEmit
}
