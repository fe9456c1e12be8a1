#include "adapters/transcript.h"
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"
#include "platform/fs.h"
#include "protocol/record_file.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { PATH, FN, ID, ITERATION, DURATION, DESCRIPTION, MESSAGE, FIELDS };
static const char *const field_names[FIELDS] = {"path",     "fn",          "id",     "iteration",
                                                "duration", "description", "message"};

typedef struct {
    gt_arena *arena;
    gt_transcript *transcript;
    XML_Parser parser;
    gt_buffer text;
    const char *result; /* of the <test> being read */
    const char *fields[FIELDS];
    const char *last_name; /* of the test before, without its iteration */
    int64_t last_iteration;
} reader;

static void on_start(void *context, const char *name, const char **attributes)
{
    reader *r = context;
    gt_buffer_clear(&r->text);
    if (strcmp(name, "test") != 0)
        return;
    for (int i = 0; i < FIELDS; i++)
        r->fields[i] = "";
    for (r->result = ""; attributes[0]; attributes += 2) {
        if (strcmp(attributes[0], "result") == 0)
            r->result = gt_arena_strdup(r->arena, attributes[1]);
    }
}

static void on_text(void *context, const char *text, int length)
{
    reader *r = context;
    if (r->text.length < 65536)
        gt_buffer_add(&r->text, text, (size_t)length);
}

static gt_cause read_cause(const reader *r)
{
    gt_cause cause = {0};
    const char *place = r->fields[FN], *colon = strrchr(place, ':');
    if (colon && colon != place) {
        cause.file = gt_path_join(r->arena, r->fields[PATH],
                                  gt_arena_strndup(r->arena, place, (size_t)(colon - place)));
        cause.line = (int)strtol(colon + 1, NULL, 10);
    }
    if (strcmp(r->result, "success") == 0)
        return cause;
    cause.message = r->fields[MESSAGE];
    cause.id = strcmp(r->result, "failure") == 0                    ? GT_CAUSE_ASSERTION
               : gt_text_starts_with(cause.message, "Test timeout") ? GT_CAUSE_TIMEOUT
                                                                    : GT_CAUSE_CRASH;
    return cause;
}

/* Iteration 0 shows that it was part of a loop only when iteration 1 follows. */
static const char *read_name(reader *r)
{
    const char *group = r->fields[DESCRIPTION];
    const char *name = gt_format(r->arena, "%s%s%s", group, *group ? "/" : "", r->fields[ID]);
    int64_t iteration;
    if (!gt_parse_integer(r->fields[ITERATION], &iteration))
        iteration = 0;
    bool continues = gt_text_equal(name, r->last_name) && iteration > r->last_iteration;
    if (continues && r->last_iteration == 0)
        r->transcript->attempts.items[r->transcript->attempts.count - 1]->name =
            gt_format(r->arena, "%s[0]", name);
    r->last_name = name;
    r->last_iteration = iteration;
    return iteration || continues ? gt_format(r->arena, "%s[%lld]", name, (long long)iteration)
                                  : name;
}

static void add_test(reader *r)
{
    gt_attempt *attempt = gt_arena_alloc(r->arena, sizeof *attempt);
    attempt->name = read_name(r);
    gt_cause cause = read_cause(r);
    gt_attempt_state(r->arena, attempt, cause.id ? GT_FAILED : GT_PASSED, cause);
    attempt->exited_as_skip = gt_text_equal(
        cause.message, gt_format(r->arena, "Early exit with return value %d", GT_SKIP_EXIT_STATUS));
    if (!gt_parse_number(r->fields[DURATION], &attempt->seconds) || attempt->seconds < 0)
        attempt->seconds = 0;
    GT_PUSH(r->arena, &r->transcript->attempts, attempt);
    r->result = NULL;
}

static void on_end(void *context, const char *name)
{
    reader *r = context;
    if (r->result && strcmp(name, "test") == 0)
        add_test(r);
    for (int i = 0; r->result && i < FIELDS; i++) {
        if (strcmp(name, field_names[i]) == 0)
            r->fields[i] = gt_arena_strdup(r->arena, gt_buffer_text(&r->text));
    }
}

static bool read_line(void *context, char *line, size_t length)
{
    reader *r = context;
    gt_buffer clean = {0};
    gt_utf8_clean(&clean, line, length);
    gt_buffer_putc(&clean, '\n');
    bool ok = XML_Parse(r->parser, clean.data, (int)clean.length, XML_FALSE) == XML_STATUS_OK;
    gt_buffer_close(&clean);
    return ok;
}

void gt_check_xml_read(gt_arena *arena, const char *path, gt_transcript *transcript)
{
    reader r = {.arena = arena, .transcript = transcript, .parser = XML_ParserCreate(NULL)};
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    if (!gt_fs_each_line(path, read_line, &r))
        transcript->truncation = "it wrote no Check log to $CK_XML_LOG_FILE_NAME";
    else if (XML_Parse(r.parser, "", 0, XML_TRUE) != XML_STATUS_OK)
        transcript->truncation = "its Check log breaks off, so some tests did not end";
    XML_ParserFree(r.parser);
    gt_buffer_close(&r.text);
}
