/* The Test Anything Protocol, versions 12 to 14. Each unindented test point is a case, and its
 * subtests are part of it. */
#include "adapters/adapter.h"
#include "base/map.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_transcript *transcript;
    gt_attempt *last; /* the case that comments and YAML now describe, or NULL */
    bool last_is_failure, last_is_todo;
    gt_buffer detail;   /* what they have said of it */
    gt_buffer subtests; /* the failures among the subtests since the last case */
    const char *summary;
    gt_map numbers;
    long planned, highest; /* `planned` is -1 without a plan */
    size_t block_indent;   /* of the open YAML block, or 0 */
    bool follows_point, in_failed_subtest, has_bailed;
    bool is_buffered; /* the subtests follow their case, between braces */
} reader;

typedef struct {
    bool ok;
    long number; /* 0 if it has none */
    const char *description, *directive;
    double seconds;
} point;

static bool starts_with_nocase(const char *text, const char *lower_case)
{
    while (*lower_case && tolower((unsigned char)*text) == *lower_case)
        text++, lower_case++;
    return !*lower_case;
}

static bool is_directive(const char *text)
{
    return starts_with_nocase(text, "skip") ||
           (starts_with_nocase(text, "todo") && !isalnum((unsigned char)text[4]));
}

static void set_outside_failure(reader *r, const char *text)
{
    if (!r->transcript->outside_failure)
        r->transcript->outside_failure = text;
}

static bool read_point(gt_arena *arena, const char *line, point *p)
{
    *p = (point){.ok = !gt_text_starts_with(line, "not ")};
    const char *c = p->ok ? line : line + strlen("not ");
    if (!gt_text_starts_with(c, "ok") || (c[2] && !isspace((unsigned char)c[2])))
        return false;
    c += 2 + strspn(c + 2, " \t");
    size_t digits = strspn(c, "0123456789");
    if (digits && (!c[digits] || isspace((unsigned char)c[digits]))) {
        p->number = strtol(c, NULL, 10);
        c += digits + strspn(c + digits, " \t");
    }
    c += *c == '-' && (!c[1] || c[1] == ' ');
    gt_buffer description = {0};
    for (bool after_space = true; *c; after_space = isspace((unsigned char)*c++)) {
        const char *word = c + 1 + strspn(c + 1, " \t");
        if (*c == '#' && after_space && is_directive(word)) {
            p->directive = gt_arena_strdup(arena, word);
            break;
        }
        if (*c == '#' && after_space && gt_text_starts_with(word, "time=")) {
            p->seconds = strtod(word + strlen("time="), NULL) / (strstr(word, "ms") ? 1000 : 1);
            break;
        }
        c += *c == '\\' && (c[1] == '#' || c[1] == '\\');
        gt_buffer_putc(&description, *c);
    }
    p->description = gt_text_trim(arena, gt_buffer_finish(&description, arena));
    return true;
}

static void close_case(reader *r)
{
    if (r->last && r->last_is_failure) {
        const char *summary = r->summary ? r->summary : "not ok";
        gt_attempt_end(r->arena, r->last, GT_FAILED,
                       gt_text_trim(r->arena, gt_format(r->arena, "%s\n%s", summary,
                                                        gt_buffer_text(&r->detail))));
    }
    gt_buffer_clear(&r->detail);
    r->last = NULL;
    r->summary = NULL;
}

/* A failed subtest fails its case, whatever the case's own line says, unless that is TODO. */
static void take_subtests(reader *r)
{
    if (r->last && r->subtests.length && !r->last_is_todo) {
        const char *text = gt_buffer_text(&r->subtests);
        size_t first = strcspn(text, "\n");
        r->last_is_failure = true;
        r->summary = gt_arena_strndup(r->arena, text, first);
        gt_buffer_puts(&r->detail, text + first + 1);
    }
    gt_buffer_clear(&r->subtests);
}

static void add_case(reader *r, point p)
{
    close_case(r);
    long number = p.number ? p.number : (long)r->transcript->attempts.count + 1;
    const char *key = gt_format(r->arena, "%ld", number), *name = p.description;
    if (gt_map_get(&r->numbers, key))
        set_outside_failure(r, gt_format(r->arena, "its TAP has test %ld twice", number));
    gt_map_put(r->arena, &r->numbers, key, key);
    r->highest = number > r->highest ? number : r->highest;
    r->is_buffered = gt_text_ends_with(name, " {");
    name = gt_arena_strndup(r->arena, name, strlen(name) - (r->is_buffered ? 2 : 0));
    r->last = gt_transcript_add(r->arena, r->transcript, *name ? name : key);
    r->last->seconds = p.seconds > 0 && p.seconds < 1e9 ? p.seconds : 0;
    r->last_is_failure = !p.ok && !p.directive;
    r->last_is_todo = p.directive && starts_with_nocase(p.directive, "todo");
    if (!r->last_is_failure)
        gt_attempt_end(r->arena, r->last, p.directive ? GT_SKIPPED : GT_PASSED, p.directive);
    take_subtests(r);
}

