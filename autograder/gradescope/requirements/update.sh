#!/usr/bin/env bash
# Pin what setup.sh installs, for the Python that it fetches. Needs uv (`pip install uv`).
set -euo pipefail
cd "$(dirname "$0")"

pin() {
    uv pip compile --no-python-downloads --quiet --no-header --no-annotate --only-binary :all: \
        --python-version 3.15 --python-platform x86_64-manylinux_2_35 "$@"
}

# Declared by the kit, otter or IPython, and never imported on the way to a score.
unused=(
    click docutils ipykernel ipylab ipywidgets jedi jinja2 jupyter-client jupytext loky nbconvert
    pandas pypdf python-on-whales rapidfuzz requests rich sphinx wrapt
)
pin ../../../pyproject.toml --excludes <(printf '%s\n' "${unused[@]}") > engine.txt

# What an assignment may list under `libraries`: import name=distribution.
for library in matplotlib=matplotlib pandas=pandas scipy=scipy sklearn=scikit-learn sympy=sympy; do
    echo "${library#*=}" | pin - --constraints engine.txt > "${library%=*}.txt"
done
