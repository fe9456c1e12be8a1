#!/usr/bin/env bash
# Usage: lint.sh [FILE...]. Runs clang-tidy on the simulator's C++ headers and on every CUDA and C++
# file, or on those named. clang-tidy sees each in its own place, but with its launches as calls.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
headers=sim/include

tracked() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

# k<<<configuration>>>(arguments) becomes k(arguments), gt_sim_configure(configuration).
as_cxx() {
    perl -0pe 's/< ?< ?<([^;]*?)> ?> ?>\s*(\((?:[^()]++|(?2))*\))/$2, gt_sim_configure($1)/g' "$1"
}

mapfile -t files < <(tracked '*.cu' '*.cuh' '*.cpp' ":!$headers")
for file in "${files[@]}"; do
    as_cxx "$file" >"$work/${file//\//-}"
    jq -n --arg name "$PWD/$file" --arg copy "$work/${file//\//-}" \
        '{type: "file", name: $name, "external-contents": $copy}'
done | jq -s '{version: 0, "use-external-names": false, roots: .}' >"$work/overlay.json"
(($# == 0)) || files=("$@")

# The macros and folders are those that gputest-nvcc gives the host compiler. The analyser would
# spend minutes on the paths through a kernel's loops, so it gets a tenth of its usual budget.
line=$(gputest-nvcc -dryrun --sim-engine=source --extended-lambda -c a.cu 2>&1 | grep -e ' -E ')
mapfile -t flags < <(grep -oP -- '-D__(CUDACC|NVCC)\w*(=\d+)?|-(isystem|idirafter) \S+' <<<"$line" | tr ' ' '\n')
printf '%s\n' -xc++ -std=gnu++17 -w "${flags[@]}" -DGT_SIM_ARCH=90 '-DGT_SIM_CODE=""' -DGT_SIM_COUNTED=0 \
    -I. -Isupport -Ikernels/harness -Iexample/include -include suites/sim/lint_prelude.h \
    -Xclang -analyzer-config -Xclang max-nodes=20000 >"$work/flags"

# Programs that only the ptx front end builds are read as CUDA, with its flags and a newer clang-tidy.
gputest-nvcc -dryrun -c a.cu 2>&1 | sed -n '/--cuda-device-only/{s/^#\$ [^ ]* //; s/ -x cuda .*/ -xcuda/p; q}' |
    tr ' ' '\n' >"$work/ptx-flags"

# tidy FILE [FLAGS...]. A test program may end with an exception.
tidy() {
    local file=$1 flags log
    local command=(clang-tidy --checks=-bugprone-exception-escape --vfsoverlay="$work/overlay.json")
    shift
    mapfile -t flags <"$work/flags"
    if [[ ${flags[*]} != *-idirafter* ]] && grep -q '^#include <\(thrust\|cuda\)/' "$file"; then
        echo "$file: left out, since Thrust is not installed"
        return
    fi
    case $file in
    example/pytorch/*)
        echo "$file: left out, since it needs PyTorch's headers"
        return
        ;;
    */mended.cu | */cooperation.cu | */transitive_include.cu)
        echo "$file: left out, since clang reads it only once gputest-nvcc has mended its dialect"
        return
        ;;
    */gcc_only.cu)
        echo "$file: left out, since it is there to be refused by clang"
        return
        ;;
    */async.cu | */tensor.cu | */thrust_on_stream.cu | */omitted_typename.cu)
        command=(clang-tidy-22 '--checks=-bugprone-exception-escape,-bugprone-*-static-init*')
        mapfile -t flags <"$work/ptx-flags"
        if ((${#flags[@]} == 0)) || ! command -v "${command[0]}" >/dev/null; then
            echo "$file: left out, since it needs ${command[0]} and the ptx front end"
            return
        fi
        ;;
    esac
    if ! log=$("${command[@]}" --quiet "$file" -- "$@" "${flags[@]}" 2>&1); then
        grep -v ' generated\.$' <<<"$log"
        return 1
    fi
}
export -f tidy
export work

status=0
if (($# == 0)); then
    # With -I these are not system headers, whose findings would be hidden.
    tidy suites/sim/lint_headers.cxx -O2 "-I$headers" || status=1
fi
# shellcheck disable=SC2016 # for the inner shell
printf '%s\n' "${files[@]}" | xargs -P "$(nproc)" -I{} bash -c 'tidy "$0"' {} || status=1
exit $status
