#include "reading.h"

#include "base/text.h"
#include "compiler/command.h"
#include "complaint.h"
#include "dependencies.h"
#include "dialect.h"
#include "host.h"
#include "host_flags.h"
#include "platform/fs.h"
#include "precompiled.h"
#include "spaces.h"

#include <string.h>

#define UNUSED_WARNING "-Wunused-function"

enum { MOST_ATTEMPTS = 12 };

typedef struct {
    gt_passes *passes;
    gt_driver *driver;
    const char *output, *placeholder;
    const char *device_list; /* of dependencies, if the host's is the one that is kept */
    gt_drafts drafts;
    gt_strings switches; /* the macros that our headers have been given */
    bool delays_templates, has_one_sided_drafts;
    gt_crossings crossings;     /* of the last attempt */
    const char *first_crossing; /* what clang said when it saw one on the side at hand */
    gt_warning_places unused;   /* static functions that nothing calls, if there is coverage */
    bool keeps_unused;
    bool has_given_up; /* so what clang says is for the user */
} reader;

static gt_strings reading_command(const reader *r, gt_side side)
{
    gt_strings command = gt_passes_reading(r->passes, side);
    gt_command_add_dependency_flags(r->driver, &command, r->output);
    if (side == GT_DEVICE_SIDE && gt_driver_has_coverage(r->driver))
        gt_strings_add(r->driver->arena, &command, UNUSED_WARNING);
    if (side == GT_DEVICE_SIDE && r->device_list)
        GT_STRINGS_ADD(r->driver->arena, &command, "-MF", r->device_list);
    return command;
}

static gt_ir *make_ir(const reader *r, gt_side side, gt_strings command)
{
    const char *path = gt_driver_scratch(r->driver, ".ll");
    gt_passes_add_ir_flags(r->passes, side, r->placeholder, &command);
    const char *text =
        gt_command_run(r->driver, command, path) ? gt_driver_read(r->driver, path) : NULL;
    return text ? gt_ir_read(r->driver->arena, text) : NULL;
}

static void forget_since(gt_buffer *said, size_t length)
{
    if (said->data)
        said->data[said->length = length] = '\0';
}

static gt_ir *attempt_side(const reader *r, gt_side side)
{
    gt_driver *driver = r->driver;
    gt_strings command = reading_command(r, side);
    bool is_plain =
        !r->passes->dialect_flags.count && !r->passes->is_trial && !driver->options.dry_run;
    const char *prelude = is_plain ? gt_precompiled_prelude(r->passes, side) : NULL;
    size_t start = driver->held->length;
    if (prelude)
        gt_precompiled_add_flags(driver->arena, &command, prelude);
    gt_ir *ir = make_ir(r, side, command);
    if (ir || !prelude ||
        !(driver->err->message ||
          gt_precompiled_is_refused(gt_buffer_text(driver->held) + start, prelude)))
        return ir;
    remove(prelude);
    gt_error_clear(driver->err);
    forget_since(driver->held, start);
    return make_ir(r, side, reading_command(r, side));
}

static bool set_dialect_flags(reader *r)
{
    gt_arena *arena = r->driver->arena;
    gt_strings *flags = &r->passes->dialect_flags;
    *flags = (gt_strings){0};
    GT_STRINGS_ADD(arena, flags, "-ferror-limit=200", "-D" GT_SPACES_DISCARD "(...)=");
    /* An error is mended where its text is, whatever a #line says. */
    if (!r->has_given_up)
        GT_STRINGS_ADD(arena, flags, "-Xclang", "-fno-diagnostics-use-presumed-location");
    gt_strings_add_all(arena, flags, r->switches);
    if (r->delays_templates)
        GT_STRINGS_ADD(arena, flags, "-fdelayed-template-parsing",
                       "-Wno-delayed-template-parsing-in-cxx20");
    GT_EACH(gt_draft *, each, r->drafts.all) {
        const gt_draft *draft = *each;
        const char *copy = gt_driver_scratch(r->driver, ".cu");
        if (!draft->is_changed)
            continue;
        if (!gt_fs_create(copy, draft->text, r->driver->err))
            return false;
        GT_STRINGS_ADD(arena, flags, "-Xclang", "-remap-file", "-Xclang",
                       gt_format(arena, "%s;%s", draft->path, copy));
    }
    return true;
}

/* Returns whether another attempt may fare better. nvcc looks into a template only once it is used,
 * so that is the last thing to try. */
static bool learn_from(reader *r, gt_side side, const char *said)
{
    gt_arena *arena = r->driver->arena;
    const gt_nvcc_options *options = &r->driver->options;
    gt_spaces_rules rules = {r->driver->toolkit, side == GT_DEVICE_SIDE, options->relocatable,
                             options->relaxed_constexpr};
    gt_diagnostics errors = gt_diagnostics_read(arena, said);
    if (gt_host_flags_drop_refused(arena, &r->passes->host_flags, said))
        return true;
    r->crossings = gt_spaces_crossings(&r->drafts, errors, rules);
    if (r->crossings.on_this_side && !r->first_crossing)
        r->first_crossing = gt_arena_strdup(arena, said);
    gt_dialect_mend(&r->drafts, errors);
    r->has_one_sided_drafts |= gt_spaces_mend(&r->drafts, errors, rules);
    bool has_new_switch = gt_dialect_switch(arena, &r->switches, said);
    if (gt_drafts_commit(&r->drafts) || has_new_switch)
        return set_dialect_flags(r);
    if (r->delays_templates || !errors.count || !errors.items->remarks.items->at.file ||
        errors.items->is_fatal)
        return false;
    r->delays_templates = true;
    return set_dialect_flags(r);
}

