#include "steps.h"

#include "assembler.h"
#include "base/path.h"
#include "base/text.h"
#include "compiler/command.h"
#include "device.h"
#include "diagnostics.h"
#include "host.h"
#include "host_flags.h"
#include "module.h"
#include "notes.h"
#include "openmp.h"
#include "platform/fs.h"
#include "reading.h"
#include "scopes.h"
#include "statics.h"
#include "targets.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    gt_driver *driver;
    gt_passes passes;
    gt_sources sources;
    gt_buffer said;
    gt_sides sides;
    gt_counters host_counters, device_counters;
    gt_notes notes; /* its version is 0 without coverage */
} job;

static void open_job(job *j, gt_driver *driver, const gt_clang *clang, gt_input source)
{
    *j = (job){.driver = driver, .passes = gt_passes_plan(driver, clang, source)};
    j->sources = gt_passes_sources(&j->passes);
    driver->held = &j->said;
}

static gt_ptx_outcome close_job(job *j, bool ok)
{
    j->driver->held = NULL;
    const char *said = gt_buffer_finish(&j->said, j->driver->arena);
    return (gt_ptx_outcome){ok, said, ok ? NULL : gt_diagnostics_summary(j->driver->arena, said),
                            j->sides.refused_command, j->sides.crosses_spaces};
}

/* A crash of clang's is a refusal like any other. */
static bool run(job *j, gt_strings command, const char *output)
{
    if (gt_command_run(j->driver, command, output))
        return true;
    if (j->driver->err->message)
        gt_error_describe(&j->said, j->driver->err, GT_NVCC_NAME);
    gt_error_clear(j->driver->err);
    return false;
}

/* Returns the file's path, or NULL. */
static const char *save(job *j, const gt_ir *ir)
{
    const char *path = gt_driver_scratch(j->driver, ".ll");
    gt_buffer text = {0};
    gt_ir_write(ir, &text);
    bool ok = gt_fs_write(path, gt_buffer_text(&text), text.length, j->driver->err);
    gt_buffer_close(&text);
    return ok ? path : NULL;
}

/* Runs a pass over `ir`, and returns the text that it makes, or NULL. */
static const char *transform(job *j, const gt_ir *ir,
                             gt_strings (*command)(const gt_passes *, const char *))
{
    const char *input = save(j, ir), *output = gt_driver_scratch(j->driver, ".out");
    return input && run(j, command(&j->passes, input), output) ? gt_driver_read(j->driver, output)
                                                               : NULL;
}

static gt_strings pragmas_of(job *j)
{
    gt_arena *arena = j->driver->arena;
    const gt_nvcc_options *options = &j->driver->options;
    gt_strings pragmas = {0};
    if (options->checks)
        gt_strings_add(arena, &pragmas, "checked");
    if (options->relocatable)
        gt_strings_add(arena, &pragmas, "relocatable");
    if (options->code.count)
        gt_strings_add(arena, &pragmas,
                       gt_format(arena, "code %s", gt_strings_join(arena, options->code, " ")));
    if (j->device_counters.kept)
        gt_strings_add(arena, &pragmas,
                       gt_format(arena, "coverage %s",
                                 gt_notes_describe_counts(arena, &j->notes, &j->device_counters)));
    return pragmas;
}

/* NULL on failure. */
static const char *make_module(job *j)
{
    gt_arena *arena = j->driver->arena;
    const gt_nvcc_options *options = &j->driver->options;
    gt_module_facts facts = {.target = gt_passes_target(&j->passes),
                             .annotations = gt_module_take_annotations(j->sides.device)};
    gt_module_keep_inline_functions(j->sides.device);
    gt_statics_unite(j->sides.device);
    gt_device_edits edits =
        options->checks ? gt_device_add_checks(j->sides.device, &j->sources) : (gt_device_edits){0};
    if (!j->sides.host)
        gt_statics_keep(j->sides.device, &edits);
    const char *text = transform(j, j->sides.device, gt_passes_optimizing);
    if (!text)
        return NULL;
    gt_ir *optimized = gt_ir_read(arena, text);
    gt_device_restore(optimized, &edits);
    if (j->notes.version)
        gt_counters_merge(optimized, &j->device_counters);
    facts.frames = gt_frames_number(optimized, &j->sources);
    facts.pragmas = pragmas_of(j);
    text = transform(j, optimized, gt_passes_writing_ptx);
    const char *module = text ? gt_module_finish(arena, text, &facts) : NULL;
    /* With no architecture named, the code is for any GPU. */
    bool is_refused =
        module && options->code.count &&
        !gt_targets_check(arena, module, options->arch, options->arch_variant, j->driver->err);
    return is_refused ? NULL : module;
}

