#include "history/command.h"

#include "base/text.h"
#include "base/units.h"
#include "history/trends.h"
#include "results/verdict.h"
#include "text/console.h"
#include "json/json.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

enum { WIDEST_NAME = 50 };

static const char *name_of(gt_arena *arena, const gt_track *track)
{
    return gt_case_full_name(arena, &(gt_case){track->target, .name = track->name});
}

static bool is_named(gt_arena *arena, const gt_track *track, const char *pattern)
{
    const char *name = gt_format(arena, "%s/%s", track->target, track->name);
    return gt_text_matches(pattern, track->target) || gt_text_matches(pattern, name) ||
           gt_text_matches(gt_format(arena, "%s/*", pattern), name);
}

static bool refuse_name(gt_arena *arena, gt_trends all, const char *name, gt_error *err)
{
    gt_strings known = {0};
    GT_EACH(const gt_trend, trend, all)
        GT_STRINGS_ADD(arena, &known, trend->track->target, name_of(arena, trend->track));
    const char *nearest = gt_text_nearest(name, known);
    gt_error_set(err, GT_NOWHERE, "no run of '%s' is on record", name);
    return nearest && GT_HINT(err, "did you mean '%s'?", nearest);
}

/* From 0, which is the most urgent. */
enum { FLAKY, FAILING, SLOWER, STEADY, GONE };

static int rank_of(const gt_trend *trend)
{
    return trend->is_gone         ? GONE
           : trend->is_flaky      ? FLAKY
           : trend->failing_since ? FAILING
           : trend->slowdown      ? SLOWER
                                  : STEADY;
}

static bool choose(gt_arena *arena, gt_trends all, gt_strings names, gt_trends *chosen,
                   gt_error *err)
{
    bool *is_chosen = gt_arena_alloc(arena, all.count * sizeof *is_chosen);
    GT_EACH(const char *, name, names) {
        bool any = false;
        for (uint32_t i = 0; i < all.count; i++) {
            if (is_named(arena, all.items[i].track, *name))
                any = is_chosen[i] = true;
        }
        if (!any)
            return refuse_name(arena, all, *name, err);
    }
    for (int rank = FLAKY; rank <= GONE; rank++) {
        for (uint32_t i = 0; i < all.count; i++) {
            if ((is_chosen[i] || !names.count) && rank_of(&all.items[i]) == rank)
                GT_PUSH(arena, chosen, all.items[i]);
        }
    }
    return true;
}

/* NULL if it is unknown. */
static const char *time_of(gt_arena *arena, const gt_journal_run *run, bool is_utc)
{
    char text[64];
    time_t time = (time_t)run->time;
    const struct tm *parts = !time ? NULL : is_utc ? gmtime(&time) : localtime(&time);
    return parts && strftime(text, sizeof text, is_utc ? "%Y-%m-%dT%H:%M:%SZ" : "%Y-%m-%d %H:%M",
                             parts)
               ? gt_arena_strdup(arena, text)
               : NULL;
}

static json_t *sample_object(gt_arena *arena, const gt_sample *sample)
{
    if (!sample)
        return NULL;
    const gt_journal_run *run = sample->run;
    return json_pack("{s:I, s:s?, s:o?, s:o?, s:b, s:s, s:o*, s:o*, s:f, s:o*}", "run",
                     (json_int_t)run->number, "time", time_of(arena, run, true), "commit",
                     gt_json_text(run->git.commit), "branch", gt_json_text(run->git.branch),
                     "dirty", run->git.dirty, "status", gt_status_names[sample->status], "cause",
                     gt_json_text(sample->cause), "flaky", sample->flaky ? json_true() : NULL,
                     "seconds", sample->cost.seconds, "work",
                     sample->cost.work ? json_integer(sample->cost.work) : NULL);
}

static json_t *trend_object(gt_arena *arena, const gt_trend *trend)
{
    const gt_track *track = trend->track;
    json_t *runs = json_array();
    GT_EACH(const gt_sample, sample, track->samples)
        json_array_append_new(runs, sample_object(arena, sample));
    return json_pack("{s:o, s:o, s:o, s:b, s:o*, s:o*, s:b, s:o*, s:s*, s:b, s:o}", "target",
                     gt_json_text(track->target), "name", gt_json_text(track->name), "device",
                     gt_json_text(track->device), "flaky", trend->is_flaky, "failing_since",
                     sample_object(arena, trend->failing_since), "last_passed",
                     sample_object(arena, trend->failing_since ? gt_track_last_pass(track) : NULL),
                     "slower", trend->slowdown != NULL, "slower_since",
                     sample_object(arena, trend->slower_since), "slowdown", trend->slowdown, "gone",
                     trend->is_gone, "runs", runs);
}

static void print_json(gt_arena *arena, gt_trends trends)
{
    fputs("{\"cases\": [", stdout);
    for (uint32_t i = 0; i < trends.count; i++)
        gt_json_write(stdout, i ? ",\n  " : "\n  ", trend_object(arena, &trends.items[i]));
    fputs("]}\n", stdout);
}

static const char *describe_commit(gt_arena *arena, gt_git_state git)
{
    return gt_format(arena, "%.10s%s", git.commit, git.dirty ? " with uncommitted changes" : "");
}

