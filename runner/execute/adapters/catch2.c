/* Catch2 2 and 3, through the reporter `xml`. That one writes as the tests run, and has a TEST_CASE
 * as one element whatever its sections. */
#include "adapters/adapter.h"
#include "adapters/xml.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

/* Version 2 has no listing in XML, and an option that version 3 refuses. */
enum { VERSION_3, VERSION_2 };

enum { ALL_SKIPPED_STATUS = 4 };

static const char *names_path(const gt_invocation *invocation)
{
    return gt_format(invocation->arena, "%s.names", invocation->results);
}

/* Catch2 refuses an option that is given twice. */
static bool user_gives(const gt_invocation *invocation, const char *option)
{
    const gt_settings *settings = invocation->unit->settings;
    bool found = false;
    GT_EACH(const gt_word, word, settings->args)
        found |= gt_text_starts_with(word->text, option);
    GT_EACH(const gt_word, word, settings->command.words)
        found |= gt_text_starts_with(word->text, option) ||
                 strstr(word->text, gt_format(invocation->arena, " %s", option));
    return found;
}

static bool write_names(const gt_invocation *invocation, gt_error *err)
{
    gt_buffer text = {0};
    gt_strings names = gt_strings_split(invocation->arena, invocation->wanted, "\n");
    GT_EACH(const char *, name, names) {
        gt_buffer_putc(&text, '"');
        for (const char *c = *name; *c; c++)
            gt_buffer_printf(&text, "%s%c", strchr("\\\",[]~", *c) ? "\\" : "", *c);
        gt_buffer_puts(&text, "\"\n");
    }
    bool ok = gt_fs_write(names_path(invocation), text.data, text.length, err);
    gt_buffer_close(&text);
    return ok;
}

static bool complete(const gt_invocation *invocation, gt_strings *env, gt_strings *args,
                     gt_error *err)
{
    (void)env;
    gt_arena *arena = invocation->arena;
    if (!user_gives(invocation, "--order"))
        GT_STRINGS_ADD(arena, args, "--order", "decl");
    if (gt_invocation_is_listing(invocation) && invocation->dialect == VERSION_2) {
        GT_STRINGS_ADD(arena, args, "--list-test-names-only", "--verbosity", "high");
        return true;
    }
    GT_STRINGS_ADD(arena, args, "--reporter", "xml", "--out", invocation->results);
    if (!user_gives(invocation, "--durations") && !user_gives(invocation, "-d"))
        GT_STRINGS_ADD(arena, args, "--durations", "yes");
    if (gt_invocation_is_listing(invocation))
        gt_strings_add(arena, args, "--list-tests");
    else if (invocation->wanted)
        GT_STRINGS_ADD(arena, args, "--input-file", names_path(invocation));
    return !invocation->wanted || gt_invocation_is_listing(invocation) ||
           write_names(invocation, err);
}

typedef struct {
    gt_invocation *invocation;
    gt_transcript *transcript;
} listing;

/* Version 2 prints "NAME\t@FILE:LINE", with quotes around a name that starts with '#'. */
static void read_listed(void *context, const char *line)
{
    listing *l = context;
    const char *place = strstr(line, "\t@");
    if (l->invocation->dialect == VERSION_3) {
        if (gt_text_ends_with(line, "All available test cases:") ||
            gt_text_ends_with(line, "Matching test cases:"))
            l->invocation->dialect = VERSION_2;
    } else if (place) {
        size_t quotes = gt_text_starts_with(line, "\"#") && place[-1] == '"';
        const char *name = gt_arena_strndup(l->invocation->arena, line + quotes,
                                            (size_t)(place - line) - 2 * quotes);
        gt_strings_add(l->invocation->arena, &l->transcript->declared,
                       gt_text_trim(l->invocation->arena, name));
    }
}

static void read_place(const gt_xml *element, gt_cause *cause)
{
    if (!*gt_xml_attribute(element, "filename"))
        return;
    cause->file = gt_xml_attribute(element, "filename");
    cause->line = (int)(strtol(gt_xml_attribute(element, "line"), NULL, 10) & INT32_MAX);
}

static const char *text_of(const gt_xml *element, const char *child_name)
{
    const gt_xml *child = gt_xml_child(element, child_name);
    return child ? child->text : "";
}

/* NULL unless the element reports a failure. */
static const char *describe_failure(gt_arena *arena, const gt_xml *element)
{
    if (gt_xml_is(element, "Failure"))
        return *element->text ? element->text : "FAIL()";
    if (gt_xml_is(element, "Exception") && !gt_xml_is(element->parent, "Expression"))
        return gt_format(arena, "unexpected exception: %s", element->text);
    if (!gt_xml_is(element, "Expression") ||
        strcmp(gt_xml_attribute(element, "success"), "false") != 0)
        return NULL;
    const char *thrown = text_of(element, "Exception");
    return gt_format(arena, "%s(%s) failed: %s%s", gt_xml_attribute(element, "type"),
                     text_of(element, "Original"), *thrown ? "unexpected exception: " : "",
                     *thrown ? thrown : text_of(element, "Expanded"));
}

