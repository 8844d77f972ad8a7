name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Node ${{ matrix.node }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm

      # AppArmor restricts the user namespaces that the tests and the Codex sandbox make.
      - name: Allow user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      # As root it installs the programs that the tests drive, and the tests that need several users run too.
      - name: Run every check
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH:/usr/sbin" CI=true .ci/run

      # There are no namespaces here, so the tests that need Linux skip themselves.
      - name: Run the unit and system tests
        if: runner.os == 'macOS'
        run: npm test
