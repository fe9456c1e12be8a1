#include "harness/npy.h"
#include "testing/unit.h"

#include <string.h>

/* The array's numbers as text, or what is wrong with the file. */
static const char *contents(int version, const char *header, const char *data, size_t length)
{
    size_t start = version == 1 ? 10 : 12, size = strlen(header);
    char *file = gt_arena_alloc(gt_test_arena, start + size + length + 1);
    memcpy(file, "\x93NUMPY", sizeof "\x93NUMPY");
    file[6] = (char)version;
    file[8] = (char)size;
    memcpy(file + start, header, size + 1);
    memcpy(file + start + size, data, length);
    gt_npy array;
    const char *problem = gt_npy_parse(file, start + size + length, &array), *text = "";
    for (size_t i = 0; !problem && i < array.count; i++)
        text = gt_format(gt_test_arena, "%s %g", text, gt_npy_number(&array, i).real);
    return problem ? problem : text;
}

static const char *array_of(const char *type, const char *order, const char *shape,
                            const char *data, size_t length)
{
    return contents(1,
                    gt_format(gt_test_arena,
                              "{'descr': %s, 'fortran_order': %s, 'shape': %s, }  \n", type, order,
                              shape),
                    data, length);
}

GT_TEST(each_layout_gives_its_numbers_in_row_order)
{
    ck_assert_str_eq(array_of("'|i1'", "False", "(2, 3)", "\1\2\3\4\5\xff", 6), " 1 2 3 4 5 -1");
    ck_assert_str_eq(array_of("'|u1'", "True", "(2, 3)", "\1\4\2\5\3\6", 6), " 1 2 3 4 5 6");
    ck_assert_str_eq(array_of("'|u1'", "True", "(2, 2, 2)", "\0\4\2\6\1\5\3\7", 8),
                     " 0 1 2 3 4 5 6 7");
    ck_assert_str_eq(array_of("'>u2'", "False", "(1L,)", "\1\2", 2), " 258");
    ck_assert_str_eq(array_of("'<f2'", "False", "()", "\0\xbc", 2), " -1");
    ck_assert_str_eq(array_of("'<c8'", "False", "(1,)", "\0\0\x80\x3f\0\0\0\x40", 8), " 1 2");
    ck_assert_str_eq(array_of("'<f8'", "False", "(0, 5)", "", 0), "");
    ck_assert_str_eq(
        contents(3, "{\"shape\":(1,),\"fortran_order\":False,\"descr\":\"|b1\"}", "\1", 1), " 1");
}

GT_TEST(a_damaged_file_is_refused)
{
    gt_npy array;
    GT_ASSERT_CONTAINS(gt_npy_parse("PK\3\4 an archive", 15, &array), "not a .npy file");
    GT_ASSERT_CONTAINS(gt_npy_parse("\x93NUMPY\1\0\xff\0{}", 12, &array), "ends inside its header");
    GT_ASSERT_CONTAINS(contents(4, "{}", "", 0), "version");
    GT_ASSERT_CONTAINS(contents(1, "{'descr': '<f4'}", "", 0), "malformed");
    GT_ASSERT_CONTAINS(array_of("'<f4'", "False", "(-1,)", "", 0), "malformed");
    GT_ASSERT_CONTAINS(array_of("'|O'", "False", "(1,)", "", 0), "dtype");
    GT_ASSERT_CONTAINS(array_of("[('a', '<f4')]", "False", "(1,)", "", 0), "dtype");
    GT_ASSERT_CONTAINS(array_of("'<f4'", "False", "(2,)", "1234567", 7), "less data");
    GT_ASSERT_CONTAINS(array_of("'|u1'", "False", "(4294967296, 4294967296)", "", 0), "less data");
}
