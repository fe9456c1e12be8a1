#include "base/buffer.h"
#include "base/tokens.h"
#include "testing/unit.h"

/* The tokens of one kind, each followed by '|'. */
static const char *of_kind(gt_token_kind kind, const char *text)
{
    gt_buffer found = {0};
    gt_tokens tokens = {.next = text};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END;) {
        if (token.kind == kind)
            gt_buffer_printf(&found, "%.*s|", (int)token.length, token.text);
    }
    return gt_buffer_finish(&found, gt_test_arena);
}

GT_TEST(headers_are_found_however_the_line_is_written)
{
    ck_assert_str_eq(of_kind(GT_TOKEN_HEADER, "\xef\xbb\xbf#include<a.h>\r\n"
                                              " /* x */ # include \\\n \"b c.h\"\n"
                                              "#if 0\nit's off\n#endif\n"
                                              "#if __has_include(<d//e.h>)\n"),
                     "a.h|b c.h|d//e.h|");
}

GT_TEST(comments_and_strings_hide_what_they_hold)
{
    const char *text = "// a \\\n#include <a.h>\n/*\n#include <b.h>\n*/\n"
                       "s = R\"x(\n#include <c.h>)\")x\"; n = 1'000; c = '\"'; t = \"q\\\"r\";";
    ck_assert_str_eq(of_kind(GT_TOKEN_HEADER, text), "");
    ck_assert_str_eq(of_kind(GT_TOKEN_STRING, text), "\n#include <c.h>)\"|q\\\"r|");
    ck_assert_str_eq(of_kind(GT_TOKEN_WORD, text), "s|n|1'000|c|t|");
}

GT_TEST(a_number_is_one_token)
{
    ck_assert_str_eq(of_kind(GT_TOKEN_WORD, "1.5e-3f+.5-a.b"), "1.5e-3f|.5|a|b|");
}

GT_TEST(an_include_by_macro_is_noticed)
{
    gt_tokens tokens = {.next = "#include <a.h>\nint x;\n#include NAME\n"};
    while (!gt_token_is(gt_tokens_next(&tokens), ";"))
        ck_assert(!tokens.has_computed_include);
    while (gt_tokens_next(&tokens).kind != GT_TOKEN_END)
        ck_assert(tokens.in_directive);
    ck_assert(tokens.has_computed_include);
}
