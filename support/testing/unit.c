#include "testing/unit.h"

#include "base/path.h"
#include "platform/fs.h"
#include "platform/spawn.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

gt_arena *gt_test_arena;
static const TTest *tests[256];
static size_t test_count;
static const char *scratch;

void gt_test_register(const TTest *test)
{
    if (test_count == GT_COUNT(tests))
        abort();
    tests[test_count++] = test;
}

void gt_test_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        _ck_assert_failed(file, line, "", "'%s' is not in '%.1500s'", part, text ? text : "(null)");
}

void gt_test_write(const char *path, const char *text)
{
    gt_error err = {0};
    ck_assert(gt_fs_make_dirs(gt_path_dir(gt_test_arena, path), &err));
    ck_assert(gt_fs_write(path, text, strlen(text), &err));
}

const char *gt_test_read(const char *path)
{
    const char *text = gt_fs_read_text(gt_test_arena, path);
    ck_assert_msg(text != NULL, "cannot read %s", path);
    return text;
}

void gt_test_clear_environment(void)
{
    gt_strings all = gt_system_environment(gt_test_arena);
    GT_EACH(const char *, entry, all) {
        if (strncmp(*entry, "TEMP=", strlen("TEMP=")) != 0) /* Check needs it on Windows */
            gt_system_unsetenv(gt_arena_strndup(gt_test_arena, *entry, strcspn(*entry, "=")));
    }
}

uint32_t gt_test_random(uint32_t limit)
{
    static uint64_t state;
    if (!state) {
        const char *seed = getenv("GPUTEST_TEST_SEED");
        state = 1 + (seed ? strtoull(seed, NULL, 10) : 0);
    }
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return limit ? (uint32_t)(state >> 33) % limit : 0;
}

const char *gt_test_random_text(const char *const *pieces, uint32_t most)
{
    uint32_t kinds = 0;
    while (pieces[kinds])
        kinds++;
    gt_buffer text = {0};
    for (uint32_t count = gt_test_random(most + 1); count > 0; count--)
        gt_buffer_puts(&text, pieces[gt_test_random(kinds)]);
    return gt_buffer_finish(&text, gt_test_arena);
}

static void enter_scratch(void)
{
    gt_error err = {0};
    gt_test_arena = gt_arena_open();
    scratch = gt_fs_make_temp_dir(gt_test_arena, "gputest-unit", &err);
    ck_assert_ptr_nonnull(scratch);
    ck_assert(gt_system_change_dir(scratch, &err));
}

static void leave_scratch(void)
{
    /* Windows removes no folder that a process is in. */
    gt_error err = {0};
    ck_assert(gt_system_change_dir(gt_path_dir(gt_test_arena, scratch), &err));
    gt_fs_remove_tree(scratch);
    gt_arena_close(gt_test_arena);
}

/* All tests if `only` is NULL. */
static SRunner *make_runner(const char *only)
{
    TCase *group = tcase_create("unit");
    for (size_t i = 0; i < test_count; i++) {
        if (!only || strcmp(tests[i]->name, only) == 0)
            tcase_add_test(group, tests[i]);
    }
    tcase_add_checked_fixture(group, enter_scratch, leave_scratch);
    tcase_set_timeout(group, 120);
    Suite *suite = suite_create("gputest");
    suite_add_tcase(suite, group);
    return srunner_create(suite);
}

/* Where Check does not fork, this program starts itself for each test. */
static bool run_each_alone(void)
{
    gt_arena *arena = gt_arena_open();
    size_t passed = 0;
    for (size_t i = 0; i < test_count; i++) {
        gt_strings argv = {0};
        GT_STRINGS_ADD(arena, &argv, gt_system_program(arena), tests[i]->name);
        gt_exit status;
        gt_error err = {0};
        if (gt_spawn_wait(argv, &status, &err) && !status.signal && !status.code)
            passed++;
        else
            fprintf(stderr, "%s failed\n", tests[i]->name);
        gt_error_clear(&err);
    }
    gt_arena_close(arena);
    printf("%zu of %zu tests passed\n", passed, test_count);
    return passed > 0 && passed == test_count;
}

int main(int argc, char **argv)
{
    const char *only = argc > 1 ? argv[1] : NULL;
    SRunner *runner = make_runner(only);
    bool passed;
    if (!only && srunner_fork_status(runner) == CK_NOFORK) {
        passed = run_each_alone();
    } else {
        srunner_run_all(runner, CK_NORMAL);
        passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    }
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
