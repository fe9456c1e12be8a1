/* GitHub Actions workflow commands: writing annotations, and escaping text that looks like a
 * command. */
#pragma once

#include "base/buffer.h"

#include <stdbool.h>
#include <stdio.h>

/* Whether this process is part of a step of GitHub Actions. */
bool gt_workflow_is_running(void);

/* Adds `text`, and breaks up with a space anything that the runner would read as a command. `text`
 * must be cleaned (base/utf8.h), and is assumed to start a line. */
void gt_workflow_defuse(gt_buffer *out, const char *text);

typedef struct {
    const char *level; /* "error", "warning" or "notice" */
    const char *title, *message;
    const char *file; /* from the workspace; may be NULL */
    int line, column; /* may be 0 */
} gt_annotation;

/* Any bytes may be given. What is too long for GitHub is cut. */
void gt_workflow_annotate(FILE *out, const gt_annotation *annotation);
