#!/usr/bin/env bash
# Runs once, when Gradescope builds the image. All the slow work is done here.
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}/source"

if ! command -v cc >/dev/null || ! { command -v cargo || command -v curl; } >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        gcc libc6-dev curl ca-certificates
fi
if ! command -v cargo >/dev/null; then
    # Not in root's home folder, so that an unprivileged user can run the compiler.
    export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo PATH="/opt/cargo/bin:$PATH"
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --profile minimal --default-toolchain '{{rust}}'
fi

cargo build --locked --package grader --target-dir target
cp target/debug/grader grader
rm -r target
echo "$(rustc --print sysroot)/bin/rustc" >rustc-path

# The grader compiles its harness on its first run, and keeps it beside itself. Each submission gets
# a fresh container, so that first run is made here, on a submission with nothing in it.
trial=$(mktemp -d)
mkdir "$trial/submission" "$trial/results"
RUSTC="$(cat rustc-path)" ./grader autograde "$trial" --course tests/course.toml
rm -r "$trial"
