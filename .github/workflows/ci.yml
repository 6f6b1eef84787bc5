# Checked with actionlint, and not yet run.
name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-22.04
    timeout-minutes: 90
    # The tests' packages are named as Debian has them.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: make test
      - run: make deb
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/release/*.deb
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: macos, runner: macos-14, bundle: dmg, cli: tidings }
          - { name: windows, runner: windows-2022, bundle: nsis, cli: tidings.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      # The tests of the two binaries need a Linux desktop and Unix signals.
      - run: cargo test --locked --package tidings-engine
      - run: cargo build --locked --release --package tidings
      - run: npx --yes @tauri-apps/cli@2.13.1 build --bundles ${{ matrix.bundle }} -- --locked
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            target/release/bundle/${{ matrix.bundle }}/*
            target/release/${{ matrix.cli }}
          if-no-files-found: error
