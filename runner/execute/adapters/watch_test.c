#include "adapters/watch.h"
#include "testing/unit.h"

#include <string.h>

GT_TEST(a_match_is_found_wherever_the_output_is_cut)
{
    enum { SIZE = 700000 };
    gt_output_rule rule = {0};
    GT_PUSH(gt_test_arena, &rule.fail, (gt_word){.text = "^bad\nend$"});
    GT_PUSH(gt_test_arena, &rule.fail, (gt_word){.text = "^bad$(?!\nend)|^xxx$"});
    char *output = gt_arena_alloc(gt_test_arena, SIZE);
    for (int round = 0; round < 60; round++) {
        for (size_t i = 0; i < SIZE; i++)
            output[i] = i % 10 == 9 ? '\n' : 'x';
        size_t at = round % 3 ? 262144 - 20 + (size_t)round : gt_test_random(SIZE - 20);
        bool planted = round % 5 != 0;
        if (planted)
            memcpy(output + at / 10 * 10, (char[]){'b', 'a', 'd', '\n', 'e', 'n', 'd', '\n'}, 8);
        rule.fail.count = planted ? 1 : 2;
        gt_watch *watch = gt_watch_open(&rule);
        for (size_t done = 0, step; done < SIZE; done += step) {
            step = 1 + gt_test_random(SIZE - done < 65536 ? SIZE - done : 65536);
            gt_watch_add(watch, output + done, step);
        }
        ck_assert_int_eq(gt_watch_close(watch, gt_test_arena, true).failure != NULL, planted);
    }
}
