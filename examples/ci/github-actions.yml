# Copy this to .github/workflows/cql.yml, and set the repository variable CQLENS_URL to where your cqlens archive is.
name: CQL

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install cqlens
        env:
          CQLENS_URL: ${{ vars.CQLENS_URL }}
        run: |
          mkdir "$RUNNER_TEMP/cqlens"
          curl --fail --silent --show-error --location "$CQLENS_URL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/cqlens"
          echo "$RUNNER_TEMP/cqlens/bin" >>"$GITHUB_PATH"
      - name: Write SARIF
        run: cqlens lint . --keyspace shop --output cqlens.sarif
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cqlens.sarif
          category: cqlens
      - name: Annotate the pull request, and fail on what is high or worse
        if: ${{ !cancelled() }}
        run: cqlens lint . --keyspace shop --format github --fail-on high
