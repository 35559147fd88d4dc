# Tests the programs on each system and makes their archives. A version's tag drafts a release of them.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archives:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The programs run wherever the C library is no older than the builder's.
          - { system: ubuntu-22.04, targets: x86_64-unknown-linux-gnu }
          - { system: ubuntu-22.04-arm, targets: aarch64-unknown-linux-gnu }
          - { system: macos-latest, targets: aarch64-apple-darwin x86_64-apple-darwin }
          - { system: windows-latest, targets: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo test --locked
      - run: scripts/release.sh dist ${{ matrix.targets }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: archives
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum dragonfish-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Dragonfish $GITHUB_REF_NAME" dragonfish-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
