#include "diagnose/phrases.h"

#include "base/buffer.h"
#include "base/bytes.h"

#include <stdlib.h>
#include <string.h>

/* A wording is indexed by a key: this many consecutive letters of it. */
enum { KEY_LETTERS = 5, SLOT_BITS = 18, MAX_WORDINGS = 2048, LONGEST_PHRASE = 2000 };
/* How many letters each wildcard may stand for, and how many places one match may try. */
enum { WORD_REACH = 200, NEAR_REACH = 120, FAR_REACH = 900, MAX_TRIES = 3000 };
/* What a wording holds besides letters. */
enum { BOUNDARY = ' ', WORD = '?', NEAR = '*', FAR = '#', TERM = '%' };

/* A phrase with one choice made in each of its braces. */
typedef struct wording {
    const char *tokens; /* with a terminator at both ends */
    const char *after_key;
    uint64_t key;
    uint64_t lead, lead_mask; /* the key and up to three letters before it, for a quick test */
    const void *meaning;
    const gt_terms *terms; /* if it is a form */
    const struct wording *next;
} wording;

typedef struct {
    const char *first, *last; /* of its tokens */
    const void *meaning;
} term;

struct gt_terms {
    gt_phrases *phrases;
    GT_LIST(term) list;
    bool starts_with[UINT8_MAX + 1];
};

enum { BUCKETS = 16384 };

struct gt_phrases {
    gt_arena *arena;
    GT_LIST(wording) wordings;
    uint8_t taken[(1 << SLOT_BITS) / 8]; /* small enough to stay in the nearest cache */
    const wording *buckets[BUCKETS];
};

gt_phrases *gt_phrases_open(gt_arena *arena)
{
    gt_phrases *phrases = gt_arena_alloc(arena, sizeof *phrases);
    phrases->arena = arena;
    return phrases;
}

static uint64_t roll(uint64_t key, uint8_t letter)
{
    return (key << 8 | letter) & ((UINT64_C(1) << 8 * KEY_LETTERS) - 1);
}

static uint32_t slot_of(uint64_t key)
{
    return (uint32_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS));
}

/* Moves `*at` past the next letter that ends a key. Returns false if there is none. `*run` counts
 * the letters since the last wildcard. */
static bool next_key(const char **at, uint64_t *key, int *run)
{
    while (**at) {
        uint8_t token = (uint8_t) * (*at)++;
        if (token == BOUNDARY)
            continue;
        *key = roll(*key, token);
        *run = gt_letter_of[token] ? *run + 1 : 0;
        if (*run >= KEY_LETTERS)
            return true;
    }
    return false;
}

static const char *tokenize(gt_arena *arena, const char *text, bool is_form)
{
    char *tokens = (char *)gt_arena_alloc(arena, strlen(text) + 4) + 1, *end = tokens;
    *end++ = BOUNDARY;
    for (; *text; text++) {
        uint8_t letter = gt_letter_of[(uint8_t)*text];
        if (*text == NEAR && end[-1] == NEAR)
            end[-1] = FAR;
        else if (letter || *text == NEAR || *text == WORD || (is_form && *text == TERM))
            *end++ = letter ? (char)letter : *text;
        else if (end[-1] != BOUNDARY)
            *end++ = BOUNDARY;
    }
    if (end[-1] != BOUNDARY)
        *end = BOUNDARY;
    return tokens;
}

typedef struct expansion {
    bool (*add)(const struct expansion *, const char *text);
    gt_phrases *phrases;
    gt_terms *terms;
    const void *meaning;
    gt_location at;
    gt_error *err;
    int count;
} expansion;

static bool add_wording(const expansion *e, const char *text)
{
    wording added = {tokenize(e->phrases->arena, text, e->terms != NULL), .meaning = e->meaning,
                     .terms = e->terms};
    const char *at = added.tokens;
    int run = 0;
    if (!next_key(&at, &added.key, &run))
        return GT_FAIL(e->err, e->at, "'%.200s' is too short: a phrase needs %d letters in a row",
                       text, KEY_LETTERS);
    if (e->terms && !strchr(text, TERM))
        return GT_FAIL(e->err, e->at, "this form has no %% for the number or name");
    GT_PUSH(e->phrases->arena, &e->phrases->wordings, added);
    return true;
}

static bool add_term(const expansion *e, const char *text)
{
    const char *tokens = tokenize(e->phrases->arena, text, false);
    if (!gt_letter_of[(uint8_t)tokens[1]])
        return GT_FAIL(e->err, e->at, "'%.200s' must start with a letter or a digit", text);
    e->terms->starts_with[(uint8_t)tokens[1]] = true;
    GT_PUSH(e->phrases->arena, &e->terms->list,
            (term){tokens, tokens + strlen(tokens) - 1, e->meaning});
    return true;
}

/* The '|' or '}' that ends the choice at `text`, or the terminator. */
static const char *choice_end(const char *text)
{
    for (int depth = 0; *text && (depth || (*text != '|' && *text != '}')); text++)
        depth += (*text == '{') - (*text == '}');
    return text;
}

