#include "compile.h"

#include "base/path.h"
#include "base/text.h"
#include "command.h"
#include "instrument.h"
#include "missing.h"
#include "ptx/steps.h"
#include "rewritten.h"

#include <string.h>

/* `clang` is NULL for the source front end. */
typedef struct {
    const gt_clang *clang;
    const char *why_source;
} choice;

static const char *reason_to_rewrite(const gt_driver *driver, gt_engine_choice engine)
{
    const gt_nvcc_options *options = &driver->options;
    if (engine == GT_ENGINE_SOURCE)
        return "it was asked for";
    if (!options->engine && options->device_debug && !options->checks)
        return "with -G, a debugger can step through its kernels";
    return NULL;
}

/* Fails if only the ptx front end will do, and cannot be had. */
static bool choose(gt_driver *driver, gt_engine_choice engine, choice *chosen)
{
    *chosen =
        (choice){.why_source = engine == GT_ENGINE_PTX ? NULL : reason_to_rewrite(driver, engine)};
    if (!chosen->why_source)
        chosen->clang = gt_clang_find(driver, gt_ptx_try, &chosen->why_source);
    if (chosen->clang || engine != GT_ENGINE_PTX)
        return true;
    gt_error_set(driver->err, GT_NOWHERE, "the ptx front end cannot be used: %s",
                 chosen->why_source);
    return GT_HINT(driver->err, "install clang %d or later, or name one in GPUTEST_SIM_CLANG",
                   GT_OLDEST_CLANG);
}

bool gt_print_front_end(gt_driver *driver)
{
    choice chosen;
    if (!choose(driver, driver->options.engine, &chosen))
        return false;
    if (chosen.clang)
        printf("ptx: clang %s, %s\n", chosen.clang->version, chosen.clang->path);
    else
        printf("source: %s\n", chosen.why_source);
    return true;
}

static gt_strings host_file_command(gt_driver *driver, gt_input source)
{
    gt_strings command = gt_command_start(driver, source, gt_command_optimization(driver, source));
    gt_strings_add_all(driver->arena, &command, driver->options.host_flags);
    gt_command_add_version(driver, &command);
    gt_command_add_source(driver, &command, source);
    return command;
}

static bool compile_host_file(gt_driver *driver, gt_input source, const char *object)
{
    gt_strings command = host_file_command(driver, source);
    gt_command_add_dependency_flags(driver, &command, object);
    gt_strings_add(driver->arena, &command, "-c");
    if (gt_command_run(driver, command, object))
        return true;
    if (!driver->err->message)
        gt_explain_missing_in_file(driver, host_file_command(driver, source), NULL);
    return false;
}

/* Says nothing unless it works: the user is then better served by what clang said. */
static bool fall_back(gt_driver *driver, gt_input source, const char *object, const char *refusal)
{
    gt_buffer said = {0};
    gt_error err = {0}, *own = driver->err;
    driver->held = &said;
    driver->err = &err;
    bool ok = gt_rewritten_compile(
        driver, source, object,
        gt_format(driver->arena, "clang refused %s: %s", gt_path_name(source.text), refusal));
    driver->held = NULL;
    driver->err = own;
    if (ok)
        fprintf(
            stderr,
            "%s: warning: this file goes through the source front end, since clang says: %s\n%s",
            source.text, refusal, gt_buffer_text(&said));
    gt_error_clear(&err);
    gt_buffer_close(&said);
    return ok;
}

static bool report(gt_driver *driver, const gt_ptx_outcome *outcome)
{
    fputs(outcome->said, stderr);
    if (!outcome->ok && !driver->err->message && outcome->refused_command.count)
        gt_explain_missing_in_file(driver, outcome->refused_command, outcome->said);
    return outcome->ok;
}

static bool compile_cuda(gt_driver *driver, gt_input source, const char *object)
{
    choice chosen;
    if (!choose(driver, driver->options.engine, &chosen) ||
        (driver->options.checks && !gt_instrument_is_possible(driver)))
        return false;
    if (!chosen.clang)
        return gt_rewritten_compile(driver, source, object, NULL);
    gt_ptx_outcome outcome = gt_ptx_compile(driver, chosen.clang, source, object);
    if (outcome.ok || driver->err->message || driver->options.engine == GT_ENGINE_PTX)
        return report(driver, &outcome);
    return (!outcome.crosses_spaces && fall_back(driver, source, object, outcome.first_error)) ||
           report(driver, &outcome);
}

bool gt_compile(gt_driver *driver, gt_input source, const char *object)
{
    if (!driver->options.dry_run)
        remove(gt_command_beside(driver->arena, object, ".gcno"));
    if (source.kind == GT_INPUT_CUDA)
        return compile_cuda(driver, source, object);
    return compile_host_file(driver, source, object);
}

/* A command that reads `source` as host code; empty on failure. */
static gt_strings reading_command(gt_driver *driver, gt_input source)
{
    choice chosen;
    if (source.kind != GT_INPUT_CUDA)
        return host_file_command(driver, source);
    if (!choose(driver, driver->options.engine, &chosen))
        return (gt_strings){0};
    return chosen.clang ? gt_ptx_reading_command(driver, chosen.clang, source)
                        : gt_rewritten_command(driver, source);
}

static bool has_cccl_that_refuses(gt_driver *driver, gt_input source)
{
    const char *said;
    gt_strings command = reading_command(driver, source);
    if (!command.count)
        return false;
    GT_STRINGS_ADD(driver->arena, &command, "-M", "-MF", gt_driver_scratch(driver, ".d"));
    return !gt_driver_ask(driver, command, &said) &&
           strstr(said, "CCCL_IGNORE_DEPRECATED_CPP_DIALECT");
}

bool gt_fit_standard_to_cccl(gt_driver *driver)
{
    gt_nvcc_options *options = &driver->options;
    const char *asked = options->standard;
    if (!asked || options->dry_run || strcmp(asked, "c++17") >= 0)
        return true;
    GT_EACH(const gt_input, input, options->inputs) {
        if (input->kind >= GT_INPUT_LINKED || input->kind == GT_INPUT_C ||
            !has_cccl_that_refuses(driver, *input))
            continue;
        fprintf(stderr, "%s: warning: compiled as c++17, since the installed CCCL refuses %s\n",
                input->text, asked);
        options->standard = "c++17";
        break;
    }
    return !driver->err->message;
}

bool gt_preprocess(gt_driver *driver, gt_input source, const char *output)
{
    gt_strings command = reading_command(driver, source);
    if (!command.count)
        return false;
    gt_strings_add(driver->arena, &command, "-E");
    return gt_command_run(driver, command, output);
}

bool gt_list_dependencies(gt_driver *driver, gt_input source, const char *output)
{
    gt_strings command = reading_command(driver, source);
    if (!command.count)
        return false;
    gt_command_add_dependency_flags(driver, &command, NULL);
    return gt_command_run(driver, command, output);
}

bool gt_write_device_code(gt_driver *driver, gt_input source, const char *output)
{
    const char *why = "it has no PTX";
    const gt_clang *clang =
        driver->options.engine == GT_ENGINE_SOURCE ? NULL : gt_clang_find(driver, gt_ptx_try, &why);
    if (!clang)
        return GT_FAIL(driver->err, ((gt_location){source.text, 1, 0}),
                       "sim-unsupported: compiling to PTX, a cubin or a fatbin with the source "
                       "front end (%s)",
                       why);
    gt_ptx_outcome outcome = gt_ptx_write_module(driver, clang, source, output);
    return report(driver, &outcome);
}
