/* Random test programs, in the words of each framework, are run through its adapter and a tracker.
 */
#include "adapters/tracker.h"
#include "base/text.h"
#include "testing/unit.h"

#include <string.h>

enum { CASES = 4 };

#define RECORD(rest) "{\"v\":1,\"kind\":" rest "}\n"
#define NAMED(kind) RECORD("\"" kind "\",\"name\":\"@\"")
#define END(status) RECORD("\"end\",\"status\":\"" status "\"")

/* What a framework writes; '@' stands for a case's name. */
typedef struct {
    const char *framework;
    bool uses_records; /* rather than its output or its results file */
    const char *head, *declare, *begin, *failure, *passed, *failed, *skipped, *tail;
} dialect;

#define RECORDING(framework)                                                                       \
    {                                                                                              \
        framework, true, "", NAMED("case"), NAMED("begin"), RECORD("\"failure\""), END("passed"),  \
            END("failed"), END("skipped"), ""                                                      \
    }

static const dialect dialects[] = {
    RECORDING("check"),
    RECORDING("pytest"),
    RECORDING("gtest"),
    RECORDING("exit"),
    {"gtest", false, "[==========] Running 4 tests\n", "", "[ RUN      ] @\n",
     "t.cc:3: Failure\nx\n", "[       OK ] @ (0 ms)\n", "[  FAILED  ] @ (0 ms)\n",
     "[  SKIPPED ] @ (0 ms)\n", ""},
    {"catch2", false, "<Catch2TestRun>", "", "<TestCase name='@'>", "<Failure>x</Failure>",
     "<OverallResult success='true'/></TestCase>", "<OverallResult success='false'/></TestCase>",
     "<Skip/><OverallResult success='true'/></TestCase>", "</Catch2TestRun>"},
    {"tap", false, "1..4\n", "", "", "    not ok 1 - inner\n", "ok - @\n", "not ok - @\n",
     "ok - @ # SKIP\n", ""},
    {"junit", false, "<testsuite>", "", "", "", "<testcase name='@'/>",
     "<testcase name='@'><failure/></testcase>", "<testcase name='@'><skipped/></testcase>",
     "</testsuite>"},
};

typedef struct {
    const dialect *dialect;
    gt_buffer records, text;
    gt_ending ending;
    bool has_failed[CASES]; /* ever, as far as the framework showed it */
    bool still_fails[CASES];
    bool is_all_well;
} program;

static const char *name_of(int index)
{
    return gt_format(gt_test_arena, "S.c%d", index);
}

static void say(program *p, const char *form, int index)
{
    gt_buffer_puts(p->dialect->uses_records ? &p->records : &p->text,
                   gt_text_replace(gt_test_arena, form, "@", name_of(index)));
}

/* Returns false if the case ends its process. */
static bool run_case(program *p, int index)
{
    static const gt_ending early[] = {{.exit.code = 70},
                                      {.exit.code = 77},
                                      {.exit.code = 0},
                                      {.exit.signal = 11},
                                      {.timed_out = true}};
    const dialect *d = p->dialect;
    bool fails = !gt_test_random(4), ends_early = !gt_test_random(5), skips = !gt_test_random(6);
    say(p, d->begin, index);
    say(p, fails ? d->failure : "", index);
    p->is_all_well &= !fails && !ends_early;
    if (fails && (!ends_early || *d->failure))
        p->has_failed[index] = p->still_fails[index] = true;
    if (ends_early) {
        p->ending = early[gt_test_random(GT_COUNT(early))];
        if (p->ending.exit.code == 70)
            gt_buffer_puts(&p->records, RECORD("\"skip\",\"cause\":\"sim-unsupported\""));
        return false;
    }
    say(p, fails ? d->failed : skips ? d->skipped : d->passed, index);
    p->still_fails[index] &= fails || skips;
    p->ending.exit.code |= fails;
    return true;
}

static void list(program *p)
{
    bool is_catch2 = strcmp(p->dialect->framework, "catch2") == 0;
    gt_buffer_puts(&p->text, is_catch2 ? "<MatchingTests>" : "S.\n");
    for (int i = 0; i < CASES; i++)
        gt_buffer_printf(&p->text,
                         is_catch2 ? "<TestCase><Name>S.c%d</Name></TestCase>" : "  c%d\n", i);
    gt_buffer_puts(&p->text, is_catch2 ? "</MatchingTests>" : "");
}