static bool expand(expansion *e, const char *text)
{
    const char *open = strpbrk(text, "{}"), *close = open;
    if (!open && ++e->count > MAX_WORDINGS)
        return GT_FAIL(e->err, e->at, "this phrase has more than %d wordings", MAX_WORDINGS);
    if (!open)
        return e->add(e, text);
    while (*close && *close != '}')
        close = choice_end(close + 1);
    if (!*close || close == open)
        return GT_FAIL(e->err, e->at, "the braces of this phrase do not pair up");

    gt_buffer chosen = {0};
    bool ok = true;
    for (const char *choice = open + 1; ok && choice <= close; choice = choice_end(choice) + 1) {
        gt_buffer_clear(&chosen);
        gt_buffer_add(&chosen, text, (size_t)(open - text));
        gt_buffer_add(&chosen, choice, (size_t)(choice_end(choice) - choice));
        gt_buffer_puts(&chosen, close + 1);
        ok = expand(e, gt_buffer_text(&chosen));
    }
    gt_buffer_close(&chosen);
    return ok;
}

static bool add_each_choice(expansion e, const char *text)
{
    if (strlen(text) > LONGEST_PHRASE)
        return GT_FAIL(e.err, e.at, "this phrase is longer than %d characters", LONGEST_PHRASE);
    return expand(&e, text);
}

bool gt_phrases_add(gt_phrases *phrases, const char *text, const void *meaning, gt_location at,
                    gt_error *err)
{
    return add_each_choice((expansion){add_wording, phrases, NULL, meaning, at, err, 0}, text);
}

gt_terms *gt_terms_open(gt_phrases *phrases)
{
    gt_terms *terms = gt_arena_alloc(phrases->arena, sizeof *terms);
    terms->phrases = phrases;
    return terms;
}

bool gt_terms_add(gt_terms *terms, const char *text, const void *meaning, gt_location at,
                  gt_error *err)
{
    return add_each_choice((expansion){add_term, terms->phrases, terms, meaning, at, err, 0}, text);
}

bool gt_terms_add_form(gt_terms *terms, const char *text, gt_location at, gt_error *err)
{
    return add_each_choice((expansion){add_wording, terms->phrases, terms, NULL, at, err, 0}, text);
}

static void find_lead(wording *w)
{
    for (const char *token = w->tokens; token < w->after_key; token++) {
        bool is_letter = gt_letter_of[(uint8_t)*token];
        if (*token == BOUNDARY)
            continue;
        w->lead = is_letter ? w->lead << 8 | (uint8_t)*token : 0;
        w->lead_mask = is_letter ? w->lead_mask << 8 | 0xff : 0;
    }
}

/* What many wordings share, such as "error" or "No such file", is common in logs too. So each
 * wording is filed under its least shared key. */
void gt_phrases_seal(gt_phrases *phrases)
{
    uint16_t *uses = gt_alloc(sizeof *uses << SLOT_BITS);
    uint64_t key = 0;
    GT_EACH(wording, w, phrases->wordings) {
        int run = 0;
        for (const char *at = w->tokens; next_key(&at, &key, &run);)
            uses[slot_of(key)] += uses[slot_of(key)] < UINT16_MAX;
    }
    GT_EACH(wording, w, phrases->wordings) {
        int run = 0;
        for (const char *at = w->tokens; next_key(&at, &key, &run);) {
            if (!w->after_key || uses[slot_of(key)] < uses[slot_of(w->key)]) {
                w->key = key;
                w->after_key = at;
            }
        }
        find_lead(w);
        uint32_t slot = slot_of(w->key);
        phrases->taken[slot / 8] |= 1U << slot % 8;
        w->next = phrases->buckets[slot % BUCKETS];
        phrases->buckets[slot % BUCKETS] = w;
    }
    free(uses);
}

/* Matches away from a key, in one direction. A place lies between two letters. */
typedef struct {
    const gt_window *window;
    int step, tries;
    uint32_t limit;
    const gt_terms *terms;
    const void *meaning;
} walk;

static bool is_digit(uint8_t letter)
{
    return letter >= '0' && letter <= '9';
}

/* A "\n" or a colour that was written out as text runs into the word after it. */
static bool follows_escape(const gt_window *window, uint32_t place)
{
    uint8_t before = place >= 2 ? window->letters[place - 1] : 0;
    return (before == 'n' && window->joints[place - 1]) ||
           (before == 'm' && is_digit(window->letters[place - 2]));
}

/* A number that starts a line is seldom the error code that the line before it lacks. */
static bool is_boundary(const gt_window *window, const char *token, uint32_t place)
{
    if (token[-1] && is_digit((uint8_t)token[1]))
        return window->joints[place] == GT_SPACED;
    return window->joints[place] || follows_escape(window, place);
}

static int64_t match(walk *w, const char *token, uint32_t place);

