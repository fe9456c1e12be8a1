#include "platform/windows_cmdline.h"
#include "testing/unit.h"

#include <string.h>

#define CMD "C:/Windows/cmd.exe"
#define THROUGH_CMD "\"C:\\Windows\\cmd.exe\" /d /v:off /s /c "
#define LINE(...) line_of((const char *[]){__VA_ARGS__, NULL})

/* The line, or the error. */
static const char *line_for(gt_strings argv)
{
    gt_error err = {0};
    const char *line = gt_windows_command_line(gt_test_arena, argv, CMD, &err);
    line = line ? line : gt_arena_strdup(gt_test_arena, err.message);
    gt_error_clear(&err);
    return line;
}

static const char *line_of(const char *const *words)
{
    gt_strings argv = {0};
    gt_strings_add_array(gt_test_arena, &argv, words);
    return line_for(argv);
}

GT_TEST(backslashes_are_doubled_only_before_a_quote)
{
    ck_assert_str_eq(LINE("C:/a b/x.exe", "a\\b", "a b\\", "a\\\"b", "", "*"),
                     "\"C:\\a b\\x.exe\" a\\b \"a b\\\\\" \"a\\\\\\\"b\" \"\" \"*\"");
}

GT_TEST(the_arguments_of_a_batch_file_hold_no_live_operator)
{
    ck_assert_str_eq(LINE("x.BAT", "plain", "a&b", "%X%", "\""),
                     THROUGH_CMD "\"\"x.BAT\" plain ^\"a^&b^\" ^\"^%^X^%^\" ^\"^\"^\"^\"\"");
}

GT_TEST(a_script_reaches_cmd_as_it_is)
{
    ck_assert_str_eq(line_for(gt_windows_shell_command(gt_test_arena, CMD, "a \"b c\" && d\n")),
                     THROUGH_CMD "\"a \"b c\" && d\"");
}

GT_TEST(a_line_that_windows_would_change_is_refused)
{
    char *word = memset(gt_arena_alloc(gt_test_arena, 9001), 'x', 9000);
    GT_ASSERT_CONTAINS(LINE("x.cmd", word), "limit of 8191");
    ck_assert_uint_gt(strlen(LINE("x.exe", word)), 9000);
    GT_ASSERT_CONTAINS(LINE("x.exe", word, word, word, word), "limit of 32766");
    GT_ASSERT_CONTAINS(LINE("x.bat", "a\nb"), "line break");
    GT_ASSERT_CONTAINS(LINE("%TEMP%.bat"), "would expand");
    GT_ASSERT_CONTAINS(line_for(gt_windows_shell_command(gt_test_arena, CMD, "a\nb")),
                       "join commands with &&");
}
