name: Prepare
description: Provides Node and micromamba, and keeps the toolchain that the npm scripts install with them.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
        cache: npm
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - uses: actions/cache@v4
      with:
        path: ~/.cache/beidou-grid-wasm
        key: toolchain-${{ runner.os }}-${{ github.job }}-${{ hashFiles('scripts/lib/toolchain.mjs', 'scripts/lib/lint.mjs') }}
