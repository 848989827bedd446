# shellcheck shell=bash
# Building and testing the Python package.

# Sets WHEEL_PYTHON to a Python that has maturin and the libraries of data frames.
need_wheel_tools() {
  need_venv wheel python/tests/requirements.txt
  export WHEEL_PYTHON=$TOOLS/wheel/bin/python
}

# build_wheel PROFILE: writes target/wheels/leveret-VERSION-*.whl, and installs it for WHEEL_PYTHON.
build_wheel() {
  need_wheel_tools
  rm -rf target/wheels
  "$TOOLS/wheel/bin/maturin" build --quiet --profile "$1" --manifest-path python/Cargo.toml --out target/wheels --interpreter "$WHEEL_PYTHON"
  "$WHEEL_PYTHON" -m pip install -q --force-reinstall --no-deps target/wheels/leveret-*.whl
}

# Builds target/release/leveret. Naming the bindings too gives the dependencies the features that they have in the wheel, so
# that they are compiled once for both.
build_command_beside_wheel() { cargo build --locked --release -p leveret -p leveret-python --bin leveret; }

# Needs the installed wheel, and the packed npm package to compare with.
test_wheel() {
  step "The Python package, Parquet and Arrow"
  "$WHEEL_PYTHON" -m unittest discover -s python/tests
}
