name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        # The newest NumPy, SciPy and NetworkX need 3.12, so these two resolve differently.
        python: ["3.11", "3.13"]
    env:
      GSPTUTOR_DATA: ${{ github.workspace }}/build/data
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Fetch the data sets, since the tests never download
        run: |
          python -m pip install .
          python -c "import gsptutor as gt; gt.datasets.prefetch()"
      - run: bash .ci/run
