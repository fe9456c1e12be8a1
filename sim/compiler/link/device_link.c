#include "device_link.h"

#include "base/path.h"
#include "base/text.h"
#include "compiler/command.h"
#include "compiler/rewritten.h"
#include "plan.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <string.h>

/* NULL if the linker will take a shared library, whose device code is its own affair. */
static const char *find_archive(gt_arena *arena, gt_strings inputs, const char *name)
{
    GT_EACH(const char *, input, inputs) {
        if (!gt_text_starts_with(*input, "-L"))
            continue;
        const char *dir = *input + strlen("-L");
        const char *path = *name == ':' ? gt_path_join(arena, dir, name + 1)
                                        : gt_format(arena, "%s/lib%s.a", dir, name);
        if (gt_fs_is_file(gt_format(arena, "%s/lib%s.so", dir, name)))
            return NULL;
        if (gt_fs_is_file(path))
            return path;
    }
    return NULL;
}

static gt_objects read_inputs(gt_driver *driver, gt_strings inputs)
{
    gt_arena *arena = driver->arena;
    gt_objects objects = {0};
    gt_map seen = {0};
    GT_EACH(const char *, input, inputs) {
        const char *path = *input;
        if (gt_text_starts_with(path, "-l"))
            path = find_archive(arena, inputs, path + strlen("-l"));
        else if (gt_text_starts_with(path, "-Wl,"))
            path += strlen("-Wl,");
        path = path ? gt_fs_real_path(arena, path) : NULL;
        if (!path || gt_map_get(&seen, path) || gt_path_inside(driver->toolkit, path))
            continue;
        gt_map_put(arena, &seen, path, path);
        gt_objects_read(arena, path, &objects);
    }
    return objects;
}

/* Coverage notes stay where an object is compiled to. Those of a twin go beside the notes of what
 * it replaces, where other links may be writing the same bytes. */
static bool compile_with_notes(gt_driver *twin, gt_replaced unit, const gt_map *shared,
                               const char *output)
{
    const char *beside = gt_command_beside(twin->arena, unit.manifest->object, ".source.o");
    gt_buffer bytes = {0};
    gt_strings_add(twin->arena, &twin->options.host_flags,
                   gt_format(twin->arena, "-frandom-seed=%s", unit.manifest->id));
    FILE *lock = gt_object_lock(unit.object);
    bool ok = gt_rewritten_compile_twin(twin, unit.manifest->source, beside, shared) &&
              gt_fs_read(beside, INT32_MAX, &bytes, twin->err) &&
              gt_fs_write(output, bytes.data, bytes.length, twin->err);
    remove(beside);
    if (lock)
        fclose(lock);
    gt_buffer_close(&bytes);
    return ok;
}

/* With the options that made the object, and in the folder where they did. */
static bool compile_twin(gt_driver *driver, gt_replaced unit, const gt_map *shared,
                         const char *output)
{
    const gt_manifest *manifest = unit.manifest;
    const char *here = gt_fs_real_path(driver->arena, ".");
    gt_driver twin = {driver->arena, .err = driver->err};
    bool ok = gt_system_change_dir(manifest->dir, driver->err) &&
              gt_nvcc_options_parse(twin.arena, manifest->arguments, &twin.options, twin.err) &&
              gt_driver_open(&twin);
    twin.options.dependency_flag = NULL;
    twin.options.verbose = driver->options.verbose;
    if (ok && gt_driver_has_coverage(&twin))
        ok = compile_with_notes(&twin, unit, shared, output);
    else if (ok)
        ok = gt_rewritten_compile_twin(&twin, manifest->source, output, shared);
    gt_driver_close(&twin);
    return gt_system_change_dir(here, driver->err) && ok;
}

/* Returns the twin's object, or NULL. */
static const char *make_twin(gt_driver *driver, gt_replaced unit, const gt_map *shared)
{
    const char *source = unit.manifest->source;
    const char *twin = gt_path_join(driver->arena, gt_fs_real_path(driver->arena, "."),
                                    gt_driver_scratch(driver, ".o"));
    if (!unit.manifest->dir) {
        gt_error_set(driver->err, GT_NOWHERE,
                     "%s was compiled for the ptx front end, and shares device code with a file "
                     "of the source front end",
                     source);
        gt_error_set_hint(driver->err, "compile both with the same engine, or with 'auto'");
        return NULL;
    }
    fprintf(stderr,
            "%s: warning: this file goes through the source front end too, since it shares device "
            "code with one that does\n",
            source);
    return compile_twin(driver, unit, shared, twin) ? twin : NULL;
}

static bool make_twins(gt_driver *driver, const gt_link_plan *plan, gt_strings *twins)
{
    gt_map made = {0};
    GT_EACH(const gt_replaced, unit, plan->replaced) {
        if (!gt_map_get(&made, unit->manifest->id)) {
            const char *twin = make_twin(driver, *unit, &plan->shared);
            if (!twin)
                return false;
            gt_map_put(driver->arena, &made, unit->manifest->id, twin);
            gt_strings_add(driver->arena, twins, twin);
        }
        if (!gt_object_yield(unit->object, driver->err))
            return false;
    }
    return true;
}

static bool compile_symbols(gt_driver *driver, const gt_link_plan *plan, const char *output)
{
    gt_arena *arena = driver->arena;
    gt_buffer assembly = {0}, text = {0};
    GT_EACH(const char *const, symbol, plan->defined)
        gt_manifest_define(*symbol, true, &assembly);
    GT_EACH(const gt_need, need, plan->required)
        gt_manifest_require(arena, gt_manifest_marker(arena, need->name), need->place, &assembly);
    gt_buffer_puts(&text, "__asm__(");
    gt_text_quote_c(&text, gt_buffer_finish(&assembly, arena));
    gt_buffer_puts(&text, ");\n");
    const char *path = gt_driver_scratch(driver, ".cpp");
    gt_strings command = {0};
    GT_STRINGS_ADD(arena, &command, driver->compiler, "-c", path);
    return gt_fs_create(path, gt_buffer_finish(&text, arena), driver->err) &&
           gt_command_run(driver, command, output);
}

static bool carry_out(gt_driver *driver, const gt_link_plan *plan, const char *output)
{
    if (!plan->replaced.count)
        return compile_symbols(driver, plan, output);
    const char *symbols = gt_driver_scratch(driver, ".o");
    gt_strings command = {0};
    GT_STRINGS_ADD(driver->arena, &command, driver->compiler, "-r", "-nostdlib", symbols);
    return compile_symbols(driver, plan, symbols) && make_twins(driver, plan, &command) &&
           gt_command_run(driver, command, output);
}

static gt_link_plan plan_for(gt_driver *driver, gt_strings inputs)
{
    bool has_work = driver->target->has_ptx_front_end && !driver->options.dry_run;
    return gt_link_plan_make(driver->arena,
                             has_work ? read_inputs(driver, inputs) : (gt_objects){0});
}

bool gt_device_link(gt_driver *driver, gt_strings inputs, const char **object)
{
    gt_link_plan plan = plan_for(driver, inputs);
    *object = plan.defined.count || plan.required.count ? gt_driver_scratch(driver, ".o") : NULL;
    return !*object || carry_out(driver, &plan, *object);
}

bool gt_device_link_write(gt_driver *driver, gt_strings inputs, const char *output)
{
    gt_link_plan plan = plan_for(driver, inputs);
    return carry_out(driver, &plan, output);
}
