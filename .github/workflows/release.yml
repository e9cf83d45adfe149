# A tag such as v0.1.0 tests the code, builds the packages, installs and starts each, and drafts a release.
# Run by hand on a branch, it does all but the last.
name: Release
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
  test:
    uses: ./.github/workflows/test.yml

  long-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - name: The tag is Cargo.toml's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: cargo soak

  build-linux:
    needs: test
    runs-on: ubuntu-latest
    # Debian 12, because a program can need a C library as new as the one that it was built against.
    container: rust:1-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install -y --no-install-recommends dpkg-dev lintian python3
      - run: packaging/debian
      - run: lintian --fail-on error,warning target/packages/*.deb
      - uses: actions/upload-artifact@v7
        with: { name: linux, path: target/packages/*, if-no-files-found: error }

  build-windows:
    needs: test
    runs-on: windows-2025
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: pwsh packaging/windows.ps1
      - uses: actions/upload-artifact@v7
        with: { name: windows, path: target/packages/*, if-no-files-found: error }

  build-macos:
    needs: test
    # The launcher is copied from the system that builds it, so that should not be the newest.
    runs-on: macos-15
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: packaging/macos
      - uses: actions/upload-artifact@v7
        with: { name: macos, path: target/packages/*, if-no-files-found: error }

  # Each package is tried on a fresh machine, so that nothing left by the build can help it.
  start-linux:
    needs: build-linux
    strategy:
      fail-fast: false
      matrix:
        image: ["debian:12", "ubuntu:latest"]
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    timeout-minutes: 20
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: { name: linux, path: packages }
      - name: Install
        run: |
          # Ubuntu's image would otherwise leave out the licences.
          rm -f /etc/dpkg/dpkg.cfg.d/excludes
          apt-get update
          apt-get install -y --no-install-recommends ./packages/*.deb xauth xdotool xvfb
          mkdir unpacked
          tar -xzf packages/*.tar.gz -C unpacked
      - run: xvfb-run -a packaging/check/linux /usr
      - run: xvfb-run -a packaging/check/linux unpacked

  start-windows:
    needs: build-windows
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: { name: windows, path: packages }
      # The runner has no OpenGL 2, so Mesa draws in software.
      - uses: msys2/setup-msys2@v2
        id: msys2
        with: { msystem: UCRT64, update: true, install: mingw-w64-ucrt-x86_64-mesa }
      - run: packaging/check/windows.ps1 -Packages packages -Mesa $env:MESA
        shell: pwsh
        env:
          MESA: ${{ steps.msys2.outputs.msys2-location }}\ucrt64\bin

  start-macos:
    needs: build-macos
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: { name: macos, path: packages }
      - run: packaging/check/macos packages/adjutant-macos.dmg

  release:
    if: github.ref_type == 'tag'
    needs: [long-tests, start-linux, start-windows, start-macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Adjutant $GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
