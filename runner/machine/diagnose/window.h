/* A sliding window on a log. It holds the latest lines, without colours and line prefixes, and a
 * letters-only copy that phrases are matched against. Private to diagnose/. */
#pragma once

#include "diagnose/shapes.h"

/* What separates a letter from the previous one. */
typedef enum {
    GT_JOINED,
    GT_SPACED,     /* white space or punctuation */
    GT_AFTER_LONG, /* the end of a line that may have been wrapped */
    GT_AFTER_SHORT,
} gt_joint;

/* Letters, digits, '_' and '+' in lower case; 0 for any other byte. */
extern const uint8_t gt_letter_of[256];

typedef struct {
    int64_t number;
    uint32_t start, body, end; /* in the window's text; the prefix ends at `body` */
    uint32_t letter;           /* its first */
    uint16_t indent;
    bool is_rest; /* of a line too long to hold in one piece */

    /* For the reader of the window; zero at first. */
    uint8_t severity, known_shapes, shapes;
    bool has_evidence, is_symptom;
} gt_line;

enum { GT_WINDOW_BYTES = 256 * 1024, GT_WINDOW_LINES = 8192, GT_LONGEST_LINE = 4096 };

typedef struct {
    gt_shapes *shapes;
    char text[GT_WINDOW_BYTES + GT_LONGEST_LINE];
    uint8_t letters[GT_WINDOW_BYTES + GT_LONGEST_LINE + 1];
    uint8_t joints[GT_WINDOW_BYTES + GT_LONGEST_LINE + 1]; /* gt_joint; one more than letters */
    gt_line lines[GT_WINDOW_LINES];                        /* blank ones are left out */
    uint32_t length, letter_count, line_count;

    /* Of the unfinished line: */
    uint32_t open_start;
    int64_t lines_before;
    bool open_is_rest;
    uint8_t escape;
} gt_window;

/* Takes bytes until the window is full, and returns how many it took. */
size_t gt_window_add(gt_window *window, const char *bytes, size_t length);
bool gt_window_is_full(const gt_window *window);
/* Ends the unfinished line. */
void gt_window_finish(gt_window *window);
/* Empties it for another log, without touching the large arrays. */
void gt_window_clear(gt_window *window);
/* Forgets the lines before `line`. The window must be full. */
void gt_window_drop(gt_window *window, uint32_t line);

/* The first line of the window's tail, which has at most that many bytes and lines. */
uint32_t gt_window_tail(const gt_window *window, uint32_t bytes, uint32_t lines);
/* The line that holds a letter, searching from the line `near`. */
uint32_t gt_window_line_of(const gt_window *window, uint32_t letter, uint32_t near);
