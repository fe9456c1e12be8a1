/* What a run found: all that any report says. Strings may hold any bytes; each writer makes them
 * safe for its own format. */
#pragma once

#include "base/list.h"
#include "results/coverage.h"
#include "results/origin.h"
#include "results/outcome.h"

#define GT_CHECKS_TARGET "checks"
#define GT_HOST_DEVICE "host"

/* Of results.json. */
enum { GT_RESULTS_FORMAT = 1 };
/* A year, in seconds. A file that gives a longer time is damaged. */
enum { GT_LONGEST_RUN = 366 * 24 * 3600 };

/* "passed", "failed", "error", "skipped". */
extern const char *const gt_status_names[GT_STATUSES];
/* GT_STATUSES if `name`, which may be NULL, is none of those. */
gt_status gt_status_parse(const char *name);

/* The simulator's front ends. A case that has used both has the later one. */
typedef enum { GT_ENGINE_UNKNOWN, GT_ENGINE_PTX, GT_ENGINE_SOURCE, GT_ENGINES } gt_engine;
/* NULL, "ptx", "source". */
extern const char *const gt_engine_names[GT_ENGINES];
/* Unknown if `name`, which may be NULL, is none of those. */
gt_engine gt_engine_parse(const char *name);

/* How a case differs from the reports that it was compared with, in the order that reports list. */
typedef enum {
    GT_UNCHANGED,
    GT_NEWLY_FAILED,
    GT_NEWLY_SKIPPED,
    GT_FIXED,
    GT_SLOWER,
    GT_NEW,
    GT_CHANGES
} gt_case_change;
/* NULL, "newly-failed", "newly-skipped", "fixed", "slower", "new". */
extern const char *const gt_change_names[GT_CHANGES];
/* Unchanged if `name`, which may be NULL, is none of those. */
gt_case_change gt_change_parse(const char *name);

/* The largest difference between a case's results and the expected ones. */
typedef struct {
    double absolute, ulps;
} gt_accuracy;

/* `status`, `cause`, `findings`, `accepted` and `flaky` are the gt_outcome of `facts`, and only
 * gt_case_record changes them. A case that is made with its result, as when a report is read, has
 * no facts yet. */
typedef struct {
    const char *target, *name, *device;
    gt_cause cause;
    gt_findings findings, accepted;
    const char *output; /* of its process, shortened; may be NULL */
    const char *log;    /* while the run lasts, a file with all of a long output; may be NULL */
    const gt_accuracy *accuracy; /* NULL unless it compared numbers */
    double seconds;
    int64_t work;              /* counted by `sim`, so the same on any machine; 0 if unknown */
    gt_case_change change;     /* from the baseline */
    const char *change_detail; /* such as "passed before"; may be NULL */
    int launches;              /* -1 if unknown */
    gt_engine engine;          /* on `sim` */
    const char *engine_reason; /* why it is `source`; may be NULL */
    gt_status status;
    bool flaky;
    bool is_explained;    /* its cause summarises its output */
    bool is_whole_target; /* it is about the whole program, not one case */
    /* It was on `sim` or a GPU, and its program launched no kernel. For a skipped case this is set
     * only if the test skipped itself and no rule expects that. */
    bool is_idle;
    bool is_selectable;   /* "target/name" runs less than the whole target */
    const char *platform; /* NULL unless the results are of several platforms */
    gt_facts facts;
} gt_case;
typedef GT_LIST(gt_case *) gt_cases;

/* How much of what once showed an accepted finding a run has tried again. */
typedef enum { GT_TRIED_SOME, GT_TRIED_ALL, GT_TRIED_UNCHECKED } gt_tried;

/* An entry of gputest-accepted.yaml. It stands for the findings at one place. */
typedef struct {
    gt_finding finding; /* with a site, and with the line at which it was when it was accepted */
    const char *device; /* "sim" or "cuda" */
    gt_engine engine;
    gt_strings cases; /* the full names of the first cases that showed it */

    gt_tried tried;
    bool was_seen, is_gone;
} gt_acceptance;
typedef GT_LIST(gt_acceptance *) gt_acceptances;

/* A column of the table. */
typedef struct {
    const char *id;
    const char *name;     /* of a GPU */
    int arch;             /* of a GPU */
    gt_cause absence;     /* no id if it is available */
    const char *platform; /* NULL unless the results are of several platforms */
} gt_device;

/* Something about the machine that ran the tests, for a person to read. */
typedef struct {
    const char *name, *value;
    const char *platform; /* NULL unless the results are of several platforms */
} gt_machine_info;