static bool add_coverage(job *j, const char *object)
{
    gt_arena *arena = j->driver->arena;
    const char *dir = gt_fs_real_path(arena, ".");
    j->notes = (gt_notes){j->passes.clang->system.gcov_version, dir,
                          gt_path_join(arena, dir, gt_command_beside(arena, object, ".gcda")),
                          &j->host_counters, &j->device_counters};
    if (!j->notes.version || j->driver->options.dry_run)
        return true;
    if (j->sides.host)
        j->host_counters = gt_counters_add_to_host(j->sides.host, &j->sources);
    j->device_counters = gt_counters_add_to_device(j->sides.device, &j->sources);
    if (j->sides.host)
        gt_host_attach_counters(j->sides.host, j->host_counters.kept,
                                gt_notes_describe_counts(arena, &j->notes, &j->host_counters));
    gt_buffer bytes = {0};
    gt_notes_write(&j->notes, &bytes);
    bool ok = gt_fs_write(gt_command_beside(arena, object, ".gcno"), bytes.data, bytes.length,
                          j->driver->err);
    gt_buffer_close(&bytes);
    return ok;
}

static bool can_link(job *j)
{
    const char *lacking =
        j->passes.clang->system.is_clang ? NULL : gt_openmp_redirect(j->sides.host);
    if (!lacking)
        return true;
    gt_buffer_printf(
        &j->said,
        "%s:1:1: error: an OpenMP directive needs %s, from a runtime that only clang links; "
        "pass -ccbin clang++\n",
        j->passes.source.text, lacking);
    return false;
}

/* Its device code is still to be added. */
static gt_manifest start_manifest(const job *j, const char *object)
{
    gt_arena *arena = j->driver->arena;
    const gt_nvcc_options *options = &j->driver->options;
    const char *dir = gt_fs_real_path(arena, "."), *source = j->passes.source.text;
    gt_manifest manifest = {.is_relocatable = options->relocatable, .source = source, .object = ""};
    uint64_t id =
        gt_hash(gt_hash(gt_hash(0, dir), source), gt_strings_join(arena, options->arguments, "\n"));
    manifest.id = gt_format(arena, "%" PRIx64, id);
    if (!options->relocatable || options->engine == GT_ENGINE_PTX)
        return manifest;
    manifest.dir = dir;
    manifest.object = object;
    gt_strings_add_all(arena, &manifest.arguments, options->arguments);
    GT_STRINGS_ADD(arena, &manifest.arguments, "-ccbin", j->driver->compiler);
    return manifest;
}

static bool embed(job *j, const char *module, const char *object)
{
    gt_arena *arena = j->driver->arena;
    gt_manifest manifest = start_manifest(j, object);
    if (!j->driver->options.dry_run && !gt_assembler_check(j->driver, module, &manifest))
        return false;
    gt_buffer assembly = {0};
    gt_manifest_assemble(arena, &manifest, &assembly);
    gt_ir_add_assembly(j->sides.host, gt_buffer_finish(&assembly, arena));
    gt_host_embed_module(j->sides.host, module);
    if (manifest.dir)
        gt_host_disable_with(j->sides.host, gt_format(arena, GT_REPLACED_PREFIX "%s", manifest.id));
    return true;
}

