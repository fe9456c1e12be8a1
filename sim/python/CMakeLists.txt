# The folder that gputest puts first on PYTHONPATH.
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} sitecustomize.py gputest_sim/*.py)
foreach(module IN LISTS modules)
  configure_file(${module} ${toolkit_dir}/python/${module} COPYONLY)
endforeach()
