# At install time, copies the libraries that `programs` load into the folder `carried`, each with
# its licence. The C library's parts must be those of the machine that runs them.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|pthread|rt|resolv|util)\\.so")
set(carried "${CMAKE_INSTALL_PREFIX}/${carried}")
file(INSTALL ${libraries} DESTINATION "${carried}" FOLLOW_SYMLINK_CHAIN)

set(origins)
foreach(library IN LISTS libraries)
  file(REAL_PATH "${library}" library)
  cmake_path(GET library FILENAME name)
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^(([^:, ]+)(:[a-z0-9]+)?)[:,] ")
    message(WARNING "No Debian package owns ${library}, so its licence is not in the tarball.")
    continue()
  endif()
  set(package ${CMAKE_MATCH_2})
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}" ${CMAKE_MATCH_1}
    OUTPUT_VARIABLE source)
  string(APPEND origins "${name}: ${source}\n")
  if(EXISTS /usr/share/doc/${package}/copyright)
    file(INSTALL /usr/share/doc/${package}/copyright DESTINATION "${carried}/licences/${package}" FOLLOW_SYMLINK_CHAIN)
  else()
    message(WARNING "/usr/share/doc/${package}/copyright is missing, so it is not in the tarball.")
  endif()
endforeach()
file(WRITE "$ENV{DESTDIR}${carried}/licences/SOURCES"
  "Each library, and the distribution's source package that it was built from:\n${origins}")
