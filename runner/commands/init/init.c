#include "init/init.h"

#include "base/text.h"
#include "config/yaml.h"
#include "init/builds.h"

#include <string.h>

static bool write_offers(gt_draft *draft, gt_offers offers, gt_offer_rank rank, bool only_cuda)
{
    bool any = false;
    GT_EACH(gt_offer, offer, offers) {
        if (offer->rank == rank && (offer->uses_cuda || !only_cuda) && !offer->is_written) {
            gt_offer_write(draft, offer);
            any = true;
        }
    }
    return any;
}

static bool any_uses_cuda(gt_offers offers)
{
    bool found = false;
    GT_EACH(const gt_offer, offer, offers)
        found |= offer->uses_cuda;
    return found;
}

static bool tests_use_cuda(const gt_draft *draft, gt_offers offers)
{
    bool found = false;
    GT_EACH(const gt_offer, offer, offers)
        found |= offer->is_written && offer->uses_cuda;
    GT_EACH(const gt_source *const, source, draft->tested)
        found |= gt_text_ends_with((*source)->path, ".cu");
    return found;
}

static bool has_working(gt_offers offers, gt_offer_rank rank, bool with_cuda)
{
    bool found = false;
    GT_EACH(const gt_offer, offer, offers)
        found |= offer->rank == rank && !offer->is_unchecked && !offer->broken &&
                 (offer->uses_cuda || !with_cuda);
    return found;
}

/* A build that does not configure stays, so that a run says why, unless another has such tests. */
static void replace_broken(gt_offers offers)
{
    GT_EACH(gt_offer, offer, offers) {
        if (!offer->broken || !has_working(offers, GT_OFFER_TEST, offer->uses_cuda))
            continue;
        if (offer->devices == offer->broken) {
            offer->rank = GT_OFFER_DOUBTFUL;
        } else {
            offer->devices &= ~offer->broken;
            offer->uses_cuda = false;
        }
    }
}

static bool any_falls_short(gt_offers offers)
{
    bool found = false;
    GT_EACH(const gt_offer, offer, offers)
        found |= offer->is_partial || (offer->broken & offer->devices);
    return found;
}

/* The project's own build knows its flags, so it comes first. Programs that do not look like tests
 * are a last resort, as in a folder of samples, or where no test reaches the CUDA code. */
static void choose_targets(gt_draft *draft, gt_offers offers)
{
    replace_broken(offers);
    bool found = write_offers(draft, offers, GT_OFFER_TEST, false) || gt_draft_loose(draft, false);
    /* Tests that the project's own build cannot make may well not be made at all. */
    bool is_shaky = any_falls_short(offers) && !has_working(offers, GT_OFFER_TEST, true);
    if (found && (is_shaky || !tests_use_cuda(draft, offers)))
        write_offers(draft, offers, GT_OFFER_PROGRAM,
                     !is_shaky || has_working(offers, GT_OFFER_TEST, false));
    /* Python tests in a project that is no Python package are often only those of its bindings. */
    if (!found && !gt_scan_is_python_package(draft->arena, draft->scan, ".") &&
        any_uses_cuda(offers))
        found = write_offers(draft, offers, GT_OFFER_PROGRAM, false);
    found |= gt_draft_pytest(draft);
    if (!found && !write_offers(draft, offers, GT_OFFER_PROGRAM, false) &&
        !write_offers(draft, offers, GT_OFFER_DOUBTFUL, false))
        gt_draft_loose(draft, true);
}

/* Names it and the later ones that are left out for the same reason, unless an earlier one has. */
static void note_doubt(gt_draft *draft, gt_offers offers, const gt_offer *first)
{
    enum { MOST_NAMES = 3 };
    gt_arena *arena = draft->arena;
    gt_strings names = {0};
    GT_EACH(const gt_offer, offer, offers) {
        if (offer->is_written || !gt_text_equal(offer->doubt, first->doubt))
            continue;
        if (offer < first)
            return;
        gt_strings_add_new(arena, &names, gt_format(arena, "'%s'", offer->name));
    }
    uint32_t all = names.count;
    names.count = all < MOST_NAMES ? all : MOST_NAMES;
    gt_strings_add(
        arena, &draft->notes,
        gt_format(arena, "%s%s %s. %s", gt_strings_join(arena, names, ", "),
                  all > names.count ? gt_format(arena, " and %u more", all - names.count) : "",
                  all > 1 ? "are left out, each for this reason" : "is left out", first->doubt));
}