static void run_process(program *p, const char *wanted, bool lists_apart)
{
    p->ending = (gt_ending){0};
    if (wanted && !*wanted && lists_apart) {
        list(p);
        return;
    }
    say(p, p->dialect->head, 0);
    for (int i = 0; i < CASES; i++)
        say(p, p->dialect->declare, i);
    for (int i = 0; i < CASES; i++) {
        if ((!wanted || strstr(wanted, name_of(i))) && !run_case(p, i))
            return;
    }
    say(p, p->dialect->tail, 0);
}

static void run_job(program *p, gt_job *job, int retries)
{
    const gt_adapter *adapter = gt_adapter_for(job);
    gt_tracker *tracker = gt_tracker_open(gt_test_arena, job, retries);
    for (const char *wanted; gt_tracker_next(tracker, &wanted);) {
        run_process(p, wanted, adapter->lists_apart);
        gt_test_write("record", gt_buffer_finish(&p->records, gt_test_arena));
        gt_test_write("text", gt_buffer_finish(&p->text, gt_test_arena));
        gt_invocation invocation = {gt_test_arena, job->unit,           wanted,       "text",
                                    "text",        .ending = p->ending, .printed = ""};
        gt_transcript *transcript = gt_arena_alloc(gt_test_arena, sizeof *transcript);
        gt_records_read(gt_test_arena, "record", transcript);
        if (adapter->read)
            adapter->read(&invocation, transcript);
        if (!p->dialect->uses_records)
            gt_transcript_attribute(gt_test_arena, transcript, adapter->selects);
        gt_tracker_take(tracker, transcript,
                        &(gt_process_report){&invocation.ending, .output = ""});
    }
    gt_tracker_close(tracker, gt_test_arena, "/", (gt_cause){0});
}

static const gt_case *find(const gt_job *job, const char *name)
{
    GT_EACH(gt_case *const, result, job->cases) {
        if (strcmp((*result)->name, name) == 0)
            return *result;
    }
    return NULL;
}

/* Returns the rule that the results break, or NULL. */
static const char *check(const program *p, const gt_job *job)
{
    const gt_case *whole = find(job, "t");
    bool is_bad = false;
    GT_EACH(gt_case *const, result, job->cases)
        is_bad |= gt_case_is_bad(*result);
    if (p->is_all_well && is_bad)
        return "a program that did nothing wrong passes";
    for (int i = 0; i < CASES; i++) {
        const gt_case *result = find(job, name_of(i));
        if (!result && !whole && gt_case_filter_accepts(job->filter, name_of(i)))
            return "no planned case vanishes";
        if (p->still_fails[i] && !is_bad)
            return "a failure that no retry undid fails the job";
        if (p->has_failed[i] && !whole && !(result && (gt_case_is_bad(result) || result->flaky)))
            return "a case that failed is failed or flaky";
    }
    return NULL;
}

GT_TEST(no_framework_loses_a_failure_or_a_case)
{
    for (size_t round = 0; round < 150 * GT_COUNT(dialects); round++) {
        program p = {&dialects[round % GT_COUNT(dialects)], .is_all_well = true};
        gt_target target = {.name.text = "t", .settings.framework = p.dialect->framework};
        gt_unit unit = {&target, &target.settings, &(gt_inputs){.suite_source = NULL},
                        .kind = gt_test_random(2) ? GT_SIM : GT_CUDA};
        gt_case_filter filter = {.target = "t"};
        gt_strings_add(gt_test_arena, &filter.patterns, "t/S.c1");
        bool is_one_case = strcmp(p.dialect->framework, "exit") == 0;
        gt_job job = {&unit, is_one_case || gt_test_random(3) ? NULL : &filter, .device = "sim"};
        run_job(&p, &job, is_one_case ? 0 : (int)gt_test_random(3));
        /* Exit status 0 is the verdict of a program that is one case. */
        const char *broken = is_one_case && !p.ending.exit.code ? NULL : check(&p, &job);
        ck_assert_msg(!broken, "round %zu, %s: %s", round, p.dialect->framework, broken);
    }
}
