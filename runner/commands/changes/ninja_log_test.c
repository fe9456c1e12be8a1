#include "changes/ninja_log.h"
#include "platform/fs.h"
#include "platform/spawn.h"
#include "testing/unit.h"

/* The log is the installed Ninja's own. */
static gt_mapping build(const char *headers)
{
    gt_test_write("build.ninja", gt_format(gt_test_arena,
                                           "rule r\n  command = echo 'a.o: %s' >a.d && touch a.o\n"
                                           "  depfile = a.d\n  deps = gcc\nbuild a.o: r\n",
                                           headers));
    gt_strings argv = {0};
    GT_STRINGS_ADD(gt_test_arena, &argv, "sh", "-c", "ninja >said");
    gt_exit status;
    gt_error err = {0};
    gt_mapping log;
    ck_assert(gt_spawn_wait(argv, &status, &err) && status.code == 0);
    ck_assert(gt_fs_map(".ninja_deps", &log));
    return log;
}

GT_TEST(the_last_build_of_an_object_counts)
{
    gt_fs_unmap(build("a.c old.h"));
    gt_mapping log = build("a.c dir/four with\\ space.h");
    gt_map objects = gt_ninja_log_read(gt_test_arena, log.bytes, log.size);
    const gt_object_inputs *object = gt_map_get(&objects, "a.o");
    ck_assert_ptr_nonnull(object);
    ck_assert_str_eq(gt_strings_join(gt_test_arena, object->inputs, "|"),
                     "a.c|dir/four|with space.h");
    ck_assert_int_eq(object->built_ns, gt_fs_stat("a.o").modified_ns);
    gt_fs_unmap(log);
}

GT_TEST(a_log_that_is_cut_short_tells_nothing)
{
    gt_mapping log = build("a.c a.h");
    for (size_t size = 0; size < log.size; size++)
        ck_assert_uint_eq(gt_ninja_log_read(gt_test_arena, log.bytes, size).count, 0);
    gt_fs_unmap(log);
}
