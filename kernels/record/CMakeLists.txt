gt_headers(gt_record_headers)
target_link_libraries(gt_record_headers INTERFACE gt_protocol)

# Object libraries, so that each archive that reports carries what it needs with it.
add_library(gt_record OBJECT record.c os_${GT_SYSTEM}.c)
add_library(gt_record_cases OBJECT cuda_status.c driver_${GT_SYSTEM}.c wanted.c)
foreach(library gt_record gt_record_cases)
  target_link_libraries(${library} PUBLIC gt_record_headers PRIVATE gt_warnings)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endforeach()
