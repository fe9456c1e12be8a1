#include "history/journal_file.h"

#include "plan/history.h"
#include "platform/fs.h"
#include "platform/output.h"
#include "json/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 };
/* So that no sum or difference of the file's numbers overflows. */
static const int64_t LARGEST = INT64_MAX / 4;
static const char CAUSE_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";

typedef struct {
    gt_journal *journal;
    gt_map causes; /* one copy of each */
    json_int_t format;
} reader;

static int compare_run(const void *number, const void *run)
{
    int64_t a = *(const int64_t *)number, b = (*(gt_journal_run *const *)run)->number;
    return (a > b) - (a < b);
}

static gt_journal_run *const *find_run(const gt_journal *journal, int64_t number)
{
    return journal->runs.count ? bsearch(&number, journal->runs.items, journal->runs.count,
                                         sizeof *journal->runs.items, compare_run)
                               : NULL;
}

static void read_run(gt_journal *journal, json_t *row)
{
    json_int_t number, time;
    const char *commit = NULL, *branch = NULL;
    int is_dirty, has_coverage, is_whole = false;
    if (json_unpack(row, "{s:I, s:I, s?s, s?s, s:b, s:b, s?b}", "run", &number, "time", &time,
                    "commit", &commit, "branch", &branch, "dirty", &is_dirty, "coverage",
                    &has_coverage, "whole", &is_whole) != 0 ||
        number < 1 || number > LARGEST ||
        (journal->runs.count && number <= journal->runs.items[journal->runs.count - 1]->number))
        return;
    *gt_journal_add_run(journal, time) =
        (gt_journal_run){number,
                         time,
                         {gt_arena_strdup(journal->arena, commit),
                          gt_arena_strdup(journal->arena, branch), is_dirty},
                         has_coverage,
                         is_whole};
}

static const char *intern_cause(reader *r, const char *id)
{
    const char *known = gt_map_get(&r->causes, id);
    if (!known) {
        known = gt_arena_strdup(r->journal->arena, id);
        gt_map_put(r->journal->arena, &r->causes, known, known);
    }
    return known;
}

/* Cuts the next field off `*text`. */
static char *next_field(char **text, const char *separator)
{
    char *field = *text, *end = field + strcspn(field, separator);
    *text = *end ? end + 1 : end;
    *end = '\0';
    return field;
}

static int64_t next_number(char **text)
{
    int64_t value = strtoll(next_field(text, ","), NULL, 10);
    return value >= 0 && value <= LARGEST ? value : 0;
}

static void read_sample(reader *r, gt_track *track, char *text)
{
    gt_journal_run *const *run = find_run(r->journal, next_number(&text));
    gt_sample sample = {.status = gt_status_parse(next_field(&text, ","))};
    sample.flaky = next_number(&text);
    sample.cost.seconds = (double)next_number(&text) / 1e6;
    sample.cost.work = next_number(&text);
    sample.cost.engine = gt_engine_parse(next_field(&text, ","));
    if (!run || sample.status == GT_STATUSES)
        return;
    sample.run = *run;
    sample.cost.has_coverage = (*run)->has_coverage;
    sample.cause = *text ? intern_cause(r, text) : NULL;
    GT_PUSH(r->journal->arena, &track->samples, sample);
}

static void read_track(reader *r, json_t *row)
{
    const char *target, *name, *device, *packed;
    if (json_unpack(row, "[s, s, s, s]", &target, &name, &device, &packed) != 0)
        return;
    gt_arena *arena = r->journal->arena;
    gt_track *track =
        gt_journal_track(r->journal, gt_arena_strdup(arena, target), gt_arena_strdup(arena, name),
                         gt_arena_strdup(arena, device));
    gt_buffer copy = {0};
    gt_buffer_puts(&copy, packed);
    for (char *rest = copy.data; rest && *rest && track->samples.count < GT_KEPT_RUNS;)
        read_sample(r, track, next_field(&rest, " "));
    gt_buffer_close(&copy);
}

