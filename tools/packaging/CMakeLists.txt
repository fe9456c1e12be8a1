# The manual page, shell completion, and the packages.
install(FILES ../../LICENSE ../../README.md DESTINATION share/doc/gputest)
install(DIRECTORY ../../docs DESTINATION share/doc/gputest)
install(CODE "set(docs [[${PROJECT_SOURCE_DIR}/docs]])
  set(staging [[${CMAKE_CURRENT_BINARY_DIR}/flat-pages]])
  include([[${CMAKE_CURRENT_SOURCE_DIR}/FlatPages.cmake]])")
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME gputest)
install(FILES completion.zsh DESTINATION share/zsh/site-functions RENAME _gputest)

# The page is made from the program's own help, so it takes a program that runs here.
if(UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT GPUTEST_SANITIZE)
  set(page ${PROJECT_BINARY_DIR}/share/man/man1/gputest.1)
  add_custom_command(OUTPUT ${page} DEPENDS gputest manual.sh manual.1.in VERBATIM
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE:gputest> ${page})
  add_custom_target(manual ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION share/man/man1)
  install(FILES gputest-nvcc.1 DESTINATION share/man/man1)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Only the tarball has this folder. Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
  set(carried ${GT_SUPPORT_DIR}/runtime)
  foreach(program gputest gputest-nvcc)
    set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../${carried}")
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
  endforeach()
  install(CODE "set(programs [[$<TARGET_FILE:gputest>]] [[$<TARGET_FILE:gputest-nvcc>]])
    set(carried ${carried})
    include([[${CMAKE_CURRENT_SOURCE_DIR}/CarryLibraries.cmake]])"
    COMPONENT libraries EXCLUDE_FROM_ALL)
  set(CPACK_GENERATOR DEB TGZ)
else()
  set(CPACK_GENERATOR ZIP)
endif()

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_SYSTEM_NAME)
set(CPACK_PACKAGE_CONTACT "The gputest maintainers")
set(CPACK_PACKAGE_VENDOR gputest)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "test harness for CUDA projects, with or without a GPU")
set(CPACK_PACKAGE_DESCRIPTION "gputest builds each test for the CPU and for CUDA, and says which passes on
which device. Where there is no GPU it runs the kernels on a simulated one,
with line coverage and checks for races and bad accesses.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_MONOLITHIC_INSTALL ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/EachPackage.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The last clang keeps the package installable on a release that has none new enough for the ptx
# front end.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ | c++-compiler, ninja-build, pkg-config, check, gcovr, \
clang-22 | clang-21 | clang-20 | clang-19 | clang-18 | clang")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libopenblas0 | liblapack.so.3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, git")
include(CPack)
