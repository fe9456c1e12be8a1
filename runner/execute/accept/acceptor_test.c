#include "accept/acceptor.h"
#include "base/text.h"
#include "testing/unit.h"

#include <string.h>

enum { READ = 1 << GT_WAY_READ, READ_PAST = READ << GT_WAY_JUST_PAST, WRITE = 1 << GT_WAY_WRITE };

static gt_acceptor *acceptor;
static const char *text, *path;

static void start_run(const char *source)
{
    gt_error err = {0};
    gt_test_write(path, text = source);
    acceptor = gt_acceptor_open(gt_test_arena, &err);
    ck_assert_msg(acceptor, "%s", err.message);
}

static int line_of(const char *mark)
{
    int line = 1;
    for (const char *at = text, *end = strstr(text, mark); at < end; at++)
        line += *at == '\n';
    return strstr(text, mark) ? line : 0;
}

/* It is on the line of the source that has `mark`. */
static gt_fact judge(const char *mark, gt_site site)
{
    site.kernel = site.kernel ? site.kernel : "k";
    gt_fact fact = {GT_FACT_FINDING,
                    1,
                    {"global-oob", "it overruns", .file = path, .line = line_of(mark)},
                    &site};
    gt_acceptor_judge(acceptor, gt_test_arena, ".", "sim", &fact);
    return fact;
}

static bool is_accepted(const char *mark)
{
    return judge(mark, (gt_site){0}).kind == GT_FACT_ACCEPTED;
}

static void write_entry(const char *keys)
{
    path = "a.cu";
    gt_test_write(
        "gputest-accepted.yaml",
        gt_format(gt_test_arena, "findings: {cause: global-oob, file: a.cu, kernel: k, %s}", keys));
}

/* Accepts the line that has "BAD", with more keys for its entry. */
static void accept(const char *source, const char *keys)
{
    write_entry("code: none");
    start_run(source);
    gt_fact fact = judge("BAD", (gt_site){0});
    write_entry(gt_format(gt_test_arena, "line: %d, code: '%s', context: %s, %s", fact.cause.line,
                          fact.site->code, fact.site->context, keys));
    start_run(source);
}

static bool survives(const char *source)
{
    start_run(source);
    return is_accepted("BAD");
}

GT_TEST(an_entry_survives_edits_and_formatters)
{
    accept("void k(int *a)\n{\n  int i = f();\n  if (i) a[i] = g(i, 1); // BAD\n}\n", "");
    ck_assert(survives("\xef\xbb\xbfint x;\r\nvoid k(int *a, int n) {\r\n#pragma x\r\n"
                       "if(i)a[i]=g(i,/* c */1);//BAD\r\n}"));
    ck_assert(survives("void k(int *a) {\n if (i) {\n a[i] =\n g(i, // BAD\n 1);\n}\n}\n"));
    ck_assert(survives("void renamed(int *a) {\n if (i) // BAD\n a[i] = g(i, 1);\n}\n"));
    ck_assert(survives("void k(int *a) { int i = f(); if (i) a[i] = g(i, 1); } // BAD"));
    remove("a.cu");
    path = "moved.cu";
    ck_assert(survives("void k(int *a) {\n if (i) a[i] = g(i, 1); // BAD\n}\n"));
}

GT_TEST(changed_code_is_new_and_so_is_more_code_on_the_line)
{
    accept("void k() {\n a[i] =\n b[i] + // BAD\n c[i];\n}\n", "");
    ck_assert(!survives("void k() {\n a[i] =\n b[i] + // BAD\n c[j];\n}\n"));
    ck_assert(!survives("void k() {\n x.a[i] = b[i] + c[i]; // BAD\n}\n"));
    ck_assert(!survives("void k() {\n a[i] = b[i] + c[i]; d[i] = 0; // BAD\n}\n"));
    ck_assert(!survives("void k() {}\nvoid other() {\n a[i] = b[i] + c[i]; // BAD\n}\n"));
}

