gt_library(gt_platform fs.c fs_error.c descendants_select.c output.c system.c thrust.c windows_cmdline.c
  events_${GT_SYSTEM}.c fs_${GT_SYSTEM}.c spawn_${GT_SYSTEM}.c system_${GT_SYSTEM}.c
  utf16_${GT_SYSTEM}.c
  PUBLIC gt_base PRIVATE PkgConfig::uv)

if(WIN32)
  target_sources(gt_platform PRIVATE exceptions_windows.c jobs_windows.c watchdog_none.c
    wide_windows.c)
  add_library(gt_startup_windows OBJECT startup_windows.c manifest_windows.rc)
  target_link_libraries(gt_startup_windows PRIVATE gt_host gt_base_headers gt_platform_headers)
  set_source_files_properties(manifest_windows.rc PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest)
elseif(APPLE)
  target_sources(gt_platform PRIVATE descendants_macos.c unix_macos.c watchdog_none.c)
  target_link_libraries(gt_platform PRIVATE iconv)
else()
  target_sources(gt_platform PRIVATE descendants_linux.c unix_linux.c watchdog_linux.c)
endif()

gt_unit_test(platform fs_test.c descendants_select_test.c utf16_test.c windows_cmdline_test.c WINDOWS system_windows_test.c
  PRIVATE gt_platform)
