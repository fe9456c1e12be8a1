gt_library(gt_page accepted.c causes.c comparison.c coverage.c coverage_html.c data.c document.c excerpts.c
  grouping.c listing.c machine.c overview.c page.c targets.c
  PUBLIC gt_results PRIVATE gt_json gt_platform gt_report_text)
gt_unit_test(page page_test.c PRIVATE gt_page gt_report_folder)

# gt_asset(SYMBOL FILES...): compiles the files in as one gt_asset; see embed.cmake.
function(gt_asset symbol)
  list(JOIN ARGN "," files)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${symbol} -DOUTPUT=${output} -DFILES=${files} -P embed.cmake
    DEPENDS embed.cmake ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(gt_page PRIVATE ${output})
endfunction()

gt_asset(gt_coverage_style style/base.css style/coverage.css)
gt_asset(gt_report_style
  style/base.css style/controls.css style/overview.css style/causes.css style/grids.css)
gt_asset(gt_report_script
  script/dom.js script/format.js script/model.js script/marks.js script/address.js script/keys.js
  script/pager.js script/copy.js script/detail.js script/query.js script/filters.js script/table.js
  script/sweep_grid.js script/pattern.js script/scales.js script/heat_map.js script/sweeps.js
  script/cards.js script/accuracy.js script/main.js)
