#!/usr/bin/env bash
# `build.sh [x86_64|aarch64]` builds a static binary, and packs it as a tarball and a .deb in target/dist.
# docs/installing.md says what that needs.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

fail() {
    echo "packaging/build.sh: $*" >&2
    exit 1
}

command -v dpkg-deb >/dev/null || fail "install dpkg, and run this again"
glibc=$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)
# Before that, even the hosts file and DNS were read by shared libraries.
dpkg --compare-versions "$glibc" ge 2.34 || fail "glibc $glibc is too old; build on a system with 2.34 or later"

target=${CARGO_TARGET_DIR:-target}
dist=$target/dist

architecture=${1:-$(uname -m)}
case $architecture in
x86_64) debian_architecture=amd64 ;;
aarch64) debian_architecture=arm64 ;;
*) fail "the architectures are x86_64 and aarch64" ;;
esac
triple=$architecture-unknown-linux-gnu
emulator=()
if [ "$architecture" != "$(uname -m)" ]; then
    emulator=("qemu-$architecture-static")
    export "CARGO_TARGET_${architecture^^}_UNKNOWN_LINUX_GNU_LINKER=$architecture-linux-gnu-gcc"
    for program in "${emulator[0]}" "$architecture-linux-gnu-gcc"; do
        command -v "$program" >/dev/null || fail "install $program, and run this again"
    done
fi

# A fixed address saves relocating the binary at every start.
# Rust uses posix_spawn only if it finds that function, which a static link would leave out. It then forks, slowly.
cargo rustc --locked --profile packages --target "$triple" --bin qlane -- \
    -C target-feature=+crt-static -C relocation-model=static \
    -C link-arg=-Wl,--undefined=posix_spawn_file_actions_addchdir_np

rm -rf "$dist"
install -D "$target/$triple/packages/qlane" "$dist/qlane"
version=$("${emulator[@]}" "$dist/qlane" --version | cut -d ' ' -f 2)

# The same files go under /usr/local from the tarball, and under /usr from the .deb.
lay_out() {
    local prefix=$1 zsh_dir=$2
    install -D "$dist/qlane" "$prefix/bin/qlane"
    "${emulator[@]}" "$dist/qlane" man --dir "$prefix/share/man/man1" 2>/dev/null
    gzip -9n "$prefix"/share/man/man1/*
    install -Dm 644 completions/qlane.bash "$prefix/share/bash-completion/completions/qlane"
    install -Dm 644 completions/_qlane "$prefix/share/zsh/$zsh_dir/_qlane"
    install -Dm 644 completions/qlane.fish "$prefix/share/fish/vendor_completions.d/qlane.fish"
    install -Dm 644 -t "$prefix/share/doc/qlane" README.md CHANGELOG.md LICENSE
    cp -r docs "$prefix/share/doc/qlane/"
}

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

name=qlane-$version-$architecture-linux
lay_out "$stage/$name" site-functions
# No directories are listed, so that unpacking into /usr/local leaves the modes of its own alone.
(cd "$stage" && find "$name" -type f | sort | tar -cz --owner 0 --group 0 --files-from -) >"$dist/$name.tar.gz"

root=$stage/deb
lay_out "$root/usr" vendor-completions
mv "$root/usr/share/doc/qlane/LICENSE" "$root/usr/share/doc/qlane/copyright"
ln -s copyright "$root/usr/share/doc/qlane/LICENSE"
mkdir -p "$root/lib/systemd/system"
for unit in qlane.service qlane-serve.service; do
    # The example's first paragraph says how to install it by hand.
    sed -e '1,/^$/d' -e 's|/usr/local/bin/|/usr/bin/|' "docs/examples/$unit" >"$root/lib/systemd/system/$unit"
done
size=$(du -sk "$root" | cut -f 1)
install -D -t "$root/DEBIAN" packaging/deb/postinst
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$debian_architecture/" -e "s/@SIZE@/$size/" \
    packaging/deb/control >"$root/DEBIAN/control"
dpkg-deb --root-owner-group -Zxz --build "$root" "$dist" >/dev/null

cd "$dist"
sha256sum -- *.tar.gz *.deb | tee SHA256SUMS
