# shellcheck shell=bash
if [ "${1:-}" = --wheel ]; then
  step "The Python package, in target/wheels/"
  build_wheel release
  return
fi
step "The npm package, in target/npm/"
build_bindings
pack