GT_TEST(a_second_line_with_the_same_code_is_new_even_if_only_it_goes_wrong)
{
    accept("void k() {\n i = 1;\n a[i] = 0; // BAD\n f();\n}\n", "");
    start_run("void k() {\n i = 9;\n a[i] = 0; // twin\n i = 1;\n a[i] = 0; // BAD\n f();\n}\n");
    GT_ASSERT_CONTAINS(judge("twin", (gt_site){0}).cause.message, "accepted in another place");
    ck_assert(!acceptor->entries.items[0]->was_seen);
    ck_assert(is_accepted("BAD"));
}

GT_TEST(copies_that_agree_in_all_else_are_told_apart_by_their_function_and_order)
{
    static const char *const source =
        "%s void %s() {\n f(); f();\n a[i] = 0; // copy\n f(); f();\n}\n"
        "void k() {\n f(); f();\n a[i] = 0; // first\n f(); f();\n"
        " a[i] = 0; // BAD\n f(); f();\n}\n";
    accept(gt_text_replace(gt_test_arena, source, "%s void %s", "void old"), "");
    ck_assert(survives(gt_text_replace(gt_test_arena, source, "%s void %s", "\n\nvoid renamed")));
    ck_assert(!is_accepted("first"));
    ck_assert(!is_accepted("copy"));
}

GT_TEST(another_way_kernel_or_severity_is_new_and_nothing_excuses_a_fault)
{
    static const char *const source = "void k() {\n a[i] += 1; // BAD\n}\n";
    accept(source, "how: read just past the end");
    ck_assert_int_eq(judge("BAD", (gt_site){.ways = READ_PAST}).kind, GT_FACT_ACCEPTED);
    ck_assert_int_eq(judge("BAD", (gt_site){.ways = READ}).kind, GT_FACT_FINDING);
    GT_ASSERT_CONTAINS(judge("BAD", (gt_site){.ways = WRITE}).cause.message,
                       "accepted only as a read just past the end");
    accept(source, "how: read");
    ck_assert_int_eq(judge("BAD", (gt_site){.ways = READ_PAST}).kind, GT_FACT_ACCEPTED);
    ck_assert_int_eq(judge("BAD", (gt_site){.kernel = "other"}).kind, GT_FACT_FINDING);
    ck_assert_int_eq(judge("BAD", (gt_site){.stops_device = true}).kind, GT_FACT_FINDING);
    accept(source, "severity: warning");
    GT_ASSERT_CONTAINS(judge("BAD", (gt_site){0}).cause.message, "accepted only as a warning");
    accept(source, "device: cuda");
    ck_assert(!is_accepted("BAD"));
}

static bool is_race_accepted(const char *one, const char *other)
{
    return judge(one, (gt_site){.other_file = path, .other_line = line_of(other)}).kind ==
           GT_FACT_ACCEPTED;
}

GT_TEST(an_entry_without_a_context_serves_the_first_lines_that_have_its_code)
{
    write_entry("code: 'x = f(a[i],', other_code: 'a[j] = x;'");
    start_run(
        "x=f( a[i], // read\n 1);\n a[j] = x; // write\n a[j] = x; // twin\n a[0] = x; // new");
    ck_assert(!is_race_accepted("read", "new"));
    ck_assert(!is_accepted("read"));
    ck_assert(is_race_accepted("read", "write"));
    ck_assert(is_race_accepted("write", "read"));
    ck_assert(!is_race_accepted("read", "twin"));
}

GT_TEST(any_line_of_any_text_is_found_where_it_was_described)
{
    static const char *const pieces[] = {"\n",   "\n",   "a;",    "f(", ")",    "{",
                                         "}",    "if ",  "else ", "\"", "'{'",  "#",
                                         "\\\n", "R\"(", "/*",    "*/", "\xff", NULL};
    for (int round = 0; round < 300; round++) {
        gt_anchors anchors = {.arena = gt_test_arena};
        gt_test_write("a.cu", text = gt_test_random_text(pieces, 40));
        for (int line = 1; line <= 12; line++) {
            gt_anchor anchor = gt_anchor_describe(&anchors, "a.cu", line);
            ck_assert_msg(!anchor.code || gt_anchor_is_at(&anchors, anchor, 1, "a.cu", line),
                          "line %d of:\n%s", line, text);
        }
    }
}
