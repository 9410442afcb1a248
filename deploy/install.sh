#!/bin/sh
# Make .venv in this clone, and install fiveby into it with the pinned packages. `install.sh dev` adds the test tools,
# and `install.sh play` installs only what `fiveby play` needs.
set -eu
cd "$(dirname "$0")/.."

refuse() {
    echo "fiveby cannot be installed: $1" >&2
    exit 1
}

# torch and wordllama have wheels for these platforms and Pythons alone.
has_wheels() {
    "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null
}

system=$(uname -s)
case "$system $(uname -m)" in
    "Linux x86_64" | "Darwin arm64") ;;
    "Linux aarch64") command -v c++ >/dev/null || refuse "on ARM, wordllama is built from source. Install g++." ;;
    *) refuse "it needs Linux on x86-64 or 64-bit ARM, or macOS on Apple silicon. On Windows, use WSL." ;;
esac

if [ ! -x .venv/bin/pip ] || ! has_wheels .venv/bin/python; then
    if [ -n "${PYTHON:-}" ]; then
        has_wheels "$PYTHON" || refuse "PYTHON is $PYTHON, which is not Python 3.11, 3.12 or 3.13."
    else
        for PYTHON in python3 python3.13 python3.12 python3.11 ""; do
            has_wheels "$PYTHON" && break
        done
        [ -n "$PYTHON" ] || refuse "no Python 3.11, 3.12 or 3.13 was found. Install one, or name it in PYTHON."
    fi
    "$PYTHON" -m venv --clear .venv || refuse "$PYTHON cannot make an environment. On Debian, install python3-venv."
fi

# Python compiles a module when it is first imported, and keeps the result unless it is told not to.
[ -n "${PYTHONDONTWRITEBYTECODE:-}" ] && compile=--compile || compile=--no-compile

if [ "${1:-}" = play ]; then
    .venv/bin/pip install "$compile" --constraint constraints.txt --requirement deploy/play.txt
    exec .venv/bin/pip install --no-deps --editable .
fi

# On Linux, PyPI's torch brings 4 GB of GPU libraries that fiveby does not need. CI has its own source of torch.
if [ "$system" = Linux ] && [ -z "${CI:-}" ]; then
    echo "Getting the CPU build of torch"
    .venv/bin/pip install --no-deps --retries 0 --timeout 5 --constraint constraints.txt \
        --index-url "${TORCH_INDEX:-https://download.pytorch.org/whl/cpu}" torch ||
        echo "PyTorch's CPU index cannot be reached, so torch comes from the usual index. That takes about 4 GB more."
fi

.venv/bin/pip install "$compile" --constraint constraints.txt --editable ".${1:+[$1]}"
