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
        os: [ubuntu-latest, macos-latest, windows-latest]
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
          python -m pytest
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
