gt_support_library(gputest_coverage flush.c)
