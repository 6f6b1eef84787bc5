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
    timeout-minutes: 150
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
      - run: make deb installer
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            target/release/*.deb
            target/x86_64-pc-windows-gnu/release/tidings-setup.exe
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-14, windows-2022]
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
      - if: runner.os == 'macOS'
        run: npx --yes @tauri-apps/cli@2.13.1 build --bundles dmg -- --locked
      - if: runner.os == 'macOS'
        uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/release/bundle/dmg/*
          if-no-files-found: error
