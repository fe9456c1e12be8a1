# Builds for arm64 macOS on Linux, to find what would not compile or link there. tools/scripts/macos.sh
# makes the tools, in the folder that MACOS_TOOLS names.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 21)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER $ENV{MACOS_TOOLS}/cc)
set(CMAKE_AR $ENV{MACOS_TOOLS}/ar CACHE FILEPATH "")
set(CMAKE_RANLIB $ENV{MACOS_TOOLS}/ranlib CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "CMake asks for one, but nothing is installed")
set(CMAKE_EXE_LINKER_FLAGS_INIT -L$ENV{MACOS_TOOLS}/libraries)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{MACOS_TOOLS}/libraries)
