# shellcheck shell=bash
source scripts/linters.sh
need_linters
together lint_native lint_npm
lint_features
