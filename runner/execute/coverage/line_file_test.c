#include "coverage/line_file.h"
#include "platform/fs.h"
#include "testing/unit.h"

#define HEADING                                                                                    \
    "7:/a:b.py\0"                                                                                  \
    "12:/c.py\0\0\0\0\0"

static bool read_bytes(const char *bytes, size_t size, gt_counted_places *places)
{
    gt_error err = {0};
    ck_assert(gt_fs_write("a.lines", bytes, size, &err));
    bool ok = gt_line_file_read(gt_test_arena, "a.lines", places, &err);
    if (!ok)
        ck_assert_str_eq(err.message, "the line counts in a.lines are damaged");
    gt_error_clear(&err);
    return ok;
}

GT_TEST(each_place_has_its_counter)
{
    const struct {
        char heading[sizeof HEADING];
        int64_t counters[2];
    } file = {HEADING, {5000000000, 0}};
    gt_counted_places places = {0};
    ck_assert(read_bytes((const char *)&file, sizeof file, &places));
    ck_assert_uint_eq(places.count, 2);
    ck_assert_str_eq(places.items[0].path, "/a:b.py");
    ck_assert_uint_eq(places.items[0].line, 7);
    ck_assert_int_eq(places.items[0].hits, 5000000000);
    ck_assert_int_eq(places.items[1].hits, 0);
}

GT_TEST(a_damaged_line_file_is_refused)
{
    ck_assert(read_bytes("", 0, &(gt_counted_places){0}));
    ck_assert(!read_bytes(HEADING, sizeof HEADING, &(gt_counted_places){0}));
    ck_assert(!read_bytes("7:/a.p", 6, &(gt_counted_places){0}));
    ck_assert(!read_bytes("seven", 5, &(gt_counted_places){0}));
}
