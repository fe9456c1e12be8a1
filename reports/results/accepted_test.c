#include "results/accepted.h"
#include "testing/unit.h"

static gt_finding race(const char *kernel, int line, const char *code, int other_line,
                       const char *other_code)
{
    gt_site *site = gt_arena_alloc(gt_test_arena, sizeof *site);
    *site = (gt_site){kernel, code, "a.cu", other_code, .other_line = other_line};
    return (gt_finding){{"global-race", .file = "a.cu", .line = line}, true, site};
}

static gt_acceptance entry;

/* The entry was seen in t/a. */
static bool is_gone_after(gt_case tested, const char *partial)
{
    tested.target = "t";
    tested.name = tested.name ? tested.name : "a";
    tested.device = "sim";
    tested.engine = tested.engine ? tested.engine : GT_ENGINE_PTX;
    entry.cases = (gt_strings){(const char *[]){"t/a"}, 1, 1};
    gt_acceptances_review(&(gt_results){.cases = {(gt_case *[]){&tested}, 1, 1},
                                        .acceptances = {(gt_acceptance *[]){&entry}, 1, 1},
                                        .partial = partial});
    return entry.is_gone;
}

GT_TEST(an_entry_is_gone_only_if_the_run_could_have_seen_it)
{
    gt_finding another = race("k", 6, "c", 8, "d");
    entry = (gt_acceptance){race("k", 5, "a", 7, "b"), "sim", .engine = GT_ENGINE_PTX};
    ck_assert(is_gone_after((gt_case){0}, "a selection"));
    ck_assert(is_gone_after(
        (gt_case){.status = GT_FAILED, .cause = another.cause, .findings = {&another, 1, 1}},
        NULL));
    ck_assert(is_gone_after((gt_case){.name = "renamed"}, NULL));

    ck_assert(!is_gone_after((gt_case){.name = "another"}, "a selection"));
    ck_assert(!is_gone_after((gt_case){.status = GT_FAILED, .cause.id = "crash"}, NULL));
    ck_assert(!is_gone_after((gt_case){.status = GT_SKIPPED, .cause.id = "sim-too-slow"}, NULL));
    ck_assert(!is_gone_after((gt_case){.engine = GT_ENGINE_SOURCE}, NULL));
    ck_assert(
        !is_gone_after((gt_case){.name = "t", .status = GT_ERROR, .is_whole_target = true}, NULL));
    entry.tried = GT_TRIED_UNCHECKED;
    ck_assert(!is_gone_after((gt_case){0}, NULL));
}
