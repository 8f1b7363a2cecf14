name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # On 3.15, CleverCSV and PyAMG are compiled, for want of wheels.
        python: ["3.14", "3.15"]
    env:
      GSPTUTOR_DATA: ${{ github.workspace }}/build/data
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - name: Fetch the data sets, since the tests never download
        run: |
          python -m pip install -qU --target .uv uv
          .uv/bin/uv run python -c "import gsptutor as gt; gt.datasets.prefetch()"
      - run: bash .ci/run
