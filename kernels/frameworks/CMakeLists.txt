gt_support_library(gputest_cases cases.c
  PRIVATE gt_record gt_record_cases)
gt_support_files(frameworks/include/gtest gtest/gtest.h)
gt_support_files(frameworks/include gputest_cases.h)
gt_support_files(frameworks/python python/gputest_pytest.py python/gputest_xdist.py)