static bool crosses_spaces(const reader *r)
{
    return r->crossings.on_this_side || (r->crossings.once_widened && r->first_crossing);
}

/* As gcc does, it leaves out inline functions, and optimised host code, which need not link. */
static bool is_counted_unused(const reader *r, const gt_token *name)
{
    bool is_for_host = !gt_spot_declares(name, "__device__") || gt_spot_declares(name, "__host__");
    return !gt_spot_declares(name, "inline") && !gt_spot_declares(name, "__forceinline__") &&
           !gt_spot_declares(name, "constexpr") &&
           (!is_for_host ||
            gt_text_equal(gt_command_optimization(r->driver, r->passes->source), "0"));
}

/* Those of headers may be used by other files. Returns whether it marked any. */
static bool mark_unused(reader *r)
{
    GT_EACH(const gt_location, at, r->unused) {
        gt_spot name = gt_text_equal(at->file, r->passes->source.text)
                           ? gt_drafts_find(&r->drafts, *at)
                           : (gt_spot){0};
        if (name.token && is_counted_unused(r, name.token))
            gt_drafts_edit(
                &r->drafts, name.draft,
                (gt_edit){gt_spot_declaration(name.token)->text, 0, "__attribute__((used)) "});
    }
    return gt_drafts_commit(&r->drafts);
}

/* The user is told the places that #line directives give. */
static void renumber_errors(reader *r, gt_side side, size_t start)
{
    const char *text = gt_fs_read_text(r->driver->arena, r->passes->source.text);
    r->has_given_up = true;
    if (!r->passes->dialect_flags.count || !text || !strstr(text, "#line") || !set_dialect_flags(r))
        return;
    forget_since(r->driver->held, start);
    attempt_side(r, side);
}

/* If all attempts fail, `held` is left with the errors that could not be mended. */
static gt_ir *read_side(reader *r, gt_side side)
{
    gt_buffer *said = r->driver->held;
    size_t start = said->length;
    r->first_crossing = NULL;
    if (r->has_one_sided_drafts) {
        r->drafts = (gt_drafts){.arena = r->driver->arena};
        if (r->keeps_unused)
            mark_unused(r);
        set_dialect_flags(r);
    }
    for (int attempt = 1;; attempt++) {
        r->crossings = (gt_crossings){0};
        gt_ir *ir = attempt_side(r, side);
        if (ir && side == GT_DEVICE_SIDE) {
            if (!r->keeps_unused)
                r->unused = gt_diagnostics_warned(r->driver->arena, gt_buffer_text(said) + start,
                                                  UNUSED_WARNING);
            forget_since(said, start);
        }
        if (ir || r->driver->err->message)
            return ir;
        if (!learn_from(r, side, gt_buffer_text(said) + start) || attempt == MOST_ATTEMPTS)
            break;
        forget_since(said, start);
    }
    if (crosses_spaces(r) && !r->crossings.on_this_side) {
        forget_since(said, start);
        gt_buffer_puts(said, r->first_crossing);
    } else {
        renumber_errors(r, side, start);
    }
    return NULL;
}

static gt_sides read_both(reader *r, bool with_host)
{
    gt_sides sides = {.device = read_side(r, GT_DEVICE_SIDE)};
    if (sides.device && with_host)
        sides.host = read_side(r, GT_HOST_SIDE);
    sides.ok = sides.device && (sides.host || !with_host);
    return sides;
}

/* clang generates nothing for a static function that is not used, so its lines would not count as
 * missed, as they do with gcc. They need not compile, so `sides` stand if they do not. */
static gt_sides with_unused_functions(const reader *first, gt_sides sides)
{
    gt_driver *driver = first->driver;
    reader r = *first;
    size_t start = driver->held->length;
    r.drafts = (gt_drafts){.arena = driver->arena};
    r.has_one_sided_drafts = false;
    r.keeps_unused = true;
    gt_sides again =
        mark_unused(&r) && set_dialect_flags(&r) ? read_both(&r, sides.host) : (gt_sides){0};
    forget_since(driver->held, start);
    gt_error_clear(driver->err);
    return again.ok ? again : sides;
}

gt_sides gt_read_sides(gt_passes *passes, const char *output, bool with_host)
{
    gt_driver *driver = passes->driver;
    reader r = {passes, driver, output, gt_driver_scratch(driver, ".txt"),
                .drafts.arena = driver->arena};
    if (with_host && driver->options.dependency_flag && !driver->options.dry_run)
        r.device_list = gt_driver_scratch(driver, ".d");
    if (!gt_fs_create(r.placeholder, GT_HOST_PLACEHOLDER, driver->err))
        return (gt_sides){0};
    gt_sides sides = read_both(&r, with_host);
    if (sides.ok)
        sides = with_unused_functions(&r, sides);
    if (!sides.ok) {
        sides.refused_command =
            gt_passes_reading(passes, sides.device ? GT_HOST_SIDE : GT_DEVICE_SIDE);
        sides.crosses_spaces = crosses_spaces(&r);
    } else if (r.device_list) {
        sides.ok = gt_dependencies_merge(driver->arena, gt_command_dependency_file(driver, output),
                                         r.device_list, driver->options.phony_targets, driver->err);
    }
    return sides;
}