typedef struct {
    const char *commit, *branch; /* NULL before the first commit, and on a detached HEAD */
    bool dirty;
} gt_git_state;

/* The earlier reports that a run was compared with. */
typedef struct {
    const char *dir;    /* as the user gave it; NULL if there was no comparison */
    const char *commit; /* may be NULL */
    gt_strings gone;    /* its cases that the run no longer has, as "NAME on DEVICE" */
    bool is_partial;    /* so a case that it lacks may not be new */
} gt_baseline;

/* A value of `partial`, for a run that has all the cases but cannot judge the gate. */
#define GT_COVERAGE_IS_OFF "coverage is off"

typedef struct {
    const char *platform;
    int64_t seed;
    const gt_git_state *git; /* NULL outside a repository */
    GT_LIST(gt_device) devices;
    GT_LIST(gt_machine_info) machine;
    gt_cases cases; /* the checks, then by target and device */
    gt_coverage coverage;
    gt_baseline baseline;
    gt_acceptances acceptances;
    double seconds;
    bool interrupted;
    const char *partial;      /* why the run does not cover the whole project, or NULL */
    const char *unaffected;   /* why the changes leave nothing to run, or NULL */
    const char *rerun;        /* the command that repeats the run, before any selection */
    bool rerun_is_one_target; /* that command names a single source file */
    const char *reports_dir;  /* as the user would write it; NULL if none were written */

    /* Of one run, as in gt_origin: */
    gt_shard shard;
    gt_requirements requirements;
    gt_strings names;
    bool aborted;

    /* Of a merge: */
    gt_origins origins;
    gt_strings expected; /* the platforms that must be among them */
} gt_results;

/* `results` must not be the output of a merge. */
gt_origin gt_results_origin(const gt_results *results);

typedef struct {
    size_t of[GT_STATUSES];
    size_t all, flaky;
    double seconds;
} gt_totals;

void gt_totals_add(gt_totals *totals, const gt_case *counted);
static inline bool gt_results_have_coverage(const gt_results *results)
{
    return results->coverage.devices.count > 0;
}
/* Whether a case that they lack no longer exists, unless its program did not start. */
bool gt_results_have_every_case(const gt_results *results);
/* Of all cases but the checks. */
gt_totals gt_results_totals(const gt_results *results);

/* Adds facts to the case, and judges it again. Their strings must live as long as the case. */
void gt_case_record(gt_arena *arena, gt_case *tested, gt_fact_kind kind, gt_cause cause);
void gt_case_record_all(gt_arena *arena, gt_case *tested, gt_facts facts);

/* Copies the facts and the output, and judges the copy; the names are still borrowed. Paths inside
 * `root` are made relative to it. */
gt_case *gt_case_copy(gt_arena *arena, const gt_case *original, const char *root);
/* "target/name", or only the target for the case that is named after it. */
const char *gt_case_full_name(gt_arena *arena, const gt_case *tested);
/* The names that may stand for the case when its program does not start: its target's, and each
 * start of its own that could be the values of a sweep. */
gt_strings gt_case_whole_names(gt_arena *arena, const gt_case *tested);
/* False if the run stopped before the case had a result. */
bool gt_case_was_reached(const gt_case *tested);
gt_fact gt_fact_copy(gt_arena *arena, const gt_fact *fact, const char *root);
bool gt_case_is_check(const gt_case *tested);
/* Whether it is the check that a merge adds for a missing or unfinished report. */
bool gt_case_is_gap(const gt_case *tested);
/* Failed or error. */
static inline bool gt_case_is_bad(const gt_case *tested)
{
    return tested->status == GT_FAILED || tested->status == GT_ERROR;
}

/* The index just past the consecutive cases from `first` with the same target and column. */
size_t gt_results_group_end(const gt_results *results, size_t first);

/* Whether the case belongs in that column. */
bool gt_case_is_on(const gt_case *tested, const gt_device *column);
/* "sim", or "linux-x86_64/sim" if `platform` is not NULL. */
const char *gt_column_label(gt_arena *arena, const char *platform, const char *device);

/* Whether `name` stands for the column `id`: itself, or "cuda" for any "cuda:N". */
bool gt_device_is_named(const char *id, const char *name);
/* Orders device ids as the columns of a run, like strcmp. */
int gt_device_compare(const char *a, const char *b);
/* A folder name for a column: "cuda-0" for "cuda:0", since Windows and CI artifacts refuse ':'. */
const char *gt_device_folder(gt_arena *arena, const char *id);