static const char *describe_run(gt_arena *arena, const gt_journal_run *run)
{
    const char *time = time_of(arena, run, false);
    return run->git.commit ? describe_commit(arena, run->git) : time ? time : "an earlier run";
}

static const char *describe_trend(gt_arena *arena, const gt_trend *trend)
{
    const gt_track *track = trend->track;
    const gt_sample *pass = gt_track_last_pass(track), *since = trend->failing_since;
    const gt_sample *latest = gt_track_latest(track);
    if (trend->is_gone)
        return "not in the last run of the whole project";
    gt_strings parts = {0};
    if (trend->is_flaky)
        gt_strings_add(arena, &parts, "flaky");
    if (since)
        gt_strings_add(arena, &parts,
                       gt_format(arena, "failing since %s", describe_run(arena, since->run)));
    if (since && pass)
        gt_strings_add(arena, &parts,
                       gt_format(arena, "last passed at %s", describe_run(arena, pass->run)));
    if (trend->slowdown)
        gt_strings_add(arena, &parts,
                       gt_format(arena, "slower since %s: %s",
                                 describe_run(arena, trend->slower_since->run), trend->slowdown));
    if (latest->cause)
        gt_strings_add(arena, &parts, latest->cause);
    return gt_strings_join(arena, parts, "; ");
}

static gt_style style_of(const gt_sample *sample)
{
    return sample->flaky                  ? GT_WARN
           : sample->status == GT_PASSED  ? GT_GOOD
           : sample->status == GT_SKIPPED ? GT_DIM
                                          : GT_BAD;
}

static void print_row(const gt_console *console, gt_arena *arena, const gt_trend *trend,
                      int name_width, int most_runs)
{
    const gt_track *track = trend->track;
    gt_console_print(console, GT_BOLD, "%-*s", name_width, name_of(arena, track));
    gt_console_print(console, GT_PLAIN, "  %-6s  %*s", track->device,
                     most_runs - (int)track->samples.count, "");
    GT_EACH(const gt_sample, sample, track->samples)
        gt_console_print(console, style_of(sample), "%c",
                         sample->flaky ? '~' : ".FEs"[sample->status]);
    const char *remark = describe_trend(arena, trend);
    gt_console_print(console, rank_of(trend) >= STEADY ? GT_DIM : GT_WARN, "%s%s\n",
                     *remark ? "  " : "", remark);
}

static void print_sample(const gt_console *console, gt_arena *arena, const gt_sample *sample)
{
    const char *time = time_of(arena, sample->run, false);
    gt_console_print(console, GT_DIM, "  %-16s  ", time ? time : "earlier");
    gt_console_print(console, style_of(sample), "%-7s",
                     sample->flaky ? "flaky" : gt_status_names[sample->status]);
    if (time && sample->status != GT_SKIPPED)
        gt_console_print(console, GT_PLAIN, "  %s",
                         gt_format_duration(arena, sample->cost.seconds));
    if (sample->cost.work)
        gt_console_print(console, GT_PLAIN, "  work %" PRId64, sample->cost.work);
    if (sample->cause)
        gt_console_print(console, GT_PLAIN, "  %s", sample->cause);
    if (sample->run->git.commit)
        gt_console_print(console, GT_DIM, "  %s", describe_commit(arena, sample->run->git));
    gt_console_print(console, GT_PLAIN, "\n");
}

static void print_text(gt_arena *arena, gt_trends trends, bool with_runs)
{
    gt_console console = gt_console_open(stdout);
    if (!trends.count) {
        gt_console_print(&console, GT_PLAIN, "No run is on record yet.\n");
        return;
    }
    int name_width = 0, most_runs = 0;
    size_t of_rank[GONE + 1] = {0};
    GT_EACH(const gt_trend, trend, trends) {
        int width = (int)strlen(name_of(arena, trend->track));
        int runs = (int)trend->track->samples.count;
        name_width = width > name_width && width <= WIDEST_NAME ? width : name_width;
        most_runs = runs > most_runs ? runs : most_runs;
        of_rank[rank_of(trend)]++;
    }
    GT_EACH(const gt_trend, trend, trends) {
        print_row(&console, arena, trend, name_width, most_runs);
        for (uint32_t i = 0; with_runs && i < trend->track->samples.count; i++)
            print_sample(&console, arena, &trend->track->samples.items[i]);
    }
    gt_console_print(&console, GT_DIM,
                     "\nThe latest run is last: . passed, F failed, E error, s skipped, ~ both "
                     "passed and failed.\n");
    gt_console_print(&console, GT_PLAIN, "%u case%s", trends.count, gt_text_plural(trends.count));
    static const char *const words[] = {"flaky", "failing", "slower", NULL, "gone"};
    for (int rank = FLAKY; rank <= GONE; rank++) {
        if (of_rank[rank] && words[rank])
            gt_console_print(&console, GT_PLAIN, ", %zu %s", of_rank[rank], words[rank]);
    }
    gt_console_print(&console, GT_PLAIN, "\n");
}

int gt_history_show(const gt_journal *journal, gt_strings names, bool as_json, gt_error *err)
{
    gt_arena *arena = journal->arena;
    gt_trends chosen = {0};
    if (!choose(arena, gt_trends_find(arena, journal), names, &chosen, err))
        return GT_EXIT_USAGE;
    if (as_json)
        print_json(arena, chosen);
    else
        print_text(arena, chosen, names.count > 0);
    return GT_EXIT_OK;
}
