# shellcheck shell=bash
source scripts/pack.sh
step "The web demo, in web-demo/dist/"
build_demo
[ "${1:-}" = --build ] || vite preview web-demo "$@"
