#!/usr/bin/env bash
# Usage: windows-libraries.sh PREFIX [LIBRARY...]. Cross-builds gputest's libraries for Windows from
# the distribution's source packages, static and unoptimised: they serve the tests under Wine.
# What PREFIX holds already is not built again. The LIBRARY `headers` stands for all but libuv and
# Check: it takes this machine's headers, which are enough to compile but not to link.
set -euo pipefail
toolchain=$(realpath "$(dirname "$0")/../cmake/toolchains/mingw-w64.cmake")
prefix=$(realpath -m "$1")
work=$prefix/work
shift
[[ $# -gt 0 ]] || set -- libuv check yaml-0.1 jansson expat libpcre2-8 libxxhash libgit2 liblz4 libzstd

# With lists of its own, so that the system's need no deb-src lines.
apt_get() {
    apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)" "$@"
}

# Unpacks a source package, and enters it.
enter() {
    if [[ ! -d $work/lists ]]; then
        mkdir -p "$work/lists/partial"
        # shellcheck disable=SC2016,SC1091 # apt expands the format, and os-release is the system's
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
            "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >"$work/sources.list"
        apt_get update
    fi
    mkdir "$work/$1"
    cd "$work/$1"
    apt_get source "$1"
    cd ./*/
}

# build TARGET [OPTION...]: builds one target of the CMake project here, and takes its archive.
build() {
    cmake -B out -G Ninja --toolchain "$toolchain" "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF \
        "-DCMAKE_C_FLAGS=-w -DPCRE2_STATIC" "${@:2}"
    cmake --build out --target "$1"
    find out -name '*.a' -exec cp {} "$prefix/lib" \;
}

# archive NAME ARGUMENT...: compiles C files into a static library.
archive() {
    x86_64-w64-mingw32-gcc -w -c "${@:2}"
    x86_64-w64-mingw32-ar rcs "$prefix/lib/lib$1.a" ./*.o
}

# describe LIBS [CFLAGS]: writes the library's pkg-config file. The version ends the name of its source
# folder; without one, it is this machine's.
describe() {
    local version
    if [[ $PWD == "$work"/* ]]; then
        version=$(grep -oE '[0-9]+(\.[0-9]+)+' <<<"${PWD#"$work"}" | tail -n 1 || true)
    else
        version=$(pkg-config --modversion "$library" 2>/dev/null || true)
    fi
    # shellcheck disable=SC2016 # pkg-config expands these
    printf '%s\n' 'libdir=${pcfiledir}/..' 'includedir=${pcfiledir}/../../include' \
        "Name: $library" "Description: $library" "Version: ${version:-0}" \
        'Libs: -L${libdir} '"$1" 'Cflags: -I${includedir} '"${2-}" \
        >"$prefix/lib/pkgconfig/$library.pc"
}

headers() {
    cp -r "$@" "$prefix/include"
}

make_library() {
    case $library in
    libuv)
        enter libuv1
        build uv_a
        headers include/*
        describe "-luv_a -lws2_32 -lpsapi -liphlpapi -luserenv -ldbghelp -lole32 -luuid"
        ;;
    check)
        enter check
        build check
        headers out/src/check.h out/check_stdint.h
        describe "-lcheck -lpthread"
        ;;
    yaml-0.1)
        enter libyaml
        build yaml
        headers include/yaml.h
        describe -lyaml -DYAML_DECLARE_STATIC
        ;;
    jansson)
        enter jansson
        build jansson -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON
        headers out/include/*
        describe -ljansson
        ;;
    expat)
        enter expat
        cd expat
        sed -i 's/^#cmakedefine XML_DTD$/& 1/' expat_config.h.cmake # Debian's patches test its value
        build expat -DEXPAT_SHARED_LIBS=OFF -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
        headers lib/expat.h lib/expat_external.h
        describe -lexpat -DXML_STATIC
        ;;
    libpcre2-8)
        enter pcre2
        build pcre2-8-static -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
        headers out/pcre2.h
        describe -lpcre2-8 -DPCRE2_STATIC
        ;;
    libxxhash)
        enter xxhash
        x86_64-w64-mingw32-gcc -w -O2 -c xxhash.c
        x86_64-w64-mingw32-ar rcs "$prefix/lib/libxxhash.a" xxhash.o
        headers xxhash.h
        describe -lxxhash
        ;;
    libgit2)
        enter http-parser
        archive http_parser http_parser.c
        headers http_parser.h
        enter libgit2
        build libgit2package -DUSE_{SSH,HTTPS,WINHTTP,NTLMCLIENT}=OFF -DBUILD_{TESTS,CLI}=OFF \
            -DUSE_HTTP_PARSER=system -DREGEX_BACKEND=pcre2
        headers include/*
        describe "-lgit2 -lhttp_parser -lpcre2-8 -lz -lws2_32 -lsecur32"
        ;;
    liblz4)
        enter lz4
        archive lz4 lib/lz4.c
        headers lib/lz4.h
        describe -llz4
        ;;
    libzstd)
        enter libzstd
        archive zstd -DZSTD_DISABLE_ASM lib/{common,decompress}/*.c
        headers lib/zstd.h lib/zstd_errors.h
        describe -lzstd
        ;;
    headers)
        headers /usr/include/{yaml.h,jansson.h,jansson_config.h,expat.h,expat_external.h,pcre2.h,xxhash.h,git2.h,git2} \
            /usr/include/{lz4.h,zstd.h,zstd_errors.h}
        for library in yaml-0.1 jansson expat libpcre2-8 libxxhash libgit2 liblz4 libzstd headers; do
            describe ""
        done
        ;;
    *)
        echo "unknown library '$library'"
        return 1
        ;;
    esac
}

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
rm -rf "$work"
trap '[[ $? == 0 ]] || tail -n 40 "$prefix/log"' EXIT
for library; do
    [[ ! -f $prefix/lib/pkgconfig/$library.pc ]] || continue
    echo "Building $library for Windows"
    (make_library) >"$prefix/log" 2>&1
done
rm -rf "$work"
