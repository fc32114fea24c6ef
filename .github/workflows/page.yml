# Publishes the page without install. Main becomes the repository's site, which links the one file. A version's tag
# gets a draft release with the file, as nothing can be attached once an immutable release is published.
name: Publish the page

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: page-${{ github.ref }}

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: pip install -e ".[test]"
      - run: python -m web.build --out build/web
      - run: pytest tests/web/test_build.py tests/web/test_tab.py
        env:
          BISTAND_WEB: build/web
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/web
      - uses: actions/upload-artifact@v7
        if: github.ref_type == 'tag'
        with:
          name: one-file
          path: build/web/bistandsspillet.html

  site:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  draft-release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: one-file
      - run: gh release create "$TAG" bistandsspillet.html --draft --verify-tag --title "$TAG"
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
