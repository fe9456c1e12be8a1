/* Writes the record file: the one way in which code inside a test process reports to gputest.
 * docs/internals/records.md defines the format.
 *
 * Each record is one line, appended with one write, so threads and forked children can report
 * in parallel and a crash loses nothing. Nothing here allocates or locks: all of it may be
 * called from a signal handler. Without GPUTEST_RECORD in the environment it writes nothing. */
#pragma once

#include "protocol/causes.h"
#include "protocol/record_file.h"

#include <stdbool.h>
#include <stddef.h>

enum { GT_RECORD_CAPACITY = 8192 };

/* A record being put together. Text that does not fit is cut, so add the longest field last. */
typedef struct {
    size_t length;
    char line[GT_RECORD_CAPACITY];
} gt_record;

/* True if the process runs under gputest. */
bool gt_record_enabled(void);

void gt_record_start(gt_record *record, const char *kind);
/* Adds nothing if `value` is NULL. */
void gt_record_text(gt_record *record, const char *key, const char *value);
void gt_record_number(gt_record *record, const char *key, long long value);
void gt_record_write(gt_record *record);

/* What a record says about the code under test. Any member may be NULL or 0. */
typedef struct {
    const char *cause;
    const char *message;
    const char *file;
    int line;
} gt_record_detail;

/* Announces a case that the program holds, so that gputest knows if it never runs. */
void gt_record_case(const char *name);
/* Records until the matching end belong to this case. */
void gt_record_begin(const char *name, const char *file, int line);
/* The case has failed, though it goes on. Write it at once: the process may not get to the end. */
void gt_record_failure(gt_record_detail detail);
/* `status` is "passed", "failed", "error" or "skipped". */
void gt_record_end(const char *status, gt_record_detail detail);

/* The same for a case that failed only in that its process exited with `exit_status`. */
void gt_record_end_by_exit(int exit_status, gt_record_detail detail);

/* One kernel launch that ran. */
void gt_record_launch(void);
/* The same on the simulator. `engine` is "ptx" or "source"; `file`, the kernel's, may be NULL. */
void gt_record_launch_by(const char *engine, const char *file);
/* A defect that a checker saw. An error fails the current case; a warning is only shown. */
void gt_record_finding(bool is_error, gt_record_detail detail);
/* The current case cannot go on here, through no fault of its own. The process then exits with
 * GT_SKIP_EXIT_STATUS. A failure that the case has had still counts. */
void gt_record_skip(gt_record_detail detail);
