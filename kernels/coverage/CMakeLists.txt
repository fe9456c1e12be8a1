gt_support_library(gputest_coverage crash_${GT_SYSTEM}.c flush.c)
