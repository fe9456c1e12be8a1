#include "base/text.h"
#include "terminal/summary.h"
#include "text/rerun.h"

#include <string.h>

/* What is shown of each group; results.json has everything. */
enum { MAX_FAILURES = 8, MAX_FINDINGS = 5, MAX_NAMES = 6, MAX_NOTES = 8, MAX_OUTPUT_LINES = 24 };

/* Cases that belong together. */
typedef struct {
    const gt_cause *cause;
    gt_cases cases;
} group;

typedef struct {
    gt_arena *arena;
    gt_map by_key;
    GT_LIST(group *) list;
} groups;

static void add_to_group(groups *all, const char *key, const gt_cause *cause, gt_case *member)
{
    group *found = gt_map_get(&all->by_key, key);
    if (!found) {
        found = gt_arena_alloc(all->arena, sizeof *found);
        found->cause = cause;
        gt_map_put(all->arena, &all->by_key, gt_arena_strdup(all->arena, key), found);
        GT_PUSH(all->arena, &all->list, found);
    }
    GT_PUSH(all->arena, &found->cases, member);
}

/* Groups by all that would be printed of the cause. */
static void add_by_cause(groups *all, const gt_cause *cause, gt_case *member)
{
    gt_buffer key = {0};
    gt_buffer_printf(&key, "%s\n%s\n%d\n%s", cause->id ? cause->id : "",
                     cause->file ? cause->file : "", cause->line,
                     cause->message ? cause->message : "");
    add_to_group(all, key.data, cause, member);
    gt_buffer_close(&key);
}

/* The same case on several devices is one entry. */
static groups by_name(gt_arena *arena, gt_cases cases)
{
    groups names = {.arena = arena};
    GT_EACH(gt_case *, result, cases)
        add_to_group(&names, gt_case_full_name(arena, *result), &(*result)->cause, *result);
    return names;
}

static const char *columns_of(gt_arena *arena, gt_cases cases)
{
    gt_strings columns = {0};
    GT_EACH(gt_case *, result, cases)
        gt_strings_add_new(arena, &columns,
                           gt_column_label(arena, (*result)->platform, (*result)->device));
    return gt_strings_join(arena, columns, ", ");
}

static const char *devices_of(gt_arena *arena, gt_cases cases, const char *separator)
{
    gt_strings devices = {0};
    GT_EACH(gt_case *, result, cases)
        gt_strings_add_new(arena, &devices, (*result)->device);
    return gt_strings_join(arena, devices, separator);
}

/* "a, b and 3 more on sim, cuda". */
static const char *list_cases(gt_arena *arena, gt_cases cases)
{
    gt_strings names = {0};
    size_t more = 0;
    for (uint32_t i = 0; i < cases.count; i++) {
        if (names.count < MAX_NAMES)
            gt_strings_add_new(arena, &names, gt_case_full_name(arena, cases.items[i]));
        else
            more += !gt_text_equal(cases.items[i]->name, cases.items[i - 1]->name);
    }
    const char *text = gt_strings_join(arena, names, ", ");
    if (more)
        text = gt_format(arena, "%s and %zu more", text, more);
    if (gt_case_is_check(cases.items[0]) && !cases.items[0]->platform)
        return text;
    return gt_format(arena, "%s on %s", text, columns_of(arena, cases));
}

static void print_message(const gt_console *console, gt_arena *arena, const gt_cause *cause)
{
    const char *place = !cause->file      ? ""
                        : cause->line > 0 ? gt_format(arena, "%s:%d: ", cause->file, cause->line)
                                          : gt_format(arena, "%s: ", cause->file);
    gt_console_block(console, GT_PLAIN, "    ",
                     gt_format(arena, "%s%s", place, cause->message ? cause->message : cause->id),
                     MAX_OUTPUT_LINES, true);
}

static void print_hint(const gt_console *console, const gt_cause *cause)
{
    if (cause->hint)
        gt_console_print(console, GT_PLAIN, "    hint: %s\n", cause->hint);
}

