# An object library, so that each archive that reports carries the writer with it.
add_library(gt_record OBJECT record.c)
target_link_libraries(gt_record PRIVATE gt_warnings)
set_target_properties(gt_record PROPERTIES POSITION_INDEPENDENT_CODE ON)
