# shellcheck shell=bash
step "Lint: Rust"
cargo fmt --all --check
rustfmt --edition 2024 --check tests/fuzz/src/main.rs
need_cluster_tools
cargo clippy --locked --all-targets --features leveret/mpi -- -D warnings
cargo clippy --locked -p leveret --no-default-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --quiet

step "Lint: the npm package"
with_cross_rust cargo clippy --locked -p leveret-wasm --target "$WASM_TARGET" --all-targets -- -D warnings
cargo run --locked --quiet -p leveret-core --example typescript | diff wasm/ts/options.ts -
cargo run --locked --quiet -p leveret-core --example typescript net | diff wasm/ts/net-options.ts -
build_bindings
biome ci --error-on-warnings
tsc -p wasm --noEmit

step "Lint: Python and shell"
need_python_tools
ruff format --check tests
ruff check tests
mypy --strict --cache-dir target/mypy tests
shellcheck dev .ci/run scripts/*.sh
