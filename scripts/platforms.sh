# shellcheck shell=bash
# Checks the code for other systems, and runs it on an emulated ARM processor.
ARM=aarch64-unknown-linux-gnu

# cross COMMAND ARGUMENT...: builds the standard library from its source, so that no target need be installed.
cross() { with_rust_part src env RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_DEBUG=0 cargo "$1" -Zbuild-std --locked -p leveret "${@:2}"; }

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
  step "Compiles for $target"
  # The C code of zstd, SQLite and ring would need that system's compiler. Only zstd can be checked without its own.
  cross clippy --no-default-features --features cli,gpu --target "$target" \
    --config "target.$target.zstd.rustc-link-lib=[]" -- -D warnings
done

step "The same models on $ARM"
need_program aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_program qemu-aarch64 qemu-user
cross build --no-default-features --features cli --target $ARM --config "target.$ARM.linker='aarch64-linux-gnu-gcc'"
head -n 440 examples/news.vw >target/cross/log.vw
for flags in "--auto" "--cb_explore_adf -q UA" "--cb_explore_adf --squarecb --coin" "--cb_explore_adf --net 8"; do
  read -ra arguments <<<"$flags -d target/cross/log.vw --quiet -f"
  target/release/leveret "${arguments[@]}" target/cross/own.lvr
  qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/$ARM/debug/leveret "${arguments[@]}" target/cross/arm.lvr
  cmp target/cross/{own,arm}.lvr
  echo "$flags"
done