static bool make_object(job *j, const char *object)
{
    if (!j->driver->options.relocatable)
        gt_host_share_variables(j->sides.host, j->sides.device);
    if (gt_host_wants_module(j->sides.host, j->sides.device) || j->driver->options.dry_run) {
        const char *module = make_module(j);
        if (!module || !embed(j, module, object))
            return false;
    }
    if (j->driver->options.checks)
        gt_scopes_mark_ends(j->sides.host);
    gt_host_rename_stubs(j->sides.host);
    const char *path = save(j, j->sides.host);
    return path && run(j, gt_passes_writing_object(&j->passes, path), object);
}

static gt_ptx_outcome compile(gt_driver *driver, const gt_clang *clang, gt_input source,
                              const char *object, bool is_trial)
{
    job j;
    open_job(&j, driver, clang, source);
    j.passes.is_trial = is_trial;
    j.sides = gt_read_sides(&j.passes, object, true);
    bool ok = j.sides.ok && can_link(&j) && add_coverage(&j, object) && make_object(&j, object);
    return close_job(&j, ok);
}

gt_ptx_outcome gt_ptx_compile(gt_driver *driver, const gt_clang *clang, gt_input source,
                              const char *object)
{
    return compile(driver, clang, source, object, false);
}

gt_ptx_outcome gt_ptx_write_module(gt_driver *driver, const gt_clang *clang, gt_input source,
                                   const char *output)
{
    job j;
    open_job(&j, driver, clang, source);
    j.sides = gt_read_sides(&j.passes, output, false);
    /* An object of the same source may lie beside it, and has notes of its own. */
    bool ok = j.sides.ok && add_coverage(&j, gt_format(driver->arena, "%s.o", output));
    const char *module = ok ? make_module(&j) : NULL;
    /* A cubin or a fatbin says where it ends, so programs add no NUL to it as they do to PTX. */
    bool is_binary = !gt_text_equal(driver->options.device_suffix, ".ptx");
    if (!module || driver->options.dry_run)
        return close_job(&j, module);
    gt_manifest unused = start_manifest(&j, output);
    return close_job(&j, (!is_binary || gt_assembler_check(driver, module, &unused)) &&
                             gt_fs_write(output, module, strlen(module) + is_binary, driver->err));
}

gt_strings gt_ptx_reading_command(gt_driver *driver, const gt_clang *clang, gt_input source)
{
    gt_passes passes = gt_passes_plan(driver, clang, source);
    gt_strings probe = gt_passes_reading(&passes, GT_HOST_SIDE);
    const char *said;
    GT_STRINGS_ADD(driver->arena, &probe, "-E", "-###");
    if (passes.host_flags.count && !gt_driver_ask(driver, probe, &said))
        gt_host_flags_drop_refused(driver->arena, &passes.host_flags, said);
    return gt_passes_reading(&passes, GT_HOST_SIDE);
}

const char *gt_ptx_try(gt_driver *driver, const gt_clang *clang)
{
    static const char kernel[] = "__global__ void k(float *x, int i) {\n"
                                 "  __shared__ float s[2];\n"
                                 "  float a[2];\n"
                                 "  if (i < 0) return;\n"
                                 "  a[i] = s[threadIdx.x] = sqrtf(*x);\n"
                                 "  __syncthreads();\n"
                                 "  atomicAdd(x, a[0] + s[1]);\n"
                                 "}\n"
                                 "void launch(float *x) { k<<<1, 2>>>(x, 0); }\n";
    gt_arena *arena = driver->arena;
    gt_error err = {0};
    gt_driver plain = *driver;
    gt_input source = {GT_INPUT_CUDA, gt_driver_scratch(&plain, ".cu")};
    plain.err = &err;
    gt_nvcc_options_parse(arena, gt_strings_split(arena, "--sim-checks", " "), &plain.options,
                          &err);
    gt_ptx_outcome outcome = {0};
    if (gt_fs_create(source.text, kernel, &err))
        outcome = compile(&plain, clang, source, gt_driver_scratch(&plain, ".o"), true);
    driver->scratch_files = plain.scratch_files;
    const char *why = gt_arena_strdup(arena, err.message);
    gt_error_clear(&err);
    return why || outcome.ok ? why : outcome.first_error;
}
