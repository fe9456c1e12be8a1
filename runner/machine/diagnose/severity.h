/* Classifies each line of a log by severity, from its shape and the lines around it. Private to
 * diagnose/. */
#pragma once

#include "diagnose/window.h"

/* In decreasing weight. */
typedef enum {
    GT_TONE_UNKNOWN,
    GT_TONE_PLAIN,
    GT_TONE_WARNING,
    GT_TONE_IDLE, /* quoted source, or about a test that passed or was skipped */
} gt_tone;

typedef struct {
    gt_page *page;
    uint32_t wrap_width; /* 0 if the page does not look wrapped */
} gt_tones;

/* Valid until the page changes. */
gt_tones gt_tones_of(gt_page *page);
gt_tone gt_tone_of(const gt_tones *tones, uint32_t line);
/* Whether the line is the wrapped continuation of the previous one. */
bool gt_tone_is_continued(const gt_tones *tones, uint32_t line);
bool gt_line_has_shape(gt_page *page, uint32_t line, gt_shape shape);

/* How a log ends. */
typedef struct {
    bool gpu_failure;   /* a GPU was missing, with no reason given */
    bool other_failure; /* something failed that no phrase accounts for */
    bool success;       /* the log ends by reporting success */
} gt_log_ending;

gt_log_ending gt_tone_outcome(const gt_tones *tones);
