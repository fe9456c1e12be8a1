#include "results/accepted.h"
#include "testing/unit.h"

static gt_finding race(const char *kernel, int line, const char *code, int other_line,
                       const char *other_code)
{
    gt_site *site = gt_arena_alloc(gt_test_arena, sizeof *site);
    *site = (gt_site){kernel, code, "a.cu", other_code, other_line, false};
    return (gt_finding){{"global-race", .file = "a.cu", .line = line}, true, site};
}

static gt_ledger ledger;
static gt_acceptance entry;

static void accept(gt_finding finding)
{
    ledger = (gt_ledger){.arena = gt_test_arena};
    entry = (gt_acceptance){finding, "sim", .engine = GT_ENGINE_PTX};
    gt_ledger_add(&ledger, &entry);
}

static bool is_accepted(gt_finding finding)
{
    return gt_ledger_claim(&ledger, &finding, "sim") != NULL;
}

GT_TEST(an_entry_follows_its_code_and_serves_one_place)
{
    accept(race("k", 5, "x = a[i];", 7, "a[j] = x;"));
    ck_assert(!is_accepted(race("other", 5, "x = a[i];", 7, "a[j] = x;")));
    ck_assert(!is_accepted(race("k", 5, "x = a[i];", 9, "a[0] = x;")));
    ck_assert(!entry.was_seen);
    ck_assert(is_accepted(race("k", 15, "x=a[ i ];", 17, "a[j] = x;")));
    ck_assert(is_accepted(race("k", 17, "a[j] = x;", 15, "x = a[i];")));
    gt_finding twin = race("k", 16, "x = a[i];", 17, "a[j] = x;");
    ck_assert(!is_accepted(twin));
    ck_assert_int_eq(gt_ledger_twin_line(&ledger, &twin, "sim"), 15);
}

GT_TEST(an_accepted_warning_excuses_no_error_and_nothing_excuses_a_fault)
{
    gt_finding error = race("k", 5, "a", 7, "b"), warning = {error.cause, false, error.site};
    accept(warning);
    ck_assert(!is_accepted(error));
    ck_assert(is_accepted(warning));
    accept(error);
    ck_assert(is_accepted(warning));
    ck_assert_ptr_null(gt_ledger_claim(&ledger, &error, "cuda:0"));
    ((gt_site *)error.site)->stops_device = true;
    ck_assert(!is_accepted(error));
}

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
    accept(race("k", 5, "a", 7, "b"));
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
