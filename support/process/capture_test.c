#include "process/capture.h"
#include "testing/unit.h"

#include <string.h>

GT_TEST(a_capture_keeps_both_ends_however_output_is_cut_up)
{
    enum { MOST = 200000, END = 100 };
    char *text = gt_arena_alloc(gt_test_arena, MOST);
    for (size_t i = 0; i < MOST; i++)
        text[i] = (char)('a' + gt_test_random(26));
    for (int round = 0; round < 200; round++) {
        size_t total = gt_test_random(round % 2 ? MOST : 3 * END);
        gt_capture capture = {0};
        for (size_t at = 0, step; at < total; at += step) {
            step = 1 + gt_test_random(total - at);
            gt_capture_add(&capture, text + at, step);
        }
        const char *kept = gt_capture_text(&capture, gt_test_arena, END);
        size_t end = total < END ? total : END;
        ck_assert_mem_eq(kept, text, end);
        ck_assert_mem_eq(kept + strlen(kept) - end, text + total - end, end);
        ck_assert_int_eq(strstr(kept, "left out") != NULL, total > 2 * END);
        gt_capture_close(&capture);
    }
}
