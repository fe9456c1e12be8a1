#include "base/text.h"
#include "testing/unit.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

GT_TEST(matching_agrees_with_fnmatch)
{
    for (int i = 0; i < 20000; i++) {
        const char *pattern = gt_test_random_text((const char *[]){"a", "b", "/", "*", NULL}, 6);
        const char *text = gt_test_random_text((const char *[]){"a", "b", "/", NULL}, 7);
        bool matches = gt_text_matches(pattern, text);
        if (matches != (fnmatch(pattern, text, 0) == 0))
            ck_abort_msg("'%s' against '%s'", pattern, text);
        if (matches &&
            !gt_text_may_match(pattern, gt_arena_strndup(gt_test_arena, text, strlen(text) / 2)))
            ck_abort_msg("'%s' refuses the start of '%s'", pattern, text);
    }
}
