/* What one test process said about its cases, in whatever format it said it. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

/* A case that began. */
typedef struct {
    gt_case result; /* its status and cause count only if it ended */
    bool ended;
    gt_cause skip; /* it said that it could not go on */
    bool expects_end;
    int expected_signal, expected_status; /* it passes if the process then ends so */
    int64_t begun_us;
    GT_LIST(int) contexts; /* the GPUs on which it made one, by the process's own numbering */
} gt_attempt;

typedef struct {
    gt_strings declared; /* the cases that the program holds */
    gt_strings omitted;  /* those that its own selection left out */
    GT_LIST(gt_attempt *) attempts;
    gt_attempt outside; /* findings, launches and skips that belong to no case */
    const char *lapse;  /* why the witness could not watch, or NULL */
    const char *flaw;   /* why it cannot be the whole story, or NULL */
    gt_cause error;     /* why it could not get as far as its cases; no id if it could */
    bool is_attended;   /* a listener of ours marks the cases in the record file */
} gt_transcript;

/* Adds what the record file at `path` holds (docs/records.md). A missing file holds nothing. */
void gt_records_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* Adds the tests in Check's own XML log, as far as that can be read. */
void gt_check_xml_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* Adds the tests in a JUnit file, likewise. Returns false if there is no such file. */
bool gt_junit_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* Adds the tests in a file of TAP. */
void gt_tap_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* For cases that were not read from the record file. If there is one and it `was_alone` in its
 * process, all that the process recorded is its own; otherwise nothing is known to be. */
void gt_transcript_attribute(gt_arena *arena, gt_transcript *transcript, bool was_alone);

/* What the readers share. */

/* Adds a case that has begun. */
gt_attempt *gt_transcript_add(gt_arena *arena, gt_transcript *transcript, const char *name);

/* Gives it the usual cause of that status. `message` may be NULL. */
void gt_attempt_end(gt_attempt *attempt, gt_status status, const char *message);

/* Calls `visit` with each line of a file, as clean text (base/utf8.h). */
typedef void gt_clean_line_visitor(void *context, const char *line);
void gt_each_clean_line(const char *path, gt_clean_line_visitor *visit, void *context);

/* Adds a line, unless the message is long enough. */
void gt_message_add_line(gt_buffer *message, const char *line);

/* Takes the place from a line that starts with "FILE:LINE:". */
void gt_cause_read_place(gt_arena *arena, const char *line, gt_cause *cause);
