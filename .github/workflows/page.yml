# Publishes the page without install when a release is published: as the repository's GitHub page, and as a file of
# the release. This workflow has never been run. docs/web.md says what to set up first.
name: Publish the page

on:
  release:
    types: [published]

permissions:
  contents: read

concurrency: pages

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
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/web
      - uses: actions/upload-artifact@v4
        with:
          name: one-file
          path: build/web/bistandsspillet.html

  page:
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
        uses: actions/deploy-pages@v4

  release-file:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: one-file
      - run: gh release upload "$TAG" bistandsspillet.html --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
