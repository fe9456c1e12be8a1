/* The ways in which one line can misuse memory. Accepting one does not excuse another. */
#pragma once

/* The index of a way is the sum of one from each row. */
enum { GT_WAY_READ = 0, GT_WAY_WRITE = 3 };
enum { GT_WAY_ANYWHERE, GT_WAY_JUST_BEFORE, GT_WAY_JUST_PAST };

enum { GT_WAY_COUNT = 6 };
#define GT_WAY_NAMES                                                                               \
    "read", "read just before the start", "read just past the end", "write",                       \
        "write just before the start", "write just past the end"

/* A set with a bit for each index. It is empty for a check that has only one way to go wrong. */
typedef unsigned gt_ways;
