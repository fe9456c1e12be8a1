# CPack reads this once for each kind of package. A .deb depends on the system's libraries.
if(CPACK_GENERATOR STREQUAL TGZ)
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build} gputest libraries /)
endif()
