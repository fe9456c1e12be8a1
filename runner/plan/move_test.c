#include "plan/move.h"
#include "testing/unit.h"

static const gt_move move = {"/old/app", "/old/app/copy"};

GT_TEST(only_whole_folders_at_the_start_of_a_path_move)
{
    const char *const cases[][2] = {
        {"/old/app", "/old/app/copy"},
        {"-I/old/app/x", "-I/old/app/copy/x"},
        {"P=/bin:/old/app:/old/app/lib", "P=/bin:/old/app/copy:/old/app/copy/lib"},
        {"/old/apple /other/old/app/x", "/old/apple /other/old/app/x"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        ck_assert_str_eq(gt_move_text(gt_test_arena, move, cases[i][0]), cases[i][1]);
}

GT_TEST(bytes_keep_their_length)
{
    static const char before[] = "\0/old/app/old/app/a.c\0/old/app/b.c\0/old/apple/c.c";
    static const char after[] = "\0..///////old/app/a.c\0..///////b.c\0/old/apple/c.c";
    gt_buffer bytes = {0};
    gt_buffer_add(&bytes, before, sizeof before);
    gt_move_bytes(move, "..", &bytes);
    ck_assert_mem_eq(bytes.data, after, sizeof after);
    gt_buffer_close(&bytes);
}
