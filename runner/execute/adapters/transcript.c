#include "adapters/transcript.h"

#include "base/text.h"
#include "base/utf8.h"
#include "platform/fs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

gt_attempt *gt_transcript_add(gt_arena *arena, gt_transcript *transcript, const char *name)
{
    char *one_line = gt_utf8_cleaned(arena, name);
    for (char *c = one_line; (c = strchr(c, '\n'));)
        *c = ' ';
    gt_attempt *attempt = gt_arena_alloc(arena, sizeof *attempt);
    attempt->name = one_line;
    GT_PUSH(arena, &transcript->attempts, attempt);
    return attempt;
}

gt_cause gt_attempt_place(const gt_attempt *attempt, gt_cause cause)
{
    if (!cause.file) {
        cause.file = attempt->file;
        cause.line = attempt->line;
    }
    return cause;
}

void gt_attempt_state(gt_arena *arena, gt_attempt *attempt, gt_status status, gt_cause cause)
{
    static const char *const usual[GT_STATUSES] = {[GT_FAILED] = GT_CAUSE_ASSERTION,
                                                   [GT_ERROR] = GT_CAUSE_CRASH,
                                                   [GT_SKIPPED] = GT_CAUSE_SKIPPED_BY_TEST};
    cause.id = cause.id ? cause.id : usual[status];
    cause.message = cause.message && *cause.message ? cause.message : NULL;
    gt_facts_add(arena, &attempt->stated, gt_fact_kind_of(status),
                 gt_attempt_place(attempt, cause));
}

void gt_attempt_end(gt_arena *arena, gt_attempt *attempt, gt_status status, const char *message)
{
    gt_attempt_state(arena, attempt, status, (gt_cause){.message = message});
}

bool gt_transcript_has_skip(const gt_transcript *transcript)
{
    GT_EACH(gt_attempt *const, attempt, transcript->attempts) {
        if ((*attempt)->skip.id)
            return true;
    }
    return transcript->outside.skip.id != NULL;
}

void gt_transcript_share_engine(gt_transcript *transcript)
{
    transcript->outside.engine = transcript->engine;
    transcript->outside.fallback = transcript->fallback;
    GT_EACH(gt_attempt *, each, transcript->attempts) {
        (*each)->engine = (*each)->engine ? (*each)->engine : transcript->engine;
        (*each)->fallback = transcript->fallback;
    }
}

void gt_transcript_attribute(gt_arena *arena, gt_transcript *transcript, bool was_alone)
{
    gt_attempt *outside = &transcript->outside;
    if (!was_alone || transcript->attempts.count != 1) {
        GT_EACH(gt_attempt *, attempt, transcript->attempts)
            (*attempt)->launches = -1;
        return;
    }
    gt_attempt *only = transcript->attempts.items[0];
    /* The framework itself has said that a fixture's failure is not the case's. */
    gt_facts left = {0};
    GT_EACH(const gt_fact, fact, outside->facts) {
        bool stays = gt_text_equal(fact->cause.id, GT_CAUSE_FIXTURE_FAILED);
        GT_PUSH(arena, stays ? &left : &only->facts, *fact);
    }
    only->launches = outside->launches;
    only->steps = outside->steps;
    only->contexts = outside->contexts;
    only->skip = outside->skip;
    *outside = (gt_attempt){.facts = left};
}

typedef struct {
    gt_clean_line_visitor *visit;
    void *context;
    gt_buffer line;
} line_reader;

static bool visit_cleaned(void *context, char *line, size_t length)
{
    line_reader *r = context;
    while (length && line[length - 1] == '\r')
        length--;
    gt_buffer_clear(&r->line);
    gt_utf8_clean(&r->line, line, length);
    r->visit(r->context, gt_buffer_text(&r->line));
    return true;
}

void gt_each_clean_line(const char *path, gt_clean_line_visitor *visit, void *context)
{
    line_reader r = {visit, context, {0}};
    gt_fs_each_line(path, visit_cleaned, &r);
    gt_buffer_close(&r.line);
}

void gt_message_add_line(gt_buffer *message, const char *line)
{
    enum { MAX_BYTES = 16 * 1024, LONGEST_LINE = 2000 };
    if (message->length < MAX_BYTES)
        gt_buffer_printf(message, "%.*s\n", (int)gt_utf8_prefix(line, LONGEST_LINE), line);
}

void gt_cause_read_place(gt_arena *arena, const char *line, gt_cause *cause)
{
    for (const char *c = line; *c; c++) {
        if (*c != ':' || c == line || !isdigit((unsigned char)c[1]))
            continue;
        char *end;
        long number = strtol(c + 1, &end, 10);
        if (number > INT32_MAX || *end != ':')
            continue;
        cause->file = gt_arena_strndup(arena, line, (size_t)(c - line));
        cause->line = (int)number;
        return;
    }
}
