# A tag such as v0.1.0 builds for all three systems and drafts a release.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && .ci/run
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, script: packaging/debian, program: target/release/adjutant }
          - { os: macos-latest, script: packaging/macos, program: target/aarch64-apple-darwin/release/adjutant }
          - { os: windows-latest, script: pwsh packaging/windows.ps1, program: target/Adjutant/command-line/adjutant.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: ${{ matrix.script }}
      - name: Play a war and print for it
        run: |
          ${{ matrix.program }} new hare-and-hounds war.adjutant --seed 1
          ${{ matrix.program }} play war.adjutant --to-end
          ${{ matrix.program }} print roster war.adjutant -o roster.pdf
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
  release:
    if: github.ref_type == 'tag'
    needs: [check, build]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "Adjutant $GITHUB_REF_NAME" ./*
        env:
          GH_TOKEN: ${{ github.token }}