static void add_subtest(reader *r, point p)
{
    if (!r->is_buffered)
        close_case(r);
    r->in_failed_subtest = !p.ok && !p.directive;
    if (r->in_failed_subtest)
        gt_message_add_line(&r->subtests, gt_format(r->arena, "subtest failed: %s", p.description));
}

static const char *yaml_value(gt_arena *arena, const char *text, const char *key)
{
    if (!gt_text_starts_with(text, key))
        return NULL;
    char *value = gt_text_trim(arena, text + strlen(key));
    size_t length = strlen(value);
    if (length < 2 || !strchr("'\"", *value) || value[length - 1] != *value)
        return length && !strchr("|>", *value) ? value : NULL;
    value[length - 1] = '\0';
    return value + 1;
}

/* Blocks are read by the line, since producers put text in them that is not valid YAML. */
static void read_block_line(reader *r, const char *line, size_t indent)
{
    const char *text = line + (indent < r->block_indent ? indent : r->block_indent), *value;
    if (r->in_failed_subtest)
        gt_message_add_line(&r->subtests, gt_format(r->arena, "  %s", text));
    if (!r->last || !r->last_is_failure || r->block_indent > 4)
        return;
    if (!r->summary && (value = yaml_value(r->arena, text, "message:"))) {
        r->summary = value;
        return;
    }
    if (!r->last->file && (value = yaml_value(r->arena, line + indent, "file:")))
        r->last->file = value;
    if (!r->last->line && (value = yaml_value(r->arena, line + indent, "line:")))
        r->last->line = (int)(strtol(value, NULL, 10) & INT32_MAX);
    gt_message_add_line(&r->detail, text);
}

static void read_plan(reader *r, const char *line)
{
    char *rest;
    long count = strtol(line + strlen("1.."), &rest, 10);
    rest += strspn(rest, " \t");
    if (*rest && *rest != '#')
        return;
    close_case(r);
    if (r->planned >= 0)
        set_outside_failure(r, "its TAP has more than one plan");
    r->planned = count;
    const char *reason = *rest ? gt_text_trim(r->arena, rest + 1) : "its plan is 1..0";
    if (!count && !r->transcript->outside.skip.id)
        r->transcript->outside.skip = (gt_cause){GT_CAUSE_SKIPPED_BY_TEST, .message = reason};
}

static void read_line(void *context, const char *line)
{
    reader *r = context;
    size_t indent = strspn(line, " \t");
    const char *text = line + indent;
    bool follows_point = r->follows_point;
    point p;
    r->follows_point = false;
    if (r->has_bailed)
        return;
    if (r->block_indent && (indent >= r->block_indent || !*text)) {
        if (indent == r->block_indent && strcmp(text, "...") == 0)
            r->block_indent = 0;
        else
            read_block_line(r, line, indent);
        return;
    }
    r->block_indent = 0;
    if (indent && follows_point && strcmp(text, "---") == 0) {
        r->block_indent = indent;
    } else if (read_point(r->arena, text, &p)) {
        r->follows_point = true;
        r->in_failed_subtest = false;
        (indent ? add_subtest : add_case)(r, p);
    } else if (starts_with_nocase(text, "bail out!")) {
        r->has_bailed = true;
        r->transcript->outside_failure = gt_arena_strdup(r->arena, text);
    } else if (gt_text_starts_with(line, "1..") && isdigit((unsigned char)line[3])) {
        read_plan(r, line);
    } else if (r->is_buffered && strcmp(line, "}") == 0) {
        r->is_buffered = false;
        take_subtests(r);
    } else if (gt_text_starts_with(text, "# Subtest") && !r->is_buffered) {
        close_case(r);
    } else if (*line == '#' && r->last) {
        gt_message_add_line(&r->detail, line + 1 + (line[1] == ' '));
    } else {
        r->follows_point = follows_point && !*text;
    }
}

void gt_tap_read(gt_arena *arena, const char *path, gt_transcript *transcript)
{
    reader r = {.arena = arena, .transcript = transcript, .planned = -1};
    gt_each_clean_line(path, read_line, &r);
    close_case(&r);
    long ran = (long)transcript->attempts.count;
    const char *unmet = gt_format(arena, "its TAP plan is for %ld test%s, but it ran %ld",
                                  r.planned, gt_text_plural((size_t)r.planned), ran);
    if (r.planned < 0)
        transcript->truncation =
            ran ? "its TAP has no plan, so it may have ended early" : "it printed no TAP";
    else if (ran < r.planned)
        transcript->truncation = unmet;
    else if (ran > r.planned)
        set_outside_failure(&r, unmet);
    else if (r.highest > r.planned)
        set_outside_failure(
            &r, gt_format(arena, "its TAP has test %ld, which is outside the plan", r.highest));
    if (r.subtests.length)
        set_outside_failure(&r, gt_text_trim(arena, gt_buffer_text(&r.subtests)));
    gt_buffer_close(&r.detail);
    gt_buffer_close(&r.subtests);
}

static void read(gt_invocation *invocation, gt_transcript *transcript)
{
    gt_tap_read(invocation->arena, invocation->output, transcript);
}

const gt_adapter gt_tap_adapter = {.name = "tap", .output = GT_READS_STDOUT, .read = read};
