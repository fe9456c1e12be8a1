#include "config/kernel/text.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

static const char openers[] = "([{", closers[] = ")]}";

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static const char *skip_word(const char *at)
{
    while (is_word_byte(*at))
        at++;
    return at;
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " ");
}

/* NULL if the line ends first. */
static const char *skip_quoted(const char *at)
{
    const char quote = *at++;
    for (; *at != quote; at++) {
        at += *at == '\\';
        if (!*at || *at == '\n' || *at == '\r')
            return NULL;
    }
    return at + 1;
}

/* Past a word, a number, a literal, or else one byte. NULL for a literal that never ends. */
static const char *skip_token(const char *at)
{
    if (*at == '"' || *at == '\'')
        return skip_quoted(at);
    if (!isdigit((unsigned char)*at))
        return is_word_byte(*at) ? skip_word(at) : at + 1;
    while (is_word_byte(*at) || *at == '.' || (*at == '\'' && is_word_byte(at[1])))
        at++;
    return at;
}

/* Past white space or a comment; `at` itself if neither is there; NULL for an open comment. */
static const char *skip_blank(const char *at)
{
    if (at[0] == '/' && at[1] == '/')
        return at + strcspn(at, "\r\n");
    if (at[0] == '/' && at[1] == '*')
        return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : NULL;
    return at + !!isspace((unsigned char)*at);
}

typedef struct {
    gt_word word;
    gt_error *err;
    char open[MAX_DEPTH];
    int depth;
} brackets;

static bool refuse(const brackets *b, const char *problem, char byte)
{
    return GT_FAIL(b->err, b->word.at, "the '%c' in '%.200s' %s", byte, b->word.text, problem);
}

static bool check_token(brackets *b, char byte)
{
    const char *closer = strchr(closers, byte);
    if (byte == '#' || byte == '\\')
        return refuse(b, "has no place in a C expression", byte);
    if (closer)
        return (b->depth && b->open[--b->depth] == openers[closer - closers]) ||
               refuse(b, "closes nothing", byte);
    if (!strchr(openers, byte))
        return true;
    if (b->depth == MAX_DEPTH)
        return refuse(b, "nests too deeply", byte);
    b->open[b->depth++] = byte;
    return true;
}

static bool copy_tokens(brackets *b, gt_buffer *out)
{
    for (const char *at = b->word.text, *next; *at; at = next) {
        next = skip_blank(at);
        if (!next)
            return refuse(b, "opens a comment that never ends", '/');
        if (next > at) {
            gt_buffer_putc(out, ' ');
            continue;
        }
        next = skip_token(at);
        if (!next)
            return refuse(b, "is never closed", *at);
        if (!check_token(b, *at))
            return false;
        gt_buffer_add(out, at, (size_t)(next - at));
    }
    if (!b->depth)
        return true;
    refuse(b, "is never closed", b->open[b->depth - 1]);
    return GT_HINT(b->err, "inside YAML's [...] and {...}, put quotes around text with a comma");
}

bool gt_code_clean(gt_arena *arena, gt_word *word, bool statements, gt_error *err)
{
    brackets b = {*word, err, .depth = 0};
    gt_buffer out = {0};
    bool ok = copy_tokens(&b, &out);
    char *text = gt_text_trim(arena, gt_buffer_text(&out));
    gt_buffer_close(&out);
    if (!ok)
        return false;
    for (size_t end = strlen(text); end && (text[end - 1] == ';' || text[end - 1] == ' ');)
        text[--end] = '\0';
    word->text = text;
    return statements || gt_code_split(arena, text, ';').count == 1 ||
           refuse(&b, "has no place in a C expression", ';');
}

/* Past a token, or a whole pair of brackets. */
static const char *skip_group(const char *at)
{
    int depth = 0;
    do {
        depth += !!strchr(openers, *at) - !!strchr(closers, *at);
        const char *next = skip_token(at);
        at = next ? next : at + strlen(at);
    } while (depth > 0 && *at);
    return at;
}

/* `at` follows a name. Returns the end of its template arguments, or NULL if a '<' there is more
 * likely a comparison, a shift or a launch. */
static const char *skip_template_arguments(const char *at)
{
    at = skip_spaces(at);
    if (*at != '<' || at[1] == '<' || at[1] == '=')
        return NULL;
    for (int depth = 0; *at && !strchr(")]};?", *at); at = skip_group(at)) {
        if (gt_text_starts_with(at, "&&") || gt_text_starts_with(at, "||"))
            break;
        depth += (*at == '<') - (*at == '>');
        if (!depth)
            return strchr("({:<*>", *skip_spaces(at + 1)) ? at + 1 : NULL;
    }
    return NULL;
}

