/* What one test process reported about its cases, independent of the framework's format. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

/* Of the simulator. */
typedef struct {
    int64_t all;
    int64_t waiting; /* those of launches that polled for another core or the host */
} gt_steps;

/* From the simulator's `progress` records. All but the first member are from the last of them. */
typedef struct {
    int64_t busy_us; /* spent on large pieces of work that ended */
    int64_t us;
    int64_t cpu_us;     /* that its process had used by then, in host code too */
    int launches;       /* that the case had begun by then */
    bool is_in_routine; /* a library call had begun, and those cannot hang */
    const char *kernel, *file;
    int line;
    int64_t blocks, all_blocks;
} gt_sim_progress;

/* From a `stall` record: a loop that showed no sign of ending. */
typedef struct {
    const char *kernel, *file;
    int line;
} gt_sim_stall;

/* One run of one case. Readers only add to it; adapters/process.h makes `facts` complete. */
typedef struct {
    const char *name;
    const char *file; /* where the case is, or was last seen to be */
    int line;
    gt_facts facts;              /* what checkers found */
    gt_facts stated;             /* its framework's verdict; empty if it did not end */
    gt_cause first_failure;      /* reported before the case ended */
    const char *retried_failure; /* from an attempt that the framework itself retried */
    gt_cause skip;               /* from a skip record of one of its processes */
    bool exited_as_skip;         /* the verdict is only that its process had GT_SKIP_EXIT_STATUS */
    bool expects_end;
    int expected_signal, expected_status; /* it passes if the process then ends so */
    const char *output;
    const gt_accuracy *accuracy;
    double seconds;
    int launches;
    gt_steps steps;
    gt_sim_progress progress;
    /* Set if the case is the last of a worker's, and did not end. Then this stands for the
     * transcript's `progress`. */
    gt_sim_progress *worker_progress;
    bool ran_out_of_time; /* while the simulator made progress, which is why it has `skip` */
    bool shared_its_time; /* that was its process's time, of which earlier cases used some */
    gt_engine engine;     /* of the kernels that it launched on `sim` */
    const char *fallback; /* as in the transcript */
    int choices;          /* the most that a `choices` record gave */
    gt_cause choice;      /* the details of that record */
    int64_t begun_us;
    GT_LIST(int) contexts; /* the GPUs on which it made one, by the process's own numbering */
} gt_attempt;

typedef struct {
    gt_strings declared; /* the cases that the program holds */
    gt_strings omitted;  /* those that its own selection left out */
    GT_LIST(gt_attempt *) attempts;
    gt_attempt outside;          /* findings, launches and skips that belong to no case */
    gt_engine engine;            /* of all its launches */
    gt_sim_progress progress;    /* of the whole process */
    gt_sim_stall stall;          /* zeroed once its kernel has got on, or ended */
    gt_strings kernel_files;     /* the sources of the kernels that it launched on `sim` */
    const char *fallback;        /* a line for each file that clang refused, or NULL */
    const char *unread_skip;     /* a test that Python skipped inside a case, or NULL */
    const char *witness_error;   /* why the witness could not watch, or NULL */
    const char *outside_failure; /* a failure outside any case, or damage to the results; or NULL */
    const char *truncation;      /* what is missing from the results, or NULL */
    gt_cause error;              /* why it could not get as far as its cases; no id if it could */
    bool has_listener;           /* a listener of ours marks the cases in the record file */
} gt_transcript;

/* Adds the records in the file at `path` (docs/internals/records.md), and in those of its workers.
 * A missing file has none. */
void gt_records_read(gt_arena *arena, const char *path, gt_transcript *transcript);
void gt_records_remove(gt_arena *arena, const char *path);

/* Adds the tests in Check's own XML log, as far as that can be read. */
void gt_check_xml_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* Adds the tests in a JUnit file, likewise. Returns false if there is no such file. */
bool gt_junit_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* Adds the tests in a file of TAP. */
void gt_tap_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* For cases that did not come from the record file. If a single case `was_alone` in its process,
 * all of the process's records are attributed to it; otherwise none are. */
void gt_transcript_attribute(gt_arena *arena, gt_transcript *transcript, bool was_alone);

/* Gives the engine of the whole process to the cases that have no launch of their own. */
void gt_transcript_share_engine(gt_transcript *transcript);

/* Whether any of its processes wrote a skip record, in a case or outside one. */
bool gt_transcript_has_skip(const gt_transcript *transcript);

/* What the readers share. */

/* Neither is negative. The sum stops at the largest value. */
static inline int64_t gt_steps_add(int64_t a, int64_t b)
{
    return b < INT64_MAX - a ? a + b : INT64_MAX;
}

static inline gt_steps gt_steps_join(gt_steps a, gt_steps b)
{
    return (gt_steps){gt_steps_add(a.all, b.all), gt_steps_add(a.waiting, b.waiting)};
}

/* 0 if timing may have decided more than a tenth of them. */
static inline int64_t gt_steps_work(gt_steps steps)
{
    return steps.waiting > steps.all / 10 ? 0 : steps.all;
}

/* Adds a case that has begun. */
gt_attempt *gt_transcript_add(gt_arena *arena, gt_transcript *transcript, const char *name);

/* Adds its framework's verdict. A cause with no id gets the usual one for that status. */
void gt_attempt_state(gt_arena *arena, gt_attempt *attempt, gt_status status, gt_cause cause);
/* The same, with only a message, which may be NULL. */
void gt_attempt_end(gt_arena *arena, gt_attempt *attempt, gt_status status, const char *message);
/* `cause`, at the attempt's place unless it has one of its own. */
gt_cause gt_attempt_place(const gt_attempt *attempt, gt_cause cause);

/* Calls `visit` with each line of a file, as clean text (base/utf8.h). */
typedef void gt_clean_line_visitor(void *context, const char *line);
void gt_each_clean_line(const char *path, gt_clean_line_visitor *visit, void *context);

/* Adds a line, unless the message is long enough. */
void gt_message_add_line(gt_buffer *message, const char *line);

/* Takes the place from a line that starts with "FILE:LINE:". */
void gt_cause_read_place(gt_arena *arena, const char *line, gt_cause *cause);
