# Runs at install time, with `docs` (the manual's source) and `staging` (a scratch folder) set.
# The first release installed every page directly in share/doc/gputest/docs. Those paths keep
# working: each gets a copy of its page, with the links adjusted.
function(install_flat_copy page name)
  get_filename_component(folder ${page} DIRECTORY)
  file(READ ${docs}/${page} text)
  string(REGEX REPLACE "\\]\\(([^#):][^):]*)\\)" "](${folder}/\\1)" text "${text}")
  file(WRITE ${staging}/${name}.md "${text}")
  file(INSTALL ${staging}/${name}.md DESTINATION "${CMAKE_INSTALL_PREFIX}/share/doc/gputest/docs")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

foreach(name check coverage doctor existing-builds explain fixtures frameworks git github-actions
    init inspect install many-machines witness)
  install_flat_copy(guides/${name}.md ${name})
endforeach()
foreach(name checks command-line configuration devices gputest-nvcc kernel-suites platforms
    report-page reports sim)
  install_flat_copy(reference/${name}.md ${name})
endforeach()
foreach(name development records)
  install_flat_copy(internals/${name}.md ${name})
endforeach()
install_flat_copy(reference/figures.md benchmarks)
