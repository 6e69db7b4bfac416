# Runs the coach on each push. It stays red until all nine steps pass.
name: coach
on: push
permissions:
  contents: read
jobs:
  coach:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo coach
