#include "cli/options.h"
#include "testing/unit.h"

static gt_options options;

/* The error with its hint, or NULL. */
static const char *parse(const char *line)
{
    gt_error err = {0};
    if (gt_options_parse(gt_test_arena, gt_strings_split(gt_test_arena, line, " "), &options, &err))
        return NULL;
    const char *said = gt_format(gt_test_arena, "%s | %s", err.message, err.hint ? err.hint : "");
    gt_error_clear(&err);
    return said;
}

GT_TEST(values_may_be_attached_or_apart)
{
    ck_assert_pstr_eq(
        parse("--config x run a -j3 --device=CPU,cuda:01 --device sim --timeout 2m -- -b"), NULL);
    ck_assert_str_eq(options.config, "x");
    ck_assert_int_eq(options.jobs.value, 3);
    ck_assert_double_eq(options.timeout, 120);
    ck_assert_str_eq(gt_strings_join(gt_test_arena, options.selection.devices, " "),
                     "cpu cuda:1 sim");
    ck_assert_str_eq(gt_strings_join(gt_test_arena, options.selection.names, " "), "a -b");
}

GT_TEST(a_source_that_exists_is_a_file_and_the_rest_are_names)
{
    gt_test_write("k.cu", "");
    ck_assert_pstr_eq(parse("run k.cu other.cu -Iinclude"), NULL);
    ck_assert_uint_eq(options.files.count, 1);
    ck_assert_str_eq(options.selection.names.items[0], "other.cu");
}

GT_TEST(a_task_gets_all_but_the_command_and_slurm)
{
    ck_assert_pstr_eq(parse("--config x run --slurm --tag --slurm a -- --slurm"), NULL);
    ck_assert_str_eq(gt_strings_join(gt_test_arena, options.given, " "),
                     "--config x --tag --slurm a -- --slurm");
}

GT_TEST(bad_usage_says_what_to_try)
{
    const char *const cases[][2] = {
        {"rnu", "did you mean 'run'?"},
        {"k.cu", "did you mean 'gputest run k.cu'?"},
        {"merge", "needs the folders"},
        {"run --shard 0/2", "I from 1 to N"},
        {"run --shard 3/2", "I from 1 to N"},
        {"run --shard 2", "I from 1 to N"},
        {"run --timings t.json", "needs --shard"},
        {"run --build-only --no-build", "choose one"},
        {"run --staged --no-build", "takes no --no-build"},
        {"run --slurm --shard 1/2", "makes its own shards"},
        {"doctor torch", "takes no 'torch'"},
        {"explain a.log b.log", "one log at a time"},
        {"explain --arch sm_90", "does not take --arch"},
        {"inspect", "needs a file or a folder"},
        {"inspect app --arch hopper", "an architecture such as sm_90"},
        {"inspect app --arch 80 --arch 90", "one GPU at a time"},
        {"run --devcie cpu", "did you mean '--device'?"},
        {"run --device gpu", "--device takes a list"},
        {"run -j", "-j needs a value"},
        {"run -j 0", "from 1 to 1000"},
        {"run --failed=yes", "takes no value"},
        {"run --json", "does not take --json"},
        {"run -DX", "go with a source FILE"},
    };
    for (size_t i = 0; i < GT_COUNT(cases); i++)
        GT_ASSERT_CONTAINS(parse(cases[i][0]), cases[i][1]);
}