/* How far a wildcard may go from `place`, in letters. */
static uint32_t reach_of(const walk *w, char wildcard, uint32_t place)
{
    uint32_t room = w->step > 0 ? w->limit - place : place;
    uint32_t most = wildcard == WORD ? WORD_REACH : wildcard == NEAR ? NEAR_REACH : FAR_REACH;
    most = most < room ? most : room;
    const uint8_t *joints = w->window->joints + place;
    if (wildcard == FAR)
        return most;
    if (wildcard == NEAR) {
        const uint8_t *stop = w->step > 0
                                  ? memchr(joints, GT_AFTER_SHORT, most)
                                  : gt_bytes_find_last(joints - most + 1, GT_AFTER_SHORT, most);
        return stop ? (uint32_t)((stop - joints) * w->step) : most;
    }
    uint32_t used = 0;
    for (; used < most && *joints != GT_AFTER_SHORT && (*joints != GT_SPACED || !used); used++)
        joints += w->step;
    return used;
}

/* Most of the time for a log full of errors is spent here, so it goes straight to the places where
 * the phrase's next letter stands. */
static int64_t match_wildcard(walk *w, const char *token, uint32_t place)
{
    const char *rest = token + w->step, *next = *rest == BOUNDARY ? rest + w->step : rest;
    bool is_letter = gt_letter_of[(uint8_t)*next];
    const uint8_t *letters = w->window->letters;
    uint32_t reach = reach_of(w, *token, place);
    uint32_t last = w->step > 0 ? place + reach : place - reach;
    for (; w->tries++ < MAX_TRIES; place += w->step) {
        if (is_letter) {
            uint32_t low = w->step > 0 ? place : last - (last > 0);
            uint32_t high = w->step > 0 ? last + (last < w->limit) : place;
            const uint8_t *found =
                (w->step > 0 ? memchr : gt_bytes_find_last)(letters + low, *next, high - low);
            if (!found)
                break;
            place = (uint32_t)(found - letters) + (w->step < 0);
        }
        int64_t end = next != rest && !w->window->joints[place] && !follows_escape(w->window, place)
                          ? -1
                          : match(w, rest, place);
        if (end >= 0 || place == last)
            return end;
    }
    return -1;
}

static int64_t match_term(walk *w, const char *rest, uint32_t place)
{
    const gt_window *window = w->window;
    if (place == w->limit)
        return -1;
    uint8_t next = window->letters[place - (w->step < 0)];
    if (w->step > 0 &&
        (!w->terms->starts_with[next] || (is_digit(next) && window->joints[place] != GT_SPACED)))
        return -1;
    for (uint32_t i = w->terms->list.count; i-- > 0;) {
        const term *each = &w->terms->list.items[i];
        if (w->step > 0 && (uint8_t)each->first[1] != next)
            continue;
        int64_t end = match(w, w->step > 0 ? each->first : each->last, place);
        if (end >= 0 && (end = match(w, rest, (uint32_t)end)) >= 0) {
            w->meaning = each->meaning;
            return end;
        }
    }
    return -1;
}

/* Returns the place where the match ends, or -1. */
static int64_t match(walk *w, const char *token, uint32_t place)
{
    const gt_window *window = w->window;
    for (; *token; token += w->step) {
        if (*token == BOUNDARY) {
            if (!is_boundary(window, token, place))
                return -1;
        } else if (*token == TERM) {
            return match_term(w, token + w->step, place);
        } else if (!gt_letter_of[(uint8_t)*token]) {
            return match_wildcard(w, token, place);
        } else if (place != w->limit && window->letters[place - (w->step < 0)] == (uint8_t)*token) {
            place += w->step;
        } else {
            return -1;
        }
    }
    return place;
}

static void try_wordings(const wording *w, uint64_t recent, const gt_window *window, uint32_t place,
                         gt_phrase_visitor *visit, void *context)
{
    for (; w; w = w->next) {
        if ((recent & w->lead_mask) != w->lead)
            continue;
        walk forward = {window, 1, 0, window->letter_count, w->terms, w->meaning};
        int64_t end = match(&forward, w->after_key, place);
        walk back = {window, -1, 0, 0, w->terms, forward.meaning};
        int64_t first = end < 0 ? -1 : match(&back, w->after_key - 1, place);
        if (first >= 0)
            visit(context, (gt_phrase_match){back.meaning, (uint32_t)first, (uint32_t)end,
                                             strchr(w->tokens, FAR) != NULL});
    }
}

void gt_phrases_find(const gt_phrases *phrases, const gt_window *window, uint32_t first,
                     uint32_t end, gt_phrase_visitor *visit, void *context)
{
    uint64_t recent = 0; /* the last eight letters */
    for (uint32_t i = first < sizeof recent ? 0 : first - sizeof recent; i < first; i++)
        recent = recent << 8 | window->letters[i];
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = slot_of(roll(recent, window->letters[i]));
        recent = recent << 8 | window->letters[i];
        if (phrases->taken[slot / 8] >> slot % 8 & 1)
            try_wordings(phrases->buckets[slot % BUCKETS], recent, window, i + 1, visit, context);
    }
}
