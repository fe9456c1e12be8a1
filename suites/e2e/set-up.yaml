# ./dev on the systems that this suite does not run on, with stand-ins for their tools.
x-test: &test {devices: cpu, tags: set-up}

targets:
  dev-uses-homebrew-on-macos:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      . suites/e2e/set_up_steps.sh
      on_system Darwin
      stub cmake 'echo "cmake $* with $PKG_CONFIG_PATH"'
      dev_exits 1 install; says "Homebrew, which is not installed"
      stub brew 'case $1 in list) printf "cmake\ncheck\nlibgit2@1.7\n" ;; --prefix) echo "/opt/$2" ;; *) echo "brew $*" ;; esac'
      dev_exits 0 install "/a prefix"
      says "brew install --quiet ninja pkgconf gcovr libyaml libgit2 libuv jansson expat pcre2 xxhash lz4 zstd"
      says "cmake --install build/release --prefix /a prefix with /opt/expat/lib/pkgconfig"
      dev_exits 2 lint; says "needs Debian or Ubuntu"

  dev-uses-vcpkg-on-windows:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      . suites/e2e/set_up_steps.sh
      on_system MINGW64_NT-10.0-20348
      stub cmake 'echo "cmake $* with $VCPKG_ROOT"'; stub python 'echo "python $*"'; stub ninja true
      dev_exits 1 install; says "gcc is not on PATH"
      stub gcc true
      dev_exits 1 install; says "set VCPKG_ROOT"
      export VCPKG_INSTALLATION_ROOT='C:/vcpkg'; dev_exits 0 install prefix
      says "python -m pip install --quiet gcovr pkgconf"; says 'cmake --preset windows -B build/release with C:/vcpkg'
