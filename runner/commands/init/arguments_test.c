#include "init/source.h"
#include "testing/unit.h"

static bool needs_arguments(const char *body)
{
    const char *text = gt_format(gt_test_arena, "int main(int n, char *v[]) { %s f(); }", body);
    return gt_source_read(gt_test_arena, "a.c", text)->needs_arguments;
}

GT_TEST(a_program_that_gives_up_without_arguments_needs_them)
{
    static const char *const bodies[] = {
        "if (n != 2) { std::cerr << \"pick one\"; exit(EXIT_FAILURE); }",
        "if (n < 3) return -1;",
        "if (2 > n) usage(v[0]);",
        "if (n <= 1 || asks_for_help(v)) { puts(\"usage\"); return 0; }",
        "if (!(n == 2 || n == 3)) throw 1;",
        "if (n == 3) { a = v[1]; } else { return 2; }",
        "assert(n >= 2);",
        "int size = atoi(v[1]);",
    };
    for (size_t i = 0; i < GT_COUNT(bodies); i++)
        ck_assert_msg(needs_arguments(bodies[i]), "%s", bodies[i]);
}

GT_TEST(a_program_with_defaults_needs_none)
{
    static const char *const bodies[] = {
        "int size = n > 1 ? atoi(v[1]) : 8;",
        "if (n > 2) return 1;",
        "if (n != 1 && n != 3) exit(1);",
        "if (n < 2) { puts(\"using the default\"); size = 8; }",
        "if (n == 1) return run_all();",
        "if (n < 2 && strict) return 1;",
        "if (n < 2) { if (!load()) return 1; }",
        "if (mode) { if (n < 2) return 1; }",
        "puts(v[0]); assert(n < 5);",
    };
    for (size_t i = 0; i < GT_COUNT(bodies); i++)
        ck_assert_msg(!needs_arguments(bodies[i]), "%s", bodies[i]);
}