/* Returns the failures and their notes; NULL if there is no failure. */
static const char *read_failures(gt_arena *arena, const gt_xml *test, gt_cause *cause)
{
    gt_buffer message = {0};
    gt_strings notes = {0};
    for (const gt_xml *at = test; at; at = gt_xml_following(at, test)) {
        const char *failure = describe_failure(arena, at);
        if (gt_xml_is(at, "Info"))
            gt_strings_add(arena, &notes, at->text);
        if (!failure)
            continue;
        if (!message.length)
            read_place(at, cause);
        gt_message_add_line(&message, failure);
        for (const gt_xml *up = at->parent; gt_xml_is(up, "Section"); up = up->parent)
            gt_message_add_line(
                &message, gt_format(arena, "  in section '%s'", gt_xml_attribute(up, "name")));
        GT_EACH(const char *, note, notes)
            gt_message_add_line(&message, gt_format(arena, "  with %s", *note));
        notes.count = 0;
    }
    return message.length ? gt_text_trim(arena, gt_buffer_finish(&message, arena)) : NULL;
}

static const gt_xml *find(const gt_xml *test, const char *name)
{
    const gt_xml *at = test;
    while (at && !gt_xml_is(at, name))
        at = gt_xml_following(at, test);
    return at;
}

static void read_test(gt_arena *arena, const gt_xml *test, gt_transcript *transcript)
{
    gt_attempt *attempt = gt_transcript_add(arena, transcript, gt_xml_attribute(test, "name"));
    const gt_xml *verdict = gt_xml_child(test, "OverallResult"), *skip = find(test, "Skip");
    const gt_xml *fatal = find(test, "FatalErrorCondition");
    const char *tags = gt_xml_attribute(test, "tags");
    bool may_fail = strstr(tags, "!mayfail") || strstr(tags, "!shouldfail");
    gt_cause place = {0}, failure = {.id = GT_CAUSE_ASSERTION};
    read_place(fatal ? fatal : test, &place);
    attempt->file = place.file;
    attempt->line = place.line;
    failure.message = read_failures(arena, test, &failure);
    if (failure.message && !may_fail)
        attempt->first_failure = failure;
    /* After a signal Catch2 closes the element, and then lets the signal end the process. */
    if (!verdict || fatal)
        return;
    if (strcmp(gt_xml_attribute(verdict, "success"), "true") != 0) {
        failure.message = failure.message ? failure.message
                          : may_fail      ? "passed, but is tagged [!shouldfail]"
                                          : "failed without a failed assertion";
        gt_attempt_state(arena, attempt, GT_FAILED, failure);
        const char *out = text_of(verdict, "StdOut"), *errors = text_of(verdict, "StdErr");
        if (*out || *errors)
            attempt->output = gt_format(arena, "%s%s%s", out, *out && *errors ? "\n" : "", errors);
    } else if (skip) {
        gt_attempt_end(arena, attempt, GT_SKIPPED, skip->text);
    } else if (failure.message && may_fail) {
        gt_attempt_state(arena, attempt, GT_SKIPPED,
                         (gt_cause){NULL, gt_format(arena, "expected failure: %s", failure.message),
                                    NULL, failure.file, failure.line});
    } else {
        attempt->first_failure = (gt_cause){0}; /* of CHECKED_IF or CHECK_NOFAIL, under --success */
        gt_attempt_end(arena, attempt, GT_PASSED, NULL);
    }
    if (!gt_parse_number(gt_xml_attribute(verdict, "durationInSeconds"), &attempt->seconds) ||
        attempt->seconds < 0)
        attempt->seconds = 0;
}

static void read(gt_invocation *invocation, gt_transcript *transcript)
{
    gt_arena *arena = invocation->arena;
    remove(names_path(invocation));
    gt_xml_file file = gt_xml_read(arena, invocation->results);
    if (!file.root && gt_invocation_is_listing(invocation))
        gt_each_clean_line(invocation->output, read_listed, &(listing){invocation, transcript});
    for (const gt_xml *at = file.root; at; at = gt_xml_following(at, file.root)) {
        if (!gt_xml_is(at, "TestCase"))
            continue;
        if (gt_xml_is(file.root, "MatchingTests"))
            gt_strings_add(arena, &transcript->declared, text_of(at, "Name"));
        else
            read_test(arena, at, transcript);
    }
    bool all_skipped = transcript->attempts.count > 0;
    GT_EACH(gt_attempt *, attempt, transcript->attempts)
        all_skipped &= gt_facts_find((*attempt)->stated, GT_FACT_SKIP) != NULL;
    if (all_skipped && invocation->ending.exit.code == ALL_SKIPPED_STATUS)
        invocation->ending.exit.code = 0;
}

const gt_adapter gt_catch2_adapter = {.name = "catch2",
                                      .selects = true,
                                      .confirms = true,
                                      .lists_apart = true,
                                      .output = GT_READS_ALL_OUTPUT,
                                      .complete = complete,
                                      .read = read};
