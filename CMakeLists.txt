cmake_minimum_required(VERSION 3.21)
project(gputest VERSION 0.1.0 LANGUAGES C)

option(GPUTEST_TESTS "Build the unit tests" OFF)
option(GPUTEST_WERROR "Treat compiler warnings as errors" OFF)
option(GPUTEST_SANITIZE "Build the tools and unit tests with ASan and UBSan" OFF)
option(GPUTEST_FUZZ "Build the libFuzzer targets; needs clang and GPUTEST_SANITIZE" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
if(GPUTEST_TESTS)
  enable_testing()
  add_subdirectory(testing)
endif()
if(GPUTEST_FUZZ)
  add_custom_target(fuzzers)
endif()

add_subdirectory(kernels)
add_subdirectory(runner)
add_subdirectory(reports)
add_subdirectory(compiler)

install(FILES LICENSE README.md DESTINATION share/doc/gputest)
install(DIRECTORY docs DESTINATION share/doc/gputest)
