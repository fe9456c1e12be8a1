/* Slides a window over a log, and collects the evidence for each cause. */
#include "diagnose/evidence.h"
#include "platform/utf16.h"

#include <stdlib.h>
#include <string.h>

/* The end of the window is not searched until more arrives, since a phrase may continue there. Some
 * lines before it are kept too, as context and in case the log ends here. */
enum {
    WAIT_BYTES = 2 * GT_LONGEST_LINE,
    WAIT_LINES = 100,
    KEEP_BYTES = 48 << 10,
    KEEP_LINES = 600
};
/* Past this many matches of one kind, more are counted without classifying their lines. */
enum { ENOUGH = 10000, MAX_MATCHES = 2 * GT_WINDOW_LINES };
/* How far apart, in the list of matches, two from one message may be. */
enum { RIVALS = 6 };

typedef struct {
    const gt_indicator *indicator;
    uint32_t letter, end;     /* of the whole phrase */
    uint32_t line, last_line; /* of its message */
} find;

struct gt_explainer {
    const gt_rules *rules;
    int first_byte;      /* of the log; EOF until it has one */
    gt_buffer undecoded; /* the incomplete last character of a piece of UTF-16 */
    gt_window *window;
    uint32_t searched;  /* how many of the window's lines */
    uint32_t near_line; /* of the last match */
    gt_severities severities;
    find *finds;
    size_t find_count;
    gt_evidence evidence[];
};

gt_explainer *gt_explainer_open(const gt_rules *rules)
{
    gt_explainer *e = gt_alloc(sizeof *e + rules->list.count * sizeof *e->evidence);
    e->rules = rules;
    e->first_byte = EOF;
    e->window = gt_alloc(sizeof *e->window);
    e->window->shapes = rules->shapes;
    e->finds = gt_alloc(MAX_MATCHES * sizeof *e->finds);
    return e;
}

/* The lines of the match, joined again. A long text is cut to start a little before the phrase. */
static void quote(const gt_explainer *e, const find *f, char *out)
{
    const gt_window *window = e->window;
    const gt_line *line = &window->lines[f->line];
    uint32_t at = line->body;
    for (uint32_t letter = line->letter; at < line->end && letter < f->letter; at++)
        letter += gt_letter_of[(uint8_t)window->text[at]] != 0;
    bool starts_late = line->end - line->body > GT_LONGEST_QUOTE && at - line->body > 100;
    uint32_t from = starts_late ? at - 40 : line->body + line->indent;

    gt_buffer text = {0};
    gt_buffer_add(&text, window->text + from, line->end - from);
    for (uint32_t i = f->line + 1; i <= f->last_line && text.length <= GT_LONGEST_QUOTE; i++) {
        line = &window->lines[i];
        if (!line->is_rest && line[-1].end - line[-1].start != e->severities.wrap_width)
            gt_buffer_putc(&text, ' ');
        from = line->body + (line->is_rest ? 0 : line->indent);
        gt_buffer_add(&text, window->text + from, line->end - from);
    }
    size_t length = text.length < GT_LONGEST_QUOTE ? text.length : GT_LONGEST_QUOTE;
    while (length && length < text.length && ((uint8_t)text.data[length] & 0xc0) == 0x80)
        length--;
    snprintf(out, sizeof(gt_matches){0}.quote, "%s%.*s%s", starts_late ? "..." : "", (int)length,
             gt_buffer_text(&text), length < text.length ? "..." : "");
    gt_buffer_close(&text);
}

/* A wildcard may have run on into a line that counts for less. */
static gt_severity severity_of(const gt_explainer *e, const find *f)
{
    gt_severity first = gt_severity_of(&e->severities, f->line),
                last = gt_severity_of(&e->severities, f->last_line);
    return first > last ? first : last;
}

static void note(gt_explainer *e, const find *f)
{
    gt_line *lines = e->window->lines;
    gt_matches *matches = e->evidence[f->indicator->rule->index].by_strength;
    gt_strength strength = f->indicator->strength;
    gt_severity severity =
        matches[strength].count < ENOUGH ? severity_of(e, f) : GT_SEVERITY_NORMAL;
    if (severity == GT_SEVERITY_IGNORED ||
        (severity == GT_SEVERITY_WARNING && strength == GT_STRENGTH_VAGUE))
        return;
    if (severity == GT_SEVERITY_WARNING && strength < GT_STRENGTH_WARNING)
        strength = strength == GT_STRENGTH_ERROR ? GT_STRENGTH_WARNING : GT_STRENGTH_CLUE;
    for (uint32_t i = f->line; strength != GT_STRENGTH_CLUE && i <= f->last_line; i++)
        lines[i].has_evidence = true;

    gt_matches *seen = &matches[strength];
    if (!seen->count) {
        seen->first_line = lines[f->line].number;
        quote(e, f, seen->quote);
    }
    gt_matches_add_remedy(seen, f->indicator);
    seen->count += lines[f->line].number > seen->last_line;
    if (lines[f->last_line].number > seen->last_line)
        seen->last_line = lines[f->last_line].number;
}

/* If two causes match one message, the longer phrase wins: "XGBoost is not compiled with GPU
 * support" is about a framework, though its last five words match an extension's error. */
