#include "targets.h"
#include "testing/unit.h"

static bool builds(const char *text, int arch, char variant)
{
    gt_error err = {0};
    bool passes = gt_targets_check(gt_test_arena, text, arch, variant, &err);
    gt_error_clear(&err);
    return passes;
}

GT_TEST(an_instruction_needs_its_architecture)
{
    ck_assert(builds("cp.async.wait_all;", 80, 0));
    ck_assert(!builds("{ @p cp.async.wait_all; }", 75, 0));
    ck_assert(!builds("cp.async.bulk.commit_group;", 89, 0));
    ck_assert(builds("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64", 80, 0));
    ck_assert(!builds("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64", 80, 0));
    ck_assert(builds("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32", 75, 0));
    ck_assert(builds("wgmma.fence.sync.aligned;", 90, 'a'));
    ck_assert(!builds("wgmma.fence.sync.aligned;", 90, 0));
    ck_assert(!builds("wgmma.fence.sync.aligned;", 100, 'a'));
    ck_assert(builds("setmaxnreg.inc.sync.aligned.u32 240;", 100, 'a'));
    ck_assert(builds("// wgmma.fence\n.file 1 \"a cp.cu\"\ncall mapa, (cp);", 75, 0));
}

GT_TEST(the_error_is_at_the_users_call)
{
    gt_error err = {0};
    ck_assert(
        !gt_targets_check(gt_test_arena,
                          "\t.loc 2 8 1, frame 1\n\telect.sync _|p, -1;\n.file 1 \"/p/a.cu\"\n"
                          ".frame 1 \"f\" 1 3 5 0\n.file 2 \"/lib/x.h\", library\n",
                          86, 0, &err));
    ck_assert_str_eq(err.at.file, "/p/a.cu");
    ck_assert_int_eq(err.at.line, 3);
    ck_assert_str_eq(err.message,
                     "'elect.sync' needs sm_90 or later, and this is compiled for sm_86");
    gt_error_clear(&err);
}