gt_strings gt_code_split(gt_arena *arena, const char *text, char separator)
{
    gt_strings pieces = {0};
    for (const char *start = text, *at = text;;) {
        if (!*at || *at == separator) {
            gt_strings_add(
                arena, &pieces,
                gt_text_trim(arena, gt_arena_strndup(arena, start, (size_t)(at - start))));
            if (!*at)
                return pieces;
            start = ++at;
            continue;
        }
        const char *next = skip_group(at);
        const char *arguments = is_word_byte(*at) ? skip_template_arguments(next) : NULL;
        at = arguments ? arguments : next;
    }
}

const char *gt_code_inside(gt_arena *arena, const char *text, const char *name)
{
    if (!gt_text_starts_with(text, name))
        return NULL;
    const char *open = skip_spaces(text + strlen(name));
    if ((*open != '(' && *open != '{') || !open[1] || *skip_group(open))
        return NULL;
    return gt_arena_strndup(arena, open + 1, strlen(open) - 2);
}

typedef struct {
    gt_arena *arena;
    gt_mention_handler *handler;
    void *context;
    const char *text;
    const char *template_end; /* of the template arguments that were last entered */
    gt_buffer out;
} rewriter;

/* Offers the name from `start` to `end`. Returns false if it is left as it is. */
static bool offer(rewriter *r, const char *start, const char *end, gt_mention mention)
{
    mention.name = gt_arena_strndup(r->arena, start, (size_t)(end - start));
    mention.in_template = start < r->template_end;
    const char *replacement = r->handler(r->context, mention);
    if (replacement)
        gt_buffer_puts(&r->out, replacement);
    return replacement != NULL;
}

/* These return the end of what was replaced, or NULL. */
static const char *rewrite_dollar(rewriter *r, const char *dollar)
{
    bool braced = dollar[1] == '{';
    const char *start = dollar + 1 + braced, *end = skip_word(start);
    if (braced && *end != '}')
        return NULL;
    const char *after = end + braced;
    bool is_glued = (dollar > r->text && (is_word_byte(dollar[-1]) || dollar[-1] == '}')) ||
                    is_word_byte(*after) || *after == '$';
    return offer(r, start, end, (gt_mention){.has_dollar = true, .is_glued = is_glued}) ? after
                                                                                        : NULL;
}

static bool is_member(const char *text, const char *at)
{
    while (at > text && at[-1] == ' ')
        at--;
    return (at > text && at[-1] == '.') ||
           (at - text >= 2 && (strncmp(at - 2, "->", 2) == 0 || strncmp(at - 2, "::", 2) == 0));
}

static const char *rewrite_name(rewriter *r, const char *start)
{
    enum { MAX_PARTS = 8 };
    const char *ends[MAX_PARTS] = {skip_word(start)};
    int parts = 1;
    if (is_member(r->text, start) || *ends[0] == '$' || (start > r->text && start[-1] == '}'))
        return NULL;
    for (; parts < MAX_PARTS && *ends[parts - 1] == '.' && is_word_byte(ends[parts - 1][1]);
         parts++)
        ends[parts] = skip_word(ends[parts - 1] + 1);
    while (parts-- > 0) {
        if (offer(r, start, ends[parts], (gt_mention){0}))
            return ends[parts];
    }
    return NULL;
}

const char *gt_code_rewrite(gt_arena *arena, const char *text, gt_mention_handler *handler,
                            void *context)
{
    rewriter r = {arena, handler, context, text, .template_end = text};
    for (const char *at = text, *next; *at; at = next) {
        bool is_name = is_word_byte(*at) && !isdigit((unsigned char)*at);
        next = *at == '$' ? rewrite_dollar(&r, at) : is_name ? rewrite_name(&r, at) : NULL;
        if (!next) {
            next = skip_token(at) ? skip_token(at) : at + strlen(at);
            gt_buffer_add(&r.out, at, (size_t)(next - at));
        }
        const char *arguments = is_name || *at == '$' ? skip_template_arguments(next) : NULL;
        if (arguments && arguments > r.template_end)
            r.template_end = arguments;
    }
    return gt_buffer_finish(&r.out, arena);
}