static void note_left_out(gt_draft *draft, gt_offers offers)
{
    gt_arena *arena = draft->arena;
    GT_EACH(const gt_offer, offer, offers) {
        if (offer->is_written)
            continue;
        if (offer->doubt)
            note_doubt(draft, offers, offer);
        /* They may say why its build has no tests to offer. */
        GT_EACH(const char *const, note, offer->notes) {
            if (!gt_strings_contain(draft->noted, *note))
                gt_strings_add(arena, &draft->notes,
                               gt_format(arena, "'%s' is left out. %s", offer->name, *note));
            gt_strings_add(arena, &draft->noted, *note);
        }
    }
}

static const gt_node *value_of(const gt_node *map, const char *key)
{
    GT_EACH_ENTRY(entry, map) {
        if (strcmp(entry[0]->text, key) == 0)
            return entry[1];
    }
    return NULL;
}

static bool runs_on(const gt_node *target, const char *device)
{
    const gt_node *devices = value_of(target, "devices");
    if (!devices || devices->kind == GT_NODE_TEXT)
        return !devices || strcmp(devices->text, device) == 0;
    GT_EACH(const gt_node *const, each, devices->items) {
        if (strcmp((*each)->text, device) == 0)
            return true;
    }
    return false;
}

/* Any machine can run these two, so a run that tests nothing on them is incomplete. */
static void write_requirement(gt_arena *arena, const gt_node *targets, gt_buffer *out)
{
    static const char *const devices[] = {"cpu", "sim"};
    gt_strings required = {0};
    for (size_t i = 0; i < GT_COUNT(devices); i++) {
        GT_EACH_ENTRY(entry, targets) {
            if (runs_on(entry[1], devices[i]))
                gt_strings_add_new(arena, &required, devices[i]);
        }
    }
    if (required.count)
        gt_buffer_printf(out, "require: [%s]  # a run fails unless tests really ran there\n",
                         gt_strings_join(arena, required, ", "));
}

static const char *assemble(gt_draft *draft, gt_error *err)
{
    gt_arena *arena = draft->arena;
    const char *checks = gt_buffer_finish(&draft->checks, arena);
    const char *targets = gt_buffer_finish(&draft->targets, arena);
    const char *kernels = gt_buffer_finish(&draft->kernels, arena);
    const gt_node *parsed =
        *targets ? gt_yaml_parse(arena, "the draft", targets, strlen(targets), err) : NULL;
    if (!parsed)
        return NULL;
    gt_buffer out = {0};
    gt_buffer_puts(&out, "## 'gputest run' tests each target on the CPU, on a simulated GPU (sim) "
                         "and on any real one\n"
                         "## (cuda), unless it gives 'devices'. 'gputest list' shows what would "
                         "run.\nversion: 1\n");
    write_requirement(arena, parsed, &out);
    gt_buffer_puts(&out, draft->notes.count ? "\n" : "");
    GT_EACH(const char *, note, draft->notes)
        gt_draft_comment(arena, &out, "##", gt_format(arena, "TODO: %s", *note));
    gt_buffer_printf(&out, "\n%s%s%stargets:\n%s%s", *checks ? "checks:\n" : "", checks,
                     *checks ? "\n" : "", targets, kernels);
    return gt_buffer_finish(&out, arena);
}

bool gt_init_draft(gt_arena *arena, gt_supervisor *supervisor, gt_init *init, gt_error *err)
{
    gt_scan scan = gt_scan_project(arena);
    gt_draft draft = {.arena = arena, .scan = &scan, .supervisor = supervisor};
    gt_offers offers = {0};
    bool ok = gt_builds_survey(&draft, &offers, err);
    gt_tryout_close(draft.tryout);
    if (!ok)
        return false;
    choose_targets(&draft, offers);
    note_left_out(&draft, offers);
    gt_draft_kernels(&draft);
    gt_strings_add_all(arena, &draft.doubts, draft.notes);
    *init = (gt_init){assemble(&draft, err), draft.found, draft.doubts};
    return !err->message;
}
