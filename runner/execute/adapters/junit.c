/* Any program that writes JUnit XML. Totals in the file are often wrong, so elements are counted.
 */
#include "adapters/adapter.h"
#include "adapters/xml.h"
#include "base/path.h"
#include "base/text.h"
#include "base/units.h"
#include "platform/fs.h"
#include "process/environment.h"

#include <string.h>

static const char *message_of(gt_arena *arena, const gt_xml *verdict)
{
    const char *summary = gt_text_trim(arena, gt_xml_attribute(verdict, "message"));
    if (!*summary || gt_text_starts_with(verdict->text, summary))
        return *verdict->text ? verdict->text : gt_xml_attribute(verdict, "type");
    return *verdict->text ? gt_format(arena, "%s\n%s", summary, verdict->text) : summary;
}

static void read_place(const gt_xml *element, gt_cause *cause)
{
    int64_t line;
    if (!*gt_xml_attribute(element, "file"))
        return;
    cause->file = gt_xml_attribute(element, "file");
    bool is_valid = gt_parse_integer(gt_xml_attribute(element, "line"), &line);
    cause->line = is_valid && line > 0 && line <= INT32_MAX ? (int)line : 0;
}

static const char *name_of(gt_arena *arena, const gt_xml *test)
{
    const char *group = gt_xml_attribute(test, "classname"), *name = gt_xml_attribute(test, "name");
    if (!*name)
        return *group ? group : "unnamed";
    return *group && strcmp(group, name) != 0 ? gt_format(arena, "%s.%s", group, name) : name;
}

static const char *output_of(gt_arena *arena, const gt_xml *test)
{
    gt_strings texts = {0};
    for (const gt_xml *child = test->first_child; child; child = child->next) {
        if (*child->text && (gt_xml_is(child, "system-out") || gt_xml_is(child, "system-err")))
            gt_strings_add(arena, &texts, child->text);
    }
    return texts.count ? gt_strings_join(arena, texts, "\n") : NULL;
}

/* For writers that give the verdict only as an attribute. */
static gt_status stated_status(const gt_xml *test)
{
    static const struct {
        const char *word;
        gt_status status;
    } words[] = {{"notrun", GT_SKIPPED}, {"disabled", GT_SKIPPED}, {"skipped", GT_SKIPPED},
                 {"fail", GT_FAILED},    {"failed", GT_FAILED},    {"error", GT_ERROR},
                 {"errored", GT_ERROR}};
    for (size_t i = 0; i < GT_COUNT(words); i++) {
        if (gt_text_equal_nocase(gt_xml_attribute(test, "status"), words[i].word))
            return words[i].status;
    }
    return GT_PASSED;
}

static void read_test(gt_arena *arena, const gt_xml *test, gt_transcript *transcript)
{
    static const char *const verdicts[GT_STATUSES] = {NULL, "failure", "error", "skipped"};
    gt_attempt *attempt = gt_transcript_add(arena, transcript, name_of(arena, test));
    gt_cause place = {0};
    read_place(test, &place);
    attempt->file = place.file;
    attempt->line = place.line;
    if (!gt_parse_number(gt_xml_attribute(test, "time"), &attempt->seconds) || attempt->seconds < 0)
        attempt->seconds = 0;
    const gt_xml *flaky = gt_xml_child(test, "flakyFailure");
    flaky = flaky ? flaky : gt_xml_child(test, "flakyError");
    if (flaky)
        attempt->retried_failure = message_of(arena, flaky);
    for (gt_status status = GT_FAILED; status < GT_STATUSES; status++) {
        const gt_xml *verdict = gt_xml_child(test, verdicts[status]);
        if (!verdict)
            continue;
        gt_cause cause = {.message = message_of(arena, verdict)};
        read_place(verdict, &cause);
        gt_attempt_state(arena, attempt, status, cause);
    }
    if (!gt_facts_have_failure(attempt->stated))
        gt_attempt_end(arena, attempt, stated_status(test), NULL);
    if (gt_facts_have_failure(attempt->stated))
        attempt->output = output_of(arena, test);
}

bool gt_junit_read(gt_arena *arena, const char *path, gt_transcript *transcript)
{
    gt_xml_file file = gt_xml_read(arena, path);
    for (const gt_xml *at = file.root; at; at = gt_xml_following(at, file.root)) {
        bool is_in_suite = at->parent && gt_text_starts_with(at->parent->name, "testsuite");
        if (gt_xml_is(at, "testcase") && at->is_closed)
            read_test(arena, at, transcript);
        else if (is_in_suite && (gt_xml_is(at, "error") || gt_xml_is(at, "failure")))
            transcript->outside_failure =
                gt_format(arena, "suite '%s' failed outside its tests: %s",
                          gt_xml_attribute(at->parent, "name"), message_of(arena, at));
    }
    if (file.problem)
        transcript->truncation = gt_format(arena, "its JUnit file is not whole: %s", file.problem);
    return file.exists;
}

static void prepare(const gt_invocation *invocation, gt_strings *env)
{
    gt_env_set(invocation->arena, env, "GPUTEST_RESULTS", invocation->results);
}

/* Some tools write a folder, with a file for each suite. */
static void read(gt_invocation *invocation, gt_transcript *transcript)
{
    gt_arena *arena = invocation->arena;
    bool found = gt_junit_read(arena, invocation->results, transcript);
    gt_strings names = gt_fs_list(arena, invocation->results);
    GT_EACH(const char *, name, names) {
        if (gt_text_ends_with(*name, ".xml"))
            found |=
                gt_junit_read(arena, gt_path_join(arena, invocation->results, *name), transcript);
    }
    if (!found)
        transcript->truncation = "it wrote no JUnit file to $GPUTEST_RESULTS";
}

const gt_adapter gt_junit_adapter = {.name = "junit", .prepare = prepare, .read = read};