static bool overrules(const find *a, const find *b)
{
    const gt_rule *x = a->indicator->rule, *y = b->indicator->rule;
    if (x == y || a->letter > b->letter || a->end < b->end ||
        a->indicator->strength > b->indicator->strength)
        return false;
    if (a->letter == b->letter && a->end == b->end &&
        a->indicator->strength == b->indicator->strength)
        return x->file != y->file ? x->file > y->file : x->index < y->index;
    return b->last_line >= a->line;
}

static void record_matches(gt_explainer *e)
{
    for (size_t i = 0; i < e->find_count; i++) {
        bool stands = true;
        for (size_t j = i < RIVALS ? 0 : i - RIVALS; j < e->find_count && j <= i + RIVALS; j++)
            stands = stands && !overrules(&e->finds[j], &e->finds[i]);
        if (stands)
            note(e, &e->finds[i]);
    }
    e->find_count = 0;
}

static void mark_lines(gt_explainer *e, const find *f)
{
    gt_strength strength = f->indicator->strength;
    if (strength == GT_STRENGTH_SYMPTOM) {
        e->window->lines[f->last_line].is_symptom = true;
        return;
    }
    for (uint32_t i = f->line; i <= f->last_line; i++) {
        bool is_idle = strength == GT_STRENGTH_HARMLESS ||
                       gt_severity_of(&e->severities, i) == GT_SEVERITY_IGNORED;
        e->window->lines[i].severity = is_idle ? GT_SEVERITY_IGNORED : GT_SEVERITY_WARNING;
    }
}

/* Matches are recorded afterwards, since a later phrase may show that their line is harmless. */
static void on_phrase(void *context, gt_phrase_match found)
{
    gt_explainer *e = context;
    e->near_line = gt_window_line_of(e->window, found.end - 1, e->near_line);
    find f = {found.meaning, found.first, found.end, .last_line = e->near_line};
    for (f.line = f.last_line; !found.has_context && e->window->lines[f.line].letter > f.letter;)
        f.line--;
    if (!f.indicator->rule) {
        mark_lines(e, &f);
        return;
    }
    if (e->find_count == MAX_MATCHES)
        record_matches(e);
    e->finds[e->find_count++] = f;
}

static void search(gt_explainer *e, uint32_t end_line)
{
    gt_window *window = e->window;
    e->severities = gt_severities_of(window);
    if (e->searched >= end_line)
        return;
    uint32_t end =
        end_line < window->line_count ? window->lines[end_line].letter : window->letter_count;
    e->near_line = e->searched;
    gt_phrases_find(e->rules->phrases, window, window->lines[e->searched].letter, end, on_phrase,
                    e);
    record_matches(e);
    e->searched = end_line;
}

static void add_text(gt_explainer *e, const char *bytes, size_t length)
{
    while (length) {
        size_t taken = gt_window_add(e->window, bytes, length);
        bytes += taken;
        length -= taken;
        if (!gt_window_is_full(e->window))
            continue;
        uint32_t kept = gt_window_tail(e->window, KEEP_BYTES, KEEP_LINES);
        search(e, gt_window_tail(e->window, WAIT_BYTES, WAIT_LINES));
        gt_window_drop(e->window, kept);
        e->searched -= kept;
    }
}

static void add_utf8(gt_explainer *e, const char *bytes, size_t length)
{
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    add_text(e, bytes + mark, length - mark);
}

static void add_utf16(gt_explainer *e, const char *bytes, size_t length)
{
    gt_buffer text = {0}, *held = &e->undecoded;
    gt_buffer_add(held, bytes, length);
    gt_buffer_drop(held, gt_utf16_decode(&text, held->data, held->length, e->first_byte == 0xfe));
    add_utf8(e, gt_buffer_text(&text), text.length);
    gt_buffer_close(&text);
}

void gt_explainer_add(gt_explainer *explainer, const char *bytes, size_t length)
{
    if (!length)
        return;
    if (explainer->first_byte == EOF)
        explainer->first_byte = (uint8_t)*bytes;
    /* UTF-16's byte order marks start with 0xfe or 0xff, which UTF-8 never has. */
    (explainer->first_byte >= 0xfe ? add_utf16 : add_utf8)(explainer, bytes, length);
}

bool gt_explainer_read(gt_explainer *explainer, FILE *file)
{
    char block[64 * 1024];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        gt_explainer_add(explainer, block, length);
    return !ferror(file);
}

gt_explanations gt_explainer_finish(gt_explainer *explainer, gt_arena *arena)
{
    gt_window_finish(explainer->window);
    search(explainer, explainer->window->line_count);
    gt_explanations found = gt_evidence_weigh(arena, explainer->rules, explainer->evidence,
                                              gt_log_ending_of(&explainer->severities));
    gt_buffer_close(&explainer->undecoded);
    gt_window_clear(explainer->window);
    *explainer = (gt_explainer){explainer->rules, EOF, .window = explainer->window,
                                .finds = explainer->finds};
    memset(explainer->evidence, 0, explainer->rules->list.count * sizeof *explainer->evidence);
    return found;
}

gt_explanations gt_explainer_close(gt_explainer *explainer, gt_arena *arena)
{
    gt_explanations found = gt_explainer_finish(explainer, arena);
    free(explainer->finds);
    free(explainer->window);
    free(explainer);
    return found;
}

gt_explanations gt_explain_text(gt_arena *arena, const gt_rules *rules, const char *log)
{
    gt_explainer *explainer = gt_explainer_open(rules);
    gt_explainer_add(explainer, log, strlen(log));
    return gt_explainer_close(explainer, arena);
}
