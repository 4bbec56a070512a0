name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: bash .ci/run
      - run: cargo check --manifest-path fuzz/Cargo.toml
      - uses: actions/checkout@v6
        with:
          repository: niklasf/python-chess
          path: target/python-chess
          sparse-checkout: |
            data/polyglot
            data/syzygy/regular
      - name: Test with the tables of three and four men, and a book
        env:
          UROK_TEST_DATA: ${{ runner.temp }}/data
        run: |
          mkdir -p "$UROK_TEST_DATA/syzygy"
          cp target/python-chess/data/syzygy/regular/K{?vK,??vK,?vK?}.rtb? "$UROK_TEST_DATA/syzygy"
          cp target/python-chess/data/polyglot/lasker-trap.bin "$UROK_TEST_DATA"
          cargo test --test tablebases -- --ignored

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo test --locked
