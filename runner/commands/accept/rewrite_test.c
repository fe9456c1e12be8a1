#include "accept/rewrite.h"
#include "base/text.h"
#include "testing/unit.h"

#include <string.h>

static gt_error err;

static gt_accepted_entries parse(const char *text)
{
    gt_accepted_entries entries = {0};
    gt_error_clear(&err);
    gt_accepted_parse(gt_test_arena, &(gt_buffer){(char *)text, .length = strlen(text)}, &entries,
                      &err);
    return entries;
}

/* Drops the first entry, and adds one. */
static const char *rewrite(const char *text)
{
    gt_accepted_entries old = parse(text);
    if (old.count)
        old.items[0]->acceptance.is_gone = true;
    return gt_accepted_rewrite(gt_test_arena, text, old,
                               parse("findings: {cause: leak, file: c.cu, code: c}"));
}

GT_TEST(what_stays_keeps_its_comments_and_layout)
{
    ck_assert_str_eq(
        rewrite("# top\r\nfindings:\r\n# about a\r\n- cause: leak\r\n  file: a.cu\r\n"
                "  code: a\r\n\r\n# about b\r\n- {cause: leak, file: b.cu, code: b} # b"),
        "# top\r\nfindings:\r\n# about b\r\n- {cause: leak, file: b.cu, code: b} # b\r\n"
        "- cause: leak\r\n  file: c.cu\r\n  code: c\r\n");
}

GT_TEST(another_layout_is_written_afresh_with_its_reasons)
{
    gt_accepted_entries entries =
        parse(rewrite("findings: [{cause: leak, file: a.cu, code: a}, "
                      "{cause: leak, file: b.cu, code: b, reason: why}]"));
    ck_assert_int_eq(entries.count, 2);
    ck_assert_str_eq(entries.items[0]->reason, "why");
    GT_ASSERT_CONTAINS(rewrite(""), "format: 1\nfindings:\n  - cause: leak\n");
    ck_assert_int_eq(parse(rewrite("findings: []")).count, 1);
}

GT_TEST(any_code_stays_text)
{
    static const char *const pieces[] = {"null", "~",  ": ", " #", "'", "\"", "\\",           "- ",
                                         "*p",   "&x", "[",  "{",  "|", "\t", "\xe2\x80\xa8", NULL};
    gt_accepted_entries added = parse("findings: {cause: leak, file: c.cu, code: c}");
    for (int i = 0; i < 500; i++) {
        const char *code = gt_test_random_text(pieces, 4);
        added.items[0]->acceptance.finding.site = &(gt_site){.code = code};
        gt_accepted_entries read =
            parse(gt_accepted_rewrite(gt_test_arena, "", (gt_accepted_entries){0}, added));
        ck_assert_msg(read.count == 1, "'%s' was not read back", code);
        ck_assert_str_eq(read.items[0]->acceptance.finding.site->code, code);
    }
}

static void refuses(const char *text, int line, const char *message)
{
    parse(text);
    GT_ASSERT_CONTAINS(err.message, message);
    ck_assert_str_eq(err.at.file, "gputest-accepted.yaml");
    ck_assert_int_eq(err.at.line, line);
    gt_error_clear(&err);
}

GT_TEST(a_bad_file_gets_an_error_with_its_place)
{
    refuses("findings:\n- cause: global-rce\n", 2, "unknown value 'global-rce'");
    refuses("findings:\n- cause: leak\n  fil: a\n", 3, "unknown key 'fil'");
    refuses("findings:\n\n- {cause: leak, file: a.cu}\n", 3, "has no 'code'");
    refuses("findings:\n- line: x\n", 2, "the number of a line");
    refuses("findings:\n- leak\n", 2, "a mapping");
    refuses("format: 2\n", 1, "this gputest reads format 1");
}
