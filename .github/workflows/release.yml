name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  GH_REPO: ${{ github.repository }}

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md."

  build:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm run release && sh scripts/demo.sh
        env:
          GH_TOKEN: ""
      - run: gh release upload "$GITHUB_REF_NAME" dist/release/*.tar.gz

  checksums:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: |
          gh release download "$GITHUB_REF_NAME" --pattern '*.tar.gz'
          sha256sum borg-*.tar.gz >SHA256SUMS
          gh release upload "$GITHUB_REF_NAME" SHA256SUMS install.sh
