# Publishes the HTML edition, with the manual under manual/.
# In the repository's settings, choose Pages, then "GitHub Actions" as the source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - name: Build the course and the manual
        run: |
          python -m pip install -qU --target .uv uv
          .uv/bin/uv run gsptutor build build/course
          .uv/bin/uv run --group docs sphinx-build -d build/doctrees docs build/course/html/manual
      # Only html/ is published. The editions beside it hold solutions.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/course/html

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
