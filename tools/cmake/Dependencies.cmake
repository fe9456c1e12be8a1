if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL MSVC)
  message(FATAL_ERROR "On Windows, gputest is built with mingw-w64's gcc: see docs/reference/platforms.md. "
    "The result builds and runs tests with cl too.")
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Programs for Windows are static, so that they need no DLL beside them.
if(WIN32)
  list(APPEND PKG_CONFIG_ARGN --static)
endif()

pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2)
pkg_search_module(uv REQUIRED IMPORTED_TARGET libuv libuv-static)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(pcre2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
pkg_check_modules(check REQUIRED IMPORTED_TARGET check>=0.13)
# Without these, compressed GPU code is taken to hold kernels.
pkg_check_modules(compression IMPORTED_TARGET liblz4 libzstd)

# CMake would pick a DLL's import library, and cannot read the -l:libuv.a of vcpkg's libuv-static.
if(WIN32)
  foreach(library yaml git2 uv jansson expat pcre2 xxhash check compression)
    if(${library}_FOUND)
      set_property(TARGET PkgConfig::${library} PROPERTY INTERFACE_LINK_LIBRARIES ${${library}_LDFLAGS})
    endif()
  endforeach()
endif()
