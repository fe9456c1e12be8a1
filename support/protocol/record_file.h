/* Tells a test process where to report and what to run (docs/internals/records.md). */
#pragma once

#define GT_RECORD_VERSION 1
/* The path of the record file. */
#define GT_RECORD_VARIABLE "GPUTEST_RECORD"
/* The path of a file that lists the cases to run, one on each line. */
#define GT_WANTED_VARIABLE "GPUTEST_CASES"
/* Which of the alternatives of a `choices` record to take, from 0. */
#define GT_CHOICE_VARIABLE "GPUTEST_SIM_CHOICE"
/* Set in a process that runs under compute-sanitizer. */
#define GT_SANITIZER_VARIABLE "GPUTEST_SANITIZER"

/* The status with which a process exits after a `skip` record. */
enum { GT_SKIP_EXIT_STATUS = 70 };

/* The suffix of the file, beside a kernel suite's program, that maps its pieces to YAML lines. */
#define GT_PLACES_SUFFIX ".places"
