# The kinds of target in this tree. The build folder has the layout of an installed prefix, so
# the programs find their support files the same way in both: ../lib/gputest from bin/.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(GT_SUPPORT_DIR lib/gputest)

# The suffix of the sources that differ between systems.
if(WIN32)
  set(GT_SYSTEM windows)
else()
  set(GT_SYSTEM posix)
endif()

add_library(gt_warnings INTERFACE)
target_compile_options(gt_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
  -Wstrict-prototypes -Wmissing-prototypes $<$<BOOL:${GPUTEST_WERROR}>:-Werror>)
target_compile_definitions(gt_warnings INTERFACE _GNU_SOURCE)

# For code that runs in our own processes. Users link the support libraries without a sanitizer.
add_library(gt_host INTERFACE)
target_link_libraries(gt_host INTERFACE gt_warnings)
if(GPUTEST_SANITIZE)
  target_compile_options(gt_host INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(gt_host INTERFACE -fsanitize=address,undefined)
endif()

# gt_startup is what a program needs before main(): on Windows, a manifest and UTF-8 streams.
add_library(gt_startup INTERFACE)
if(WIN32)
  enable_language(RC)
  target_compile_definitions(gt_warnings INTERFACE
    __USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
  target_link_libraries(gt_startup INTERFACE gt_startup_windows $<TARGET_OBJECTS:gt_startup_windows>)
  target_link_options(gt_startup INTERFACE -static LINKER:--stack,8388608)
endif()

if(GPUTEST_FUZZ)
  target_compile_options(gt_host INTERFACE -fsanitize=fuzzer-no-link)
endif()

# gt_headers(NAME [SUBFOLDERS...]): an interface library that offers the headers of the current
# folder and of those subfolders as "FOLDER/header.h". The source tree itself is on no include path,
# so a file can include only the headers of the libraries that its target links.
function(gt_headers name)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(include_dir ${PROJECT_BINARY_DIR}/include/${name})
  set(nested ${ARGN})
  list(TRANSFORM nested APPEND /*.h)
  file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h ${nested})
  foreach(header IN LISTS headers)
    file(CONFIGURE OUTPUT ${include_dir}/${folder}/${header}
      CONTENT "#include \"@CMAKE_CURRENT_SOURCE_DIR@/@header@\"\n" @ONLY)
  endforeach()
  add_library(${name} INTERFACE)
  target_include_directories(${name} INTERFACE ${include_dir})
endfunction()

# gt_library(NAME SOURCES... [SUBFOLDERS folders...] [PUBLIC libs...] [PRIVATE libs...]): one folder
# of the tools.
function(gt_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SUBFOLDERS;PUBLIC;PRIVATE")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  gt_headers(${name}_headers ${arg_SUBFOLDERS})
  target_link_libraries(${name} PUBLIC ${name}_headers ${arg_PUBLIC} PRIVATE gt_host ${arg_PRIVATE})
endfunction()

# gt_program(NAME SOURCES... PRIVATE libs...): an installed program.
function(gt_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRIVATE")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE gt_host gt_startup ${arg_PRIVATE})
  target_compile_definitions(${name} PRIVATE GT_VERSION="${PROJECT_VERSION}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  install(TARGETS ${name} RUNTIME DESTINATION bin)
endfunction()

# gt_support_library(NAME SOURCES... [PRIVATE libs...]): an installed archive that users' test
# programs link.
function(gt_support_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRIVATE")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  gt_headers(${name}_headers)
  target_link_libraries(${name} PRIVATE gt_warnings ${name}_headers ${arg_PRIVATE})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${GT_SUPPORT_DIR})
  install(TARGETS ${name} ARCHIVE DESTINATION ${GT_SUPPORT_DIR})
endfunction()

# gt_support_files(FOLDER FILES...): files that are installed as they are, in lib/gputest/FOLDER.
function(gt_support_files folder)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${PROJECT_BINARY_DIR}/${GT_SUPPORT_DIR}/${folder}/${name} COPYONLY)
  endforeach()
  install(FILES ${ARGN} DESTINATION ${GT_SUPPORT_DIR}/${folder})
endfunction()

# gt_unit_test(NAME SOURCES... [POSIX sources...] [WINDOWS sources...] PRIVATE libs...): a Check
# program; see support/testing/unit.h.
function(gt_unit_test name)
  if(NOT GPUTEST_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRIVATE;POSIX;WINDOWS")
  string(TOUPPER ${GT_SYSTEM} system)
  if(NOT arg_UNPARSED_ARGUMENTS AND NOT arg_${system})
    return()
  endif()
  add_executable(${name}_test ${arg_UNPARSED_ARGUMENTS} ${arg_${system}})
  target_link_libraries(${name}_test PRIVATE gt_host gt_startup gt_testing ${arg_PRIVATE})
  target_compile_definitions(${name}_test PRIVATE GT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# gt_fuzzer(NAME SOURCES... PRIVATE libs...): a libFuzzer program; see support/testing/fuzz.h. Other builds
# only compile it, so that it is checked and linted with the rest.
function(gt_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PRIVATE")
  if(GPUTEST_FUZZ)
    add_executable(${name}_fuzz ${arg_UNPARSED_ARGUMENTS})
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name}_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzzers)
    add_dependencies(fuzzers ${name}_fuzz)
  elseif(GPUTEST_TESTS)
    add_library(${name}_fuzz OBJECT ${arg_UNPARSED_ARGUMENTS})
  else()
    return()
  endif()
  target_link_libraries(${name}_fuzz PRIVATE gt_host gt_fuzzing ${arg_PRIVATE})
endfunction()