static bool read_line(void *context, char *line, size_t length)
{
    reader *r = context;
    json_t *row = json_loadb(line, length, 0, NULL);
    if (json_is_array(row))
        read_track(r, row);
    else if (json_object_get(row, "format"))
        r->format = json_integer_value(json_object_get(row, "format"));
    else
        read_run(r->journal, row);
    json_decref(row);
    return r->format <= FORMAT;
}

/* That file tells which cases failed last, but not which of the others passed. */
static void import_failures(gt_journal *journal, const char *units_path)
{
    const gt_history *units = gt_history_load(journal->arena, units_path);
    const gt_journal_run *run = NULL;
    GT_EACH(gt_history_entry *const, entry, units->entries) {
        char *rest = gt_arena_strdup(journal->arena, (*entry)->key);
        const char *target = next_field(&rest, "\n");
        next_field(&rest, "\n");
        GT_EACH(const char *const, name, (*entry)->failed) {
            run = run ? run : gt_journal_add_run(journal, 0);
            gt_track *track = gt_journal_track(journal, target, *name, rest);
            if (!track->samples.count)
                GT_PUSH(journal->arena, &track->samples, (gt_sample){run, .status = GT_FAILED});
        }
    }
}

bool gt_journal_load(gt_journal *journal, const char *path, const char *units_path, gt_error *err)
{
    reader r = {.journal = journal};
    if (!gt_fs_each_line(path, read_line, &r))
        import_failures(journal, units_path);
    if (r.format <= FORMAT)
        return true;
    gt_error_set(err, (gt_location){.file = path},
                 "it is in format %lld, and this gputest reads format %d", (long long)r.format,
                 FORMAT);
    return GT_HINT(err, "use the newer gputest that wrote it, or delete the file");
}

static void write_run(FILE *out, const gt_journal_run *run)
{
    gt_json_write(out, "",
                  json_pack("{s:I, s:I, s:o*, s:o*, s:b, s:b, s:o*}", "run",
                            (json_int_t)run->number, "time", (json_int_t)run->time, "commit",
                            gt_json_text(run->git.commit), "branch", gt_json_text(run->git.branch),
                            "dirty", run->git.dirty, "coverage", run->has_coverage, "whole",
                            run->is_whole ? json_true() : NULL));
    fputc('\n', out);
}

/* The samples are packed into one string, which costs a tenth of what JSON values would. */
static void write_track(FILE *out, const gt_track *track)
{
    gt_json_write(out, "[", gt_json_text(track->target));
    gt_json_write(out, ",", gt_json_text(track->name));
    gt_json_write(out, ",", gt_json_text(track->device));
    GT_EACH(const gt_sample, s, track->samples) {
        const char *engine = gt_engine_names[s->cost.engine], *cause = s->cause ? s->cause : "";
        fprintf(out, "%s%" PRId64 ",%s,%d,%" PRId64 ",%" PRId64 ",%s,%.*s",
                s == track->samples.items ? ",\"" : " ", s->run->number, gt_status_names[s->status],
                s->flaky, (int64_t)(s->cost.seconds * 1e6 + 0.5), s->cost.work,
                engine ? engine : "", (int)strspn(cause, CAUSE_LETTERS), cause);
    }
    fputs("\"]\n", out);
}

static void write_lines(FILE *out, const void *context)
{
    const gt_journal *journal = context;
    gt_arena *arena = gt_arena_open();
    bool *is_used = gt_arena_alloc(arena, journal->runs.count * sizeof *is_used);
    GT_EACH(gt_track *const, track, journal->tracks) {
        GT_EACH(const gt_sample, sample, (*track)->samples)
            is_used[find_run(journal, sample->run->number) - journal->runs.items] = true;
    }
    fprintf(out, "{\"format\": %d}\n", FORMAT);
    for (uint32_t i = 0; i < journal->runs.count; i++) {
        if (is_used[i])
            write_run(out, journal->runs.items[i]);
    }
    GT_EACH(gt_track *const, track, journal->tracks) {
        if ((*track)->samples.count)
            write_track(out, *track);
    }
    gt_arena_close(arena);
}

bool gt_journal_save(const gt_journal *journal, const char *path, gt_error *err)
{
    return gt_output_replace(path, write_lines, journal, err);
}
