#!/bin/sh
# Writes the board as a static site, in which the rules and the engine run as WebAssembly.
# Usage: scripts/build-site.sh FOLDER
set -eu

case "$#:${1:-}" in
1: | 1:-* | [!1]*)
    echo "usage: $0 FOLDER" >&2
    exit 2
    ;;
esac
case $1 in
/* | ?:*) site=$1 ;;
*) site=$PWD/$1 ;;
esac
if [ -n "$(ls "$site" 2>/dev/null)" ] && [ ! -e "$site/dragonfish_bg.wasm" ]; then
    echo "error: $1 is neither empty nor an earlier site, so it is left alone" >&2
    exit 1
fi
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
[ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
build=${CARGO_TARGET_DIR:-target}
RUSTFLAGS="-C target-feature=+simd128" cargo build --profile site --locked --package dragonfish-wasm --target $target --target-dir "$build"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cargo run --locked --package dragonfish-bindgen --target-dir "$build" -- "$build/$target/site/dragonfish_wasm.wasm" "$stage"
cp -R assets/board/. "$stage"
cp -R bindings/wasm/site/. "$stage"
rm "$stage"/*.d.ts

# The service worker changes whenever any file does, which is how browsers learn of a new version.
(
    cd "$stage"
    files=$(find . -type f | LC_ALL=C sort)
    version=$(echo "$files" | xargs cksum | cksum | cut -d' ' -f1)
    list=$(echo "$files" | sed '/service-worker/d; s/.*/"&",/' | tr -d '\n')
    program=$(cat service-worker.js)
    printf 'const VERSION = "%s";\nconst FILES = [%s"./"];\n%s\n' "$version" "$list" "$program" >service-worker.js
)

# It goes in last, so that a folder that is being served never announces half a version.
mkdir -p "$site"
for entry in "$stage"/*; do
    [ "$entry" = "$stage/service-worker.js" ] || cp -R "$entry" "$site"
done
cp "$stage/service-worker.js" "$site"
echo "The site is in $site. Put it on any web server, in any folder."
