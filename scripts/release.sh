#!/usr/bin/env bash
set -euo pipefail

usage="Makes an archive of the three programs and their manual for each target, and for this
machine's own target the Python wheel.

Usage: scripts/release.sh FOLDER [TARGET...]

The default target is this machine's. Another needs its linker: on Debian, x86_64-pc-windows-gnu
needs gcc-mingw-w64-x86-64. The wheel, and the zip file for Windows, take Python 3.11."

if [ $# -eq 0 ] || [[ $1 == -* ]]; then
    echo "$usage" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."
host=$(rustc --print host-tuple)
[ $# -gt 0 ] || set -- "$host"

version=$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml | head -n 1)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for target in "$@"; do
    rustup target add "$target" || echo "rustup did not add $target; trying with the cargo on PATH" >&2
    # Otherwise the programs would need Visual C++'s runtime library installed.
    CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-C target-feature=+crt-static" \
        cargo build --release --locked --target "$target"

    name=dragonfish-$version-$target
    [[ $target == *-windows-* ]] && suffix=.exe || suffix=
    mkdir "$stage/$name"
    cp "${CARGO_TARGET_DIR:-target}/$target/release/"dragonfish{,-match,-board}"$suffix" "$stage/$name"
    cp -R README.md CHANGELOG.md LICENSE protocol.md docs "$stage/$name"
    if [ -n "$suffix" ]; then
        archive=$name.zip
        (cd "$stage" && python3 -m zipfile --create "$archive" "$name")
    else
        archive=$name.tar.gz
        tar -czf "$stage/$archive" -C "$stage" "$name"
    fi
    mv "$stage/$archive" "$folder"
    echo "$folder/$archive"
    if [ "$target" = "$host" ]; then
        python3 -m pip wheel --no-deps --wheel-dir "$folder" --config-settings "build-args=--compatibility pypi" .
    fi
done
