name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, so that the binary asks for an old glibc.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: ./dev package
      - name: Run the unpacked program outside the checkout
        run: |
          away="$(mktemp -d)"
          tar -xzf target/package/*.tar.gz -C "$away"
          cd "$away"/tidewater-*
          ./tidewater check harbour
          ./tidewater drive harbour --seconds 60
      - uses: actions/upload-artifact@v4
        with:
          name: tidewater-${{ matrix.os }}
          path: target/package/*.tar.gz
