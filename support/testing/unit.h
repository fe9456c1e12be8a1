/* What every unit test program shares: main(), an arena, and a scratch folder.
 *
 *     GT_TEST(sums_are_exact)
 *     {
 *         ck_assert_int_eq(1 + 1, 2);
 *     }
 *
 * Each test runs in its own process, in a new empty working directory. An argument names the one
 * test to run. */
#pragma once

#include "base/arena.h"

#include <check.h>
#include <stdint.h>

/* Defines a test and adds it to the program. */
#define GT_TEST(name)                                                                              \
    static void name(int);                                                                         \
    __attribute__((constructor)) static void name##_register(void)                                 \
    {                                                                                              \
        static const TTest test = {#name, name, __FILE__, __LINE__};                               \
        gt_test_register(&test);                                                                   \
    }                                                                                              \
    static void name(int iteration __attribute__((unused)))

#define GT_ASSERT_CONTAINS(text, part) gt_test_contains((text), (part), __FILE__, __LINE__)

/* Freed when the test ends. */
extern gt_arena *gt_test_arena;

void gt_test_register(const TTest *test);
void gt_test_contains(const char *text, const char *part, const char *file, int line);

/* Writes a file below the working directory, making its folders. */
void gt_test_write(const char *path, const char *text);
const char *gt_test_read(const char *path);

void gt_test_clear_environment(void);

/* The next of a fixed series of numbers below `limit`, for property tests. GPUTEST_TEST_SEED
 * chooses another series. */
uint32_t gt_test_random(uint32_t limit);
/* Up to `most` of `pieces`, chosen at random and joined. `pieces` ends with NULL. */
const char *gt_test_random_text(const char *const *pieces, uint32_t most);
