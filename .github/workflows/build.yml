# Tests every push. A tag such as v0.1.0 also publishes the archives and wheels as a release and the offline app on Pages.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - name: Install Poppler, which reads the PDFs back
        shell: bash
        run: |
          case $RUNNER_OS in
            Linux) sudo apt-get update && sudo apt-get install -y poppler-utils ;;
            macOS) brew install poppler ;;
            Windows) "$CONDA/Scripts/conda" create -y -p "$RUNNER_TEMP/poppler" --override-channels -c conda-forge poppler
              echo "$RUNNER_TEMP/poppler/Library/bin" >>"$GITHUB_PATH" ;;
          esac
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: cargo test --workspace --locked

  app:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: cargo build --locked && cargo xtask app
      - run: npm ci && npm run lint && npm run typecheck && node --test scripts/layout/layout.test.js
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb xauth poppler-utils
      - run: npm test && npm run test:offline && scripts/test-third-game
        env:
          QUADRILLE_ALL_TESTS: 1
          QUADRILLE_BROWSER: /usr/bin/google-chrome
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/app
      - run: tar -czf quadrille-app.tar.gz -C target app
      - uses: actions/upload-artifact@v4
        with:
          name: release-app
          path: quadrille-app.tar.gz

  python:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: python3 -m venv target/python/venv
      - run: target/python/venv/bin/pip install -r crates/python/tests/requirements.txt open_spiel
      - run: cargo build --workspace --locked && scripts/test-python

  install:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup update stable
      - run: tools/xtask/check-install.sh

  archive:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          # In an old distribution, so that the binary asks for no glibc after 2.34.
          - { os: ubuntu-24.04, container: "almalinux:9", target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, container: "almalinux:9", target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      # So that the binary needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - if: matrix.container
        run: dnf install -y gcc git
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: cargo xtask archive --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: target/dist/*

  wheel:
    if: startsWith(github.ref, 'refs/tags/')
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: cargo xtask wheel-licences --target ${{ matrix.target }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --profile archive --target-dir target/wheel --out wheels
      - run: pip install --no-index --find-links wheels quadrille
      - run: python -c "import quadrille; print([quadrille.Game(it).best(nodes=1000) for it in quadrille.GAMES])"
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel-${{ matrix.target }}
          path: wheels/*.whl

  release:
    needs: [test, app, python, install, archive, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
