# shellcheck shell=bash
step "The npm package, in target/npm/"
build_bindings
pack
