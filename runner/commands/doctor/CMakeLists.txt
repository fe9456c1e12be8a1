gt_library(gt_doctor discover.c extensions.c judge.c place.c survey.c
  PUBLIC gt_machine PRIVATE gt_diagnose gt_binary gt_platform PkgConfig::jansson)
if(NOT WIN32) # its places and program files are those of Unix
  gt_unit_test(doctor doctor_test.c PRIVATE gt_doctor gt_platform)
endif()
