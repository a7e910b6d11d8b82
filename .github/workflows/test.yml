name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
        env:
          # On Windows the default has a short name (RUNNER~1), and the tests compare paths.
          TEMP: ${{ runner.temp }}
          TMP: ${{ runner.temp }}
      - name: Desktop VS Code, on a virtual display
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: xvfb-run --auto-servernum npm run test:vscode
      - name: Desktop VS Code
        if: ${{ !cancelled() && runner.os != 'Linux' }}
        run: npm run test:vscode
      # The README's commands, in each system's default shell: PowerShell on Windows.
      - run: npm run package auditlens.vsix
      - run: npm run tarball
      - run: npm install --global ./auditlens.tgz
      - run: auditlens --version
