name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      # The tests install this by themselves only as root.
      - run: sudo apt-get update -qq && sudo apt-get install -qq -y webkit2gtk-driver libgles2
      - run: .ci/run
