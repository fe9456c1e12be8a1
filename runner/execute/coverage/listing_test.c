#include "coverage/listing.h"
#include "coverage/tracefile.h"
#include "testing/unit.h"

#include <string.h>

static const char *keep_own(void *context, const char *source)
{
    (void)context;
    return strcmp(source, "k.cu") == 0 ? "/root/k.cu" : NULL;
}

GT_TEST(a_listing_has_each_line_of_one_source_once)
{
    gt_test_write("all", "        -:    0:Source:/usr/include/x.h\n"
                         "        9:    1:theirs\n"
                         "        -:    0:Source:k.cu\n"
                         "        -:    0:Runs:1\n"
                         "        5:    1:sum\r\n"
                         "------------------\n"
                         "_Z1kIiEv:\n"
                         "        2:    1:sum\n"
                         "       -3:    2:cut off\n"
                         "    #####:    3:never: ever\n");
    size_t written = 0;
    ck_assert(gt_listing_split("all", ".", keep_own, NULL, &written, &(gt_error){0}));
    ck_assert_uint_eq(written, 1);
    ck_assert_str_eq(gt_test_read("1.gcov"), "        -:    0:Source:/root/k.cu\n"
                                             "        5:    1:sum\n"
                                             "        1:    2:cut off\n"
                                             "    #####:    3:never: ever\n");
}

GT_TEST(tracefiles_of_old_and_new_versions_give_line_counts)
{
    gt_test_write("trace", "{\"files\": [{\"file\": \"/lib/a.c\", \"lines\": ["
                           "{\"line_number\": 1, \"count\": 0, \"gcovr/noncode\": true},"
                           "{\"line_number\": 2, \"count\": 0, \"gcovr/excluded\": true},"
                           "{\"line_number\": 3, \"count\": 4}, {\"line_number\": 3, \"count\": 1},"
                           "{\"line_number\": 4, \"count\": 0}]}]}");
    gt_line_counts counts = {0};
    gt_error err = {0};
    ck_assert(gt_tracefile_read(gt_test_arena, "trace", "/root", &counts, &err));
    ck_assert_str_eq(counts.files.items[0]->path, "../lib/a.c");
    ck_assert_int_eq(gt_file_hits(counts.files.items[0], 3), 5);
    ck_assert_uint_eq(gt_line_counts_totals(&counts).lines, 2);

    gt_test_write("trace", "");
    ck_assert(!gt_tracefile_read(gt_test_arena, "trace", "/root", &counts, &err));
    gt_error_clear(&err);
}
