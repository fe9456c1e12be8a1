#include "testing/unit.h"

#include "base/path.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

gt_arena *gt_test_arena;
static TCase *tests;
static const char *scratch;

void gt_test_register(const TTest *test)
{
    if (!tests)
        tests = tcase_create("unit");
    tcase_add_test(tests, test);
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
    ck_assert_int_eq(chdir(scratch), 0);
}

static void leave_scratch(void)
{
    gt_fs_remove_tree(scratch);
    gt_arena_close(gt_test_arena);
}

int main(void)
{
    if (!tests)
        return EXIT_FAILURE;
    Suite *suite = suite_create("gputest");
    tcase_add_checked_fixture(tests, enter_scratch, leave_scratch);
    tcase_set_timeout(tests, 120);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
