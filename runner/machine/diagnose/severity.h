/* Classifies each line of a log by severity, from its shape and the lines around it. Private to
 * diagnose/. */
#pragma once

#include "diagnose/window.h"

/* In decreasing weight. */
typedef enum {
    GT_SEVERITY_UNKNOWN,
    GT_SEVERITY_NORMAL,
    GT_SEVERITY_WARNING,
    GT_SEVERITY_IGNORED, /* quoted source, or about a test that passed or was skipped */
} gt_severity;

typedef struct {
    gt_window *window;
    uint32_t wrap_width; /* 0 if the window does not look wrapped */
} gt_severities;

/* Valid until the window changes. */
gt_severities gt_severities_of(gt_window *window);
gt_severity gt_severity_of(const gt_severities *severities, uint32_t line);
/* Whether the line is the wrapped continuation of the previous one. */
bool gt_line_is_continuation(const gt_severities *severities, uint32_t line);
bool gt_line_has_shape(gt_window *window, uint32_t line, gt_shape shape);

/* How a log ends. */
typedef struct {
    bool gpu_failure;   /* a GPU was missing, with no reason given */
    bool other_failure; /* something failed that no phrase accounts for */
    bool success;       /* the log ends by reporting success */
} gt_log_ending;

gt_log_ending gt_log_ending_of(const gt_severities *severities);
