#!/usr/bin/env bash
# Builds the wheel, installs it into a new environment outside the checkout, and checks it there.
set -euo pipefail
package=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

python3 -m venv venv
PATH=$scratch/venv/bin:$PATH
install() { python3 -m pip install --quiet --disable-pip-version-check --no-compile "$@"; }
install maturin==1.17.3 ruff==0.17.9 mypy==2.5.0 numpy==2.4.6 pytest==9.2.0 matplotlib==3.11.2

# The development profile shares most of its work with the workspace's other checks.
maturin build --quiet --manifest-path "$package/Cargo.toml" --profile dev --strip --locked --out wheels "$@"
wheels=(wheels/slope7-*-abi3-*.whl)
install "${wheels[0]}[zig]"

ruff check "$package"
ruff format --check "$package"
mypy --config-file "$package/pyproject.toml" "$package"/{python,tests,timing.py}
python3 -m mypy.stubtest slope7._native
python3 -m pytest --quiet -p no:cacheprovider "$package/tests"
