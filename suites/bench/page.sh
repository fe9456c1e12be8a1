#!/usr/bin/env bash
# What index.html costs with 20,000 cases: to write, and to open and search in Chromium.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
PYTHONPATH=$here/../e2e /usr/bin/python3 -B "$here/page.py" || [ $? -eq 77 ] # it has said what it lacks
