/* What must hold of a child on every system. */
#include "base/path.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/exec.h"
#include "process/hide.h"
#include "testing/unit.h"

#include <string.h>

#define ACTOR(...) actor((const char *[]){__VA_ARGS__, NULL})

typedef struct {
    gt_buffer pending;
    const char *output, *leftovers, *described;
    gt_ending ending;
} outcome;

static gt_strings actor(const char *const *words)
{
    gt_strings argv = {0};
    gt_strings_add(gt_test_arena, &argv,
                   gt_path_join(gt_test_arena, gt_system_program(gt_test_arena), GT_ACTOR));
    gt_strings_add_array(gt_test_arena, &argv, words);
    return argv;
}

static void on_output(void *context, const char *bytes, size_t length)
{
    gt_buffer_add(&((outcome *)context)->pending, bytes, length);
}

static void on_end(void *context, const gt_ending *ending)
{
    outcome *got = context;
    got->ending = *ending;
    got->output = gt_buffer_finish(&got->pending, gt_test_arena);
    got->leftovers = gt_arena_strdup(gt_test_arena, ending->leftovers);
    got->described = gt_arena_strdup(gt_test_arena, gt_ending_describe(gt_test_arena, ending));
}

static void start(gt_supervisor *supervisor, gt_child_options options, outcome *got)
{
    *got = (outcome){0};
    options.on_output = on_output;
    options.on_end = on_end;
    options.context = got;
    gt_supervisor_start(supervisor, &options);
}

static outcome run_in(gt_supervisor *supervisor, gt_child_options options)
{
    outcome got;
    start(supervisor, options, &got);
    gt_supervisor_run(supervisor, true);
    return got;
}

static outcome run_with(gt_child_options options)
{
    gt_supervisor *supervisor = gt_supervisor_open();
    outcome got = run_in(supervisor, options);
    gt_supervisor_close(supervisor);
    return got;
}

static outcome run(gt_strings argv)
{
    return run_with((gt_child_options){.argv = argv});
}

static bool are_gone(gt_supervisor *supervisor, const char *notes)
{
    gt_supervisor_pause(supervisor, 0); /* until they are reaped, they seem to run */
    outcome got = run_in(supervisor, (gt_child_options){.argv = ACTOR("gone", notes)});
    return gt_ending_is_success(&got.ending);
}

GT_TEST(a_child_has_both_streams_read_and_no_input)
{
    outcome got =
        run(ACTOR("words", "out", "then", "complain", "err", "then", "input", "then", "exit", "3"));
    ck_assert_str_eq(got.output, "[out][err][-1]");
    ck_assert_str_eq(got.described, "exited with status 3");
}

GT_TEST(a_crash_is_told_from_a_status)
{
    outcome got = run(ACTOR("crash"));
    ck_assert_int_ne(got.ending.exit.signal, 0);
    GT_ASSERT_CONTAINS(got.described, gt_system_is("windows") ? "ILLEGAL_INSTRUCTION" : "SIG");
}

GT_TEST(arguments_arrive_as_they_were_given)
{
    static const char *const pieces[] = {"a",    " ",  "\"", "\\", "'", "%PATH%", "$PATH",
                                         "*",    "^",  "&",  "|",  ">", "(",      "!",
                                         "é漢😀", "\t", ";",  "\n", NULL};
    gt_strings argv = ACTOR("words");
    const char *expected = "";
    for (int i = 0; i < 300; i++) {
        const char *word = gt_test_random_text(pieces, 6);
        gt_strings_add(gt_test_arena, &argv, word);
        expected = gt_format(gt_test_arena, "%s[%s]", expected, word);
    }
    ck_assert(strcmp(run(argv).output, expected) == 0);
}

GT_TEST(a_word_quoted_for_the_shell_stays_one_word)
{
    gt_strings argv = ACTOR("words", "a b", "", "a&b|c>d", "é", "*", "x\\", "$PATH", "(^)");
    gt_buffer script = {0};
    gt_buffer_printf(&script, "\"%s\"", argv.items[0]);
    for (uint32_t i = 1; i < argv.count; i++) {
        gt_buffer_putc(&script, ' ');
        gt_system_quote(&script, argv.items[i]);
    }
    const char *text = gt_buffer_finish(&script, gt_test_arena);
    ck_assert_str_eq(run(gt_system_shell_command(gt_test_arena, text)).output,
                     "[a b][][a&b|c>d][é][*][x\\][$PATH][(^)]");
}

GT_TEST(folders_files_and_variables_may_be_in_any_script)
{
    gt_test_write("dir é漢/placeholder", "");
    gt_child_options options = {
        .argv = ACTOR("where", "then", "variable", "WORD", "then", "complain", "e"),
        .dir = "dir é漢",
        .output_path = "out é漢"};
    gt_strings_add(gt_test_arena, &options.env, "WORD=é 漢=😀");
    ck_assert_str_eq(run_with(options).output, "[e]");
    GT_ASSERT_CONTAINS(gt_test_read("out é漢"), "/dir é漢][é 漢=😀]");
}

