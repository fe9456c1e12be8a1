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

GT_TEST(a_shell_reads_back_what_was_quoted)
{
    const char *pieces[] = {"a", " ",  "'", "\"", "$x", "`", "\\",
                            "*", "\n", ";", "é",  "~",  "#", NULL};
    gt_buffer script = {0}, expected = {0};
    gt_buffer_puts(&script, "printf '<%s>'");
    for (int i = 0; i < 300; i++) {
        const char *word = gt_test_random_text(pieces, 5);
        gt_buffer_putc(&script, ' ');
        gt_text_quote_shell(&script, word);
        gt_buffer_printf(&expected, "<%s>", word);
    }
    gt_buffer_puts(&script, " >echoed");
    ck_assert_int_eq(pclose(popen(gt_buffer_finish(&script, gt_test_arena), "r")), 0);
    const char *words = gt_buffer_finish(&expected, gt_test_arena);
    ck_assert_str_eq(gt_test_read("echoed"), words);
}
