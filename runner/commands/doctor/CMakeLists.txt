gt_library(gt_doctor command.c discover.c extensions.c json.c judge.c place.c survey.c
  PUBLIC gt_machine PRIVATE gt_diagnose gt_binary gt_json gt_platform gt_report_text PkgConfig::jansson)
if(NOT WIN32) # its places and program files are those of Unix
  gt_unit_test(doctor doctor_test.c PRIVATE gt_doctor gt_platform)
endif()