static void print_rerun(const gt_console *console, gt_arena *arena, const gt_results *results,
                        gt_cases same)
{
    const char *command =
        gt_rerun_command(arena, results, same.items[0], devices_of(arena, same, ","));
    if (command)
        gt_console_print(console, GT_DIM, "    rerun: %s\n", command);
}

/* A case's cause may add lines to the finding that it is from. */
static bool is_told_by(const gt_cause *finding, const gt_cause *cause)
{
    if (!finding->message || !cause->message ||
        !gt_text_starts_with(cause->message, finding->message))
        return finding->message == cause->message;
    return strchr("\n", cause->message[strlen(finding->message)]) != NULL;
}

static bool is_at_place_of(const gt_cause *a, const gt_cause *b)
{
    return gt_text_equal(a->id, b->id) && gt_text_equal(a->file, b->file) && a->line == b->line;
}

/* One missing barrier in a template can give hundreds. If there are many, only the first at each
 * place is shown. */
static void print_other_findings(const gt_console *console, gt_arena *arena, const gt_case *failed,
                                 const gt_cause *told)
{
    GT_LIST(const gt_cause *) others = {0}, shown = {0};
    GT_EACH(const gt_finding, finding, failed->findings) {
        if (finding->is_error && !is_told_by(&finding->cause, told))
            GT_PUSH(arena, &others, &finding->cause);
    }
    for (uint32_t i = 0; i < others.count && shown.count < MAX_FINDINGS; i++) {
        bool is_known = is_at_place_of(others.items[i], told);
        GT_EACH(const gt_cause *, earlier, shown)
            is_known |= is_at_place_of(others.items[i], *earlier);
        if (is_known && others.count > MAX_FINDINGS)
            continue;
        GT_PUSH(arena, &shown, others.items[i]);
        print_message(console, arena, others.items[i]);
    }
    uint32_t left = others.count - shown.count;
    if (left)
        gt_console_print(console, GT_DIM, "    and %u more finding%s, in the reports\n", left,
                         gt_text_plural(left));
}

/* Cases with the same message, which is printed once. */
static void print_failure(const gt_console *console, gt_arena *arena, const gt_results *results,
                          const group *same)
{
    const gt_case *first = same->cases.items[0];
    bool is_build = gt_text_equal(same->cause->id, GT_CAUSE_BUILD_FAILED) && first->output;
    gt_console_print(console, GT_BOLD, "  %s\n", list_cases(arena, same->cases));
    if (is_build)
        gt_console_block(console, GT_PLAIN, "    ", first->output, MAX_OUTPUT_LINES, true);
    else
        print_message(console, arena, same->cause);
    print_other_findings(console, arena, first, same->cause);
    if (!is_build && first->output)
        gt_console_block(console, GT_DIM, "    | ", first->output, MAX_OUTPUT_LINES, false);
    print_hint(console, same->cause);

    groups names = by_name(arena, same->cases);
    for (uint32_t i = 0; i < names.list.count && i < MAX_NAMES; i++)
        print_rerun(console, arena, results, names.list.items[i]->cases);
}

/* Cases with one root cause, which is printed once in place of their output. */
static void print_explained(const gt_console *console, gt_arena *arena, const gt_results *results,
                            gt_cases cases)
{
    const gt_case *first = cases.items[0];
    gt_console_print(console, GT_BOLD, "  %s\n", list_cases(arena, cases));
    print_message(console, arena, &first->cause);
    print_hint(console, &first->cause);
    groups names = by_name(arena, cases);
    if (names.list.count == 1)
        print_rerun(console, arena, results, cases);
    else
        gt_console_print(console, GT_DIM, "    rerun: %s --failed\n", results->rerun);
}

