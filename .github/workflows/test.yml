name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The npm package's size, and what Clippy finds, depend on the compiler.
      - run: rustup toolchain install 1.96.0 --profile default && rustup default 1.96.0
      - run: ./dev test
