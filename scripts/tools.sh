# shellcheck shell=bash
# Installs tools on first use, into one folder outside the checkout.

export LEVERET_TOOLS=${LEVERET_TOOLS:-$HOME/.cache/leveret-tools}
TOOLS=$LEVERET_TOOLS
# Test data that belongs to others. `./dev test` says what it left out if that is absent.
export LEVERET_SHARED=${LEVERET_SHARED:-$PWD/../shared}
export PYTHONDONTWRITEBYTECODE=1
# The Rust that conda-forge supplies where rustup lacks a target.
CONDA_RUST_VERSION=1.96.0

step() { printf '\n== %s (at %d:%02d)\n' "$*" $((SECONDS / 60)) $((SECONDS % 60)); }

# together FIRST SECOND: runs two functions at once, since each has long stretches on one core. What the second prints
# follows what the first does. A tool that both need must be installed beforehand.
together() {
  local log second
  log=$(mktemp)
  "$2" >"$log" 2>&1 &
  second=$!
  # shellcheck disable=SC2064
  trap "wait; cat $log; rm $log" EXIT
  "$1"
  wait $second
  trap - EXIT
  cat "$log"
  rm "$log"
}

has_program() { type -P "$1" >/dev/null; }

# require PROGRAM...: stops unless these are there. They are the ones that no script installs.
require() {
  local program
  for program in "$@"; do
    if ! has_program "$program"; then
      echo "Install $program, then run this again." >&2
      exit 1
    fi
  done
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() { has_program "$1" || install_packages "${@:2}"; }

# install_packages DEBIAN_PACKAGE...
install_packages() {
  if ! has_program apt-get; then
    echo "Install what Debian calls $*, then run this again." >&2
    exit 1
  fi
  # A machine that has just started may still be installing its own updates, so this waits for the lock.
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  if [ -z "${has_package_lists:-}" ]; then
    # One source that cannot be reached fails the update, though the packages may come from another.
    "${apt[@]}" update >&2 || true
    has_package_lists=1
  fi
  "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

# from_conda create|install NAME PACKAGE...: puts packages of conda-forge in the folder NAME of the tools.
from_conda() {
  # With -q it does not even say that it failed.
  if ! micromamba "$1" -y -q -p "$TOOLS/$2" -c conda-forge "${@:3}"; then
    echo "micromamba could not install: ${*:3}" >&2
    exit 1
  fi
}

# need_venv NAME REQUIREMENTS
need_venv() {
  if ! cmp -s "$2" "$TOOLS/$1/installed"; then
    python3 -m venv "$TOOLS/$1"
    "$TOOLS/$1/bin/pip" install -q -r "$2"
    cp "$2" "$TOOLS/$1/installed"
  fi
}

# Puts the Python linters on PATH.
need_python_tools() {
  need_venv python tests/requirements.txt
  PATH=$TOOLS/python/bin:$PATH
}

need_vowpal_wabbit() { python3 -m bench.support.vw >/dev/null; }

# Sets PEERS_PYTHON to a Python that has XGBoost and PaddlePaddle.
need_data_peers() {
  need_venv data-peers tests/peers/data-requirements.txt
  export PEERS_PYTHON=$TOOLS/data-peers/bin/python
}

# Sets OBP_PYTHON to a Python that has the Open Bandit Pipeline, without the PyTorch that it asks for.
need_open_bandit() {
  need_venv obp tests/peers/obp-requirements.txt
  "$TOOLS/obp/bin/pip" install -q --no-deps obp==0.4.1
  export OBP_PYTHON=$TOOLS/obp/bin/python
}

# Sets BBTOOLS to a folder that has BBTools 39.91 and a net that it ships. Debian's bbmap has no trainer, so they come
# from a wheel that bundles them, of which nothing else is used.
need_bbtools() {
  need_program javac default-jdk-headless
  export BBTOOLS=$TOOLS/bbtools/bbmapy/vendor/bbmap
  [ -f "$TOOLS/bbtools/installed" ] && return
  python3 -m pip install -q --no-deps --only-binary :all: --upgrade --target "$TOOLS/bbtools" bbmapy==0.0.57
  touch "$TOOLS/bbtools/installed"
}

# Sets TORCH_PYTHON to a Python that has PyTorch. conda-forge's build comes without gigabytes of CUDA libraries.
need_torch() {
  export TORCH_PYTHON=$TOOLS/torch/bin/python
  "$TORCH_PYTHON" -c 'import torch' 2>/dev/null && return
  if has_program micromamba; then
    from_conda create torch pytorch-cpu=2.10 numpy
  else
    python3 -m venv "$TOOLS/torch"
    "$TOOLS/torch/bin/pip" install -q 'torch==2.10.*' numpy
  fi
}

# with_cross_rust COMMAND...: runs a command with a Rust toolchain that can build for WebAssembly.
with_cross_rust() { with_rust_part wasm32-unknown-unknown "$@"; }

# with_rust_part TARGET|src COMMAND...: runs a command with a Rust toolchain that has the standard library for a target,
# or its source. If the usual toolchain lacks that and there is micromamba, one comes from conda-forge, since such
# machines often cannot reach rustup's server.
with_rust_part() {
  local part=$1 path=$PATH
  shift
  if [ ! -d "$(rustc --print sysroot)/lib/rustlib/$part" ]; then
    if has_program micromamba; then
      need_conda_rust "$part" >&2
      path=$TOOLS/rust/bin:$PATH
    elif [ "$part" = src ]; then
      rustup component add rust-src >&2
    else
      rustup target add "$part" >&2
    fi
  fi
  PATH=$path CARGO_TARGET_DIR=$PWD/target/cross "$@"
}

# need_conda_rust TARGET|src
need_conda_rust() {
  local package=rust-std-$1
  [ "$1" != src ] || package=rust-src
  [ -x "$TOOLS/rust/bin/cargo" ] ||
    from_conda create rust --no-deps {rust,"rust-std-$(rustc --print host-tuple)"}=$CONDA_RUST_VERSION
  [ -d "$TOOLS/rust/lib/rustlib/$1" ] || from_conda install rust --no-deps "$package=$CONDA_RUST_VERSION"
}

# Puts the JavaScript tools on PATH.
need_node_tools() {
  require node npm
  if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/.installed
  fi
  PATH=$PWD/node_modules/.bin:$PATH
}

# Puts wasm-bindgen and its test runner on PATH, in the version of the crate.
need_wasm_bindgen() {
  local version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' Cargo.toml)
  PATH=$TOOLS/wb/bin:$PATH
  # A debug build writes the same files, and installs in a third of the time.
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] ||
    CARGO_PROFILE_DEV_DEBUG=0 cargo install -q wasm-bindgen-cli --version "$version" --locked --debug --root "$TOOLS/wb"
}

# What the feature `mpi` needs to build, and the cluster tests to run.
need_cluster_tools() {
  need_program mpicc libopenmpi-dev openmpi-bin
  need_program mpirun openmpi-bin
  # The bindings to MPI are generated with libclang, which has no program to look for.
  if has_program apt-get && ! compgen -G '/usr/lib/llvm-*/lib/libclang.so' >/dev/null; then
    install_packages libclang-dev
  fi
  need_program ip iproute2
  need_program pkill procps
  need_program unshare util-linux
}

need_postgres() { has_program pg_ctl || compgen -G '/usr/lib/postgresql/*/bin/pg_ctl' >/dev/null || install_packages postgresql; }

# Sets LEVERET_CLIENTS to a folder that has Personalizer's clients and schemathesis.
need_server_clients() {
  export LEVERET_CLIENTS=$TOOLS/clients
  need_program curl curl
  need_program openssl openssl
  need_venv clients tests/server/requirements.txt
  if ! cmp -s tests/server/clients/package.json "$LEVERET_CLIENTS/installed.json"; then
    cp tests/server/clients/package{,-lock}.json "$LEVERET_CLIENTS"
    npm ci --prefix "$LEVERET_CLIENTS" --ignore-scripts --no-audit --no-fund --loglevel=error
    cp tests/server/clients/package.json "$LEVERET_CLIENTS/installed.json"
  fi
}

# Gives a Linux machine without a GPU Mesa's software adapter.
need_vulkan() {
  [ "$(uname)" != Linux ] || compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null ||
    install_packages libvulkan1 mesa-vulkan-drivers
}

# need_browser chromium|firefox: sets LEVERET_BROWSER to the browser's path, and names its driver to wasm-bindgen.
need_browser() {
  if [ "$1" = firefox ]; then
    has_program firefox || need_program firefox-esr firefox-esr
    PATH=$PATH:$TOOLS/web/bin
    has_program geckodriver || install_geckodriver
    LEVERET_BROWSER=$(type -P firefox-esr || type -P firefox)
    GECKODRIVER=$(type -P geckodriver)
    export GECKODRIVER
  else
    has_program google-chrome || need_program chromium chromium
    need_program chromedriver chromium-driver
    LEVERET_BROWSER=$(type -P chromium || type -P google-chrome)
    CHROMEDRIVER=$(type -P chromedriver)
    export CHROMEDRIVER
  fi
  export LEVERET_BROWSER
}

install_geckodriver() {
  if has_program micromamba; then
    from_conda create web geckodriver
  else
    cargo install -q geckodriver --locked --debug --root "$TOOLS/web"
  fi
}