static void print_cause(const gt_console *console, gt_arena *arena, const gt_results *results,
                        const group *of_cause)
{
    gt_console_print(console, GT_BAD, "\n%sFailed: %s", gt_console_symbol(console, GT_FAILED),
                     of_cause->cause->id);
    gt_console_print(console, GT_DIM, " (%u case%s)\n", of_cause->cases.count,
                     gt_text_plural(of_cause->cases.count));
    /* "exited with status 1" says little: programs that print different things are told apart. */
    groups messages = {.arena = arena};
    gt_cases explained = {0};
    GT_EACH(gt_case *const, each, of_cause->cases) {
        gt_case *result = *each;
        if (result->is_explained)
            GT_PUSH(arena, &explained, result);
        else if (result->status == GT_FAILED && !result->cause.file && result->output)
            add_to_group(&messages,
                         gt_format(arena, "%s\n%s", result->cause.message, result->output),
                         &result->cause, result);
        else
            add_by_cause(&messages, &result->cause, result);
    }
    if (explained.count)
        print_explained(console, arena, results, explained);
    size_t left = of_cause->cases.count - explained.count;
    for (uint32_t i = 0; i < messages.list.count && i < MAX_FAILURES; i++) {
        print_failure(console, arena, results, messages.list.items[i]);
        left -= messages.list.items[i]->cases.count;
    }
    if (left)
        gt_console_print(console, GT_DIM, "  and %zu more; to rerun all that failed: %s --failed\n",
                         left, results->rerun);
}

static void print_notes(const gt_console *console, const char *title, const groups *notes)
{
    const char *last_id = "";
    for (uint32_t i = 0; i < notes->list.count && i < MAX_NOTES; i++) {
        const group *same = notes->list.items[i];
        if (i == 0 || !gt_text_equal(last_id, same->cause->id))
            gt_console_print(console, GT_WARN, "\n%s%s%s\n", title, same->cause->id ? ": " : "",
                             same->cause->id ? same->cause->id : "");
        last_id = same->cause->id;
        gt_console_print(console, GT_BOLD, "  %s\n", list_cases(notes->arena, same->cases));
        print_message(console, notes->arena, same->cause);
        print_hint(console, same->cause);
    }
    if (notes->list.count > MAX_NOTES)
        gt_console_print(console, GT_DIM, "  and %u more, in results.json\n",
                         notes->list.count - MAX_NOTES);
}

/* What gputest skipped matters more than what tests chose to, so it comes first. */
static void add_skips(groups *skips, const gt_results *results, bool by_test)
{
    GT_EACH(gt_case *const, each, results->cases) {
        gt_case *result = *each;
        if (result->status == GT_SKIPPED && !gt_case_is_check(result) &&
            gt_text_equal(result->cause.id, GT_CAUSE_SKIPPED_BY_TEST) == by_test)
            add_by_cause(skips, &result->cause, result);
    }
}

static void add_failures(groups *failures, const gt_results *results, bool are_new)
{
    GT_EACH(gt_case *const, each, results->cases) {
        if (gt_case_is_bad(*each) && ((*each)->change == GT_NEWLY_FAILED) == are_new)
            add_to_group(failures, (*each)->cause.id, &(*each)->cause, *each);
    }
}

void gt_problems_print(const gt_console *console, const gt_results *results)
{
    gt_arena *arena = gt_arena_open();
    groups failures = {.arena = arena}, skips = failures, flaky = failures, warnings = failures;
    add_skips(&skips, results, false);
    add_skips(&skips, results, true);
    add_failures(&failures, results, true);
    add_failures(&failures, results, false);
    GT_EACH(gt_case *const, each, results->cases) {
        gt_case *result = *each;
        if (result->flaky && !gt_case_is_bad(result))
            add_by_cause(&flaky, &result->cause, result);
        GT_EACH(const gt_finding, finding, result->findings) {
            if (!finding->is_error)
                add_by_cause(&warnings, &finding->cause, result);
        }
    }
    print_notes(console, "Skipped", &skips);
    print_notes(console, "Flaky", &flaky);
    print_notes(console, "Warning", &warnings);
    GT_EACH(group *, of_cause, failures.list)
        print_cause(console, arena, results, *of_cause);
    gt_arena_close(arena);
}
