/* What one test process said about its cases, in whatever format it said it. */
#pragma once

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
} gt_transcript;

/* Adds what the record file at `path` holds (docs/records.md). A missing file holds nothing. */
void gt_records_read(gt_arena *arena, const char *path, gt_transcript *transcript);

/* Adds the tests in Check's own XML log, as far as that can be read. */
void gt_check_xml_read(gt_arena *arena, const char *path, gt_transcript *transcript);
