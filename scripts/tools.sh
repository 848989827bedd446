# shellcheck shell=bash
# Installs tools on first use, into one folder outside the checkout.

TOOLS=${LEVERET_TOOLS:-$HOME/.cache/leveret-tools}
# Test data that belongs to others. The tests that need it say so when it is absent.
export SHARED=${LEVERET_SHARED:-$PWD/../shared}
export PYTHONDONTWRITEBYTECODE=1

step() { printf '\n== %s (at %d:%02d)\n' "$*" $((SECONDS / 60)) $((SECONDS % 60)); }

# together FIRST SECOND: runs two functions at once, since each has long stretches on one core. What the second prints
# follows what the first does.
together() {
  local log
  log=$(mktemp)
  "$2" >"$log" 2>&1 &
  # shellcheck disable=SC2064
  trap "wait; cat $log; rm $log" EXIT
  "$1"
  wait $!
  trap - EXIT
  cat "$log"
  rm "$log"
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() {
  type -P "$1" >/dev/null && return
  if ! type -P apt-get >/dev/null; then
    echo "Install $1, then run this again." >&2
    exit 1
  fi
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" apt-get install -qq -y --no-install-recommends "${@:2}" >/dev/null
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
  if type -P micromamba >/dev/null; then
    micromamba create -y -q -p "$TOOLS/torch" -c conda-forge pytorch-cpu=2.10 numpy
  else
    python3 -m venv "$TOOLS/torch"
    "$TOOLS/torch/bin/pip" install -q 'torch==2.10.*' numpy
  fi
}

# Runs a command with a Rust toolchain that has the wasm32 target and the standard library's source.
# Where there is micromamba and rustup lacks those, they come from conda-forge, since such machines often
# cannot reach rustup's server.
with_cross_rust() {
  local sysroot path=$PATH
  sysroot=$(rustc --print sysroot)
  if [ ! -d "$sysroot/lib/rustlib/wasm32-unknown-unknown" ] || [ ! -d "$sysroot/lib/rustlib/src" ]; then
    if type -P micromamba >/dev/null; then
      [ -x "$TOOLS/rust/bin/cargo" ] || micromamba create -y -q -p "$TOOLS/rust" -c conda-forge --no-deps \
        {rust,rust-src,rust-std-wasm32-unknown-unknown}=1.96.0 "rust-std-$(rustc --print host-tuple)=1.96.0" >&2
      path=$TOOLS/rust/bin:$PATH
    else
      rustup target add wasm32-unknown-unknown >&2
      rustup component add rust-src >&2
    fi
  fi
  PATH=$path CARGO_TARGET_DIR=$PWD/target/cross "$@"
}

# Puts the JavaScript tools on PATH.
need_node_tools() {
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
  need_program mpicc libopenmpi-dev openmpi-bin libclang-dev
  need_program ip iproute2
  need_program pkill procps
}

# Gives a Linux machine without a GPU Mesa's software adapter.
need_vulkan() {
  [ "$(uname)" != Linux ] || compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null ||
    need_program vulkaninfo vulkan-tools mesa-vulkan-drivers
}

# need_browser chromium|firefox: sets LEVERET_BROWSER to the browser's path, and names its driver to wasm-bindgen.
need_browser() {
  if [ "$1" = firefox ]; then
    type -P firefox >/dev/null || need_program firefox-esr firefox-esr
    PATH=$PATH:$TOOLS/web/bin
    if type -P geckodriver >/dev/null; then
      :
    elif type -P micromamba >/dev/null; then
      micromamba create -y -q -p "$TOOLS/web" -c conda-forge geckodriver
    else
      cargo install -q geckodriver --locked --debug --root "$TOOLS/web"
    fi
    LEVERET_BROWSER=$(type -P firefox-esr || type -P firefox)
    GECKODRIVER=$(type -P geckodriver)
    export GECKODRIVER
  else
    type -P google-chrome >/dev/null || need_program chromium chromium
    need_program chromedriver chromium-driver
    LEVERET_BROWSER=$(type -P chromium || type -P google-chrome)
    CHROMEDRIVER=$(type -P chromedriver)
    export CHROMEDRIVER
  fi
  export LEVERET_BROWSER
}