GT_TEST(a_relative_program_is_looked_for_in_the_childs_folder)
{
    gt_child_options options = {.argv = ACTOR("words", "here")};
    options.dir = gt_path_dir(gt_test_arena, options.argv.items[0]);
    options.argv.items[0] = "./actor";
    ck_assert_str_eq(run_with(options).output, "[here]");
    options.dir = NULL;
    GT_ASSERT_CONTAINS(run_with(options).described, "No such file");
}

GT_TEST(a_hidden_program_is_not_found_on_path)
{
    gt_error err = {0};
    const char *real = ACTOR("words").items[0], *suffix = gt_system_program_suffix();
    gt_test_write("bin/placeholder", "");
    ck_assert(gt_fs_link(real, gt_format(gt_test_arena, "bin/kept%s", suffix), &err));
    ck_assert(gt_fs_link(real, gt_format(gt_test_arena, "bin/nvcc%s", suffix), &err));
    gt_child_options options = {.argv = ACTOR("words", "found")};
    const char *root = gt_fs_real_path(gt_test_arena, ".");
    gt_strings_add(gt_test_arena, &options.env, gt_format(gt_test_arena, "PATH=%s/bin", root));
    options.argv.items[0] = "nvcc";
    ck_assert_str_eq(run_with(options).output, "[found]");

    gt_mirrors mirrors = {
        .arena = gt_test_arena, .root = root, .dir = gt_path_join(gt_test_arena, root, "mirrors")};
    gt_strings hidden = gt_strings_split(gt_test_arena, "nvcc", "");
    ck_assert(gt_hide_programs(&mirrors, gt_test_arena, hidden, &options.env, &err));
    GT_ASSERT_CONTAINS(run_with(options).described, "not on PATH");
    options.argv.items[0] = "kept";
    ck_assert_str_eq(run_with(options).output, "[found]");
}

GT_TEST(children_side_by_side_lose_no_output)
{
    outcome got[6];
    gt_supervisor *supervisor = gt_supervisor_open();
    for (size_t i = 0; i < GT_COUNT(got); i++)
        start(supervisor, (gt_child_options){.argv = ACTOR("flood", "300000")}, &got[i]);
    gt_supervisor_run(supervisor, true);
    gt_supervisor_close(supervisor);
    for (size_t i = 0; i < GT_COUNT(got); i++)
        ck_assert_uint_eq(strlen(got[i].output), 300000);
}

static void stop_all(void *supervisor, const gt_ending *ending)
{
    (void)ending;
    gt_supervisor_stop_all(supervisor);
}

GT_TEST(stopping_a_child_ends_its_whole_tree)
{
    outcome got;
    gt_supervisor *supervisor = gt_supervisor_open();
    gt_child_options tree = {
        .argv = ACTOR("deaf", "then", "leave", "below", "then", "note", "top", "then", "hang")};
    gt_child_options trigger = {ACTOR("await", "top"), .on_end = stop_all, .context = supervisor};
    start(supervisor, tree, &got);
    gt_supervisor_start(supervisor, &trigger);
    gt_supervisor_run(supervisor, true);
    ck_assert(got.ending.stopped);
    gt_supervisor_resume(supervisor);
    ck_assert(are_gone(supervisor, "top") && are_gone(supervisor, "below"));
    gt_supervisor_close(supervisor);
}

GT_TEST(a_child_is_ended_at_its_time_limit)
{
    ck_assert(run_with((gt_child_options){ACTOR("hang"), .timeout = 0.2}).ending.timed_out);
}

GT_TEST(what_a_child_leaves_behind_is_ended_and_named)
{
    gt_supervisor *supervisor = gt_supervisor_open();
    outcome got = run_in(supervisor, (gt_child_options){.argv = ACTOR("leave", "left")});
    ck_assert(gt_ending_is_success(&got.ending));
    GT_ASSERT_CONTAINS(got.leftovers, "actor");
    ck_assert(are_gone(supervisor, "left"));
    gt_supervisor_close(supervisor);
}

GT_TEST(a_kept_tree_lives_until_it_is_released)
{
    gt_supervisor *supervisor = gt_supervisor_open();
    outcome got =
        run_in(supervisor, (gt_child_options){ACTOR("leave", "server"), .keep_tree = true});
    ck_assert(!are_gone(supervisor, "server"));
    gt_supervisor_release(supervisor, got.ending.tree);
    ck_assert(are_gone(supervisor, "server"));
    gt_supervisor_close(supervisor);
}
