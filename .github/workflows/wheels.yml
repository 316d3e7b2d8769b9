name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# Runners no longer have Node 20. These are the first versions of the actions that use Node 24.
jobs:
  wheel:
    # A wheel for each Python, since the stable ABI would slow the reading of arguments.
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Build the wheel
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group wheel
          maturin build --release --out dist --interpreter python ${{ runner.os == 'Linux' && '--zig --compatibility manylinux2014' || '' }}
      - name: Test the wheel
        run: |
          python -m pip install --group test-core dist/*.whl
          python -m pytest --ignore=tests/system -m 'not slow'
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: pipx run maturin sdist --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist

  release:
    # Artifacts need a login and expire, so a version's files are attached to its release.
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [wheel, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Attach the wheels and the source package
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          ls "dist/snake_dummy-${GITHUB_REF_NAME#v}.tar.gz" # or the tag is not the package's version
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

  index:
    # CONTRIBUTING.md says how to turn this on.
    if: vars.PUBLISH_TO_INDEX == 'true'
    needs: release
    runs-on: ubuntu-latest
    environment: index
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - uses: pypa/gh-action-pypi-publish@release/v1
