#include "doctor/command.h"

#include "base/path.h"
#include "base/text.h"
#include "doctor/doctor.h"
#include "doctor/json.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/watchdog.h"
#include "results/verdict.h"
#include "text/console.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_console console;
    const char *heading; /* printed before the next row only */
} printer;

static void row(printer *p, const char *format, ...) GT_PRINTF(2, 3);
static void row(printer *p, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    gt_console_print(&p->console, GT_BOLD, "%-12s", p->heading);
    gt_console_print(&p->console, GT_PLAIN, "%s\n", gt_vformat(p->arena, format, args));
    va_end(args);
    p->heading = "";
}

static void end_section(printer *p, const char *if_empty)
{
    if (*p->heading)
        row(p, "%s", if_empty);
}

static const char *or_unknown(const char *version)
{
    return version ? version : "(version unknown)";
}

static void print_place(printer *p, const gt_place *place)
{
    gt_strings parts = {0};
    gt_strings_add(p->arena, &parts, gt_system_platform(p->arena));
    if (place->is_wsl)
        gt_strings_add(p->arena, &parts, "WSL");
    if (place->container)
        gt_strings_add(p->arena, &parts,
                       gt_format(p->arena, "in a container (%s)", place->container));
    if (place->slurm_job)
        gt_strings_add(p->arena, &parts, gt_format(p->arena, "Slurm job %s", place->slurm_job));
    if (place->is_slurm_login)
        gt_strings_add(p->arena, &parts, "Slurm login node");
    p->heading = "machine";
    row(p, "%s", gt_strings_join(p->arena, parts, ", "));
}

static void print_compiler(printer *p, const gt_compiler *compiler, const char *note)
{
    if (compiler->path)
        row(p, "%s %s  %s%s%s", gt_path_name(compiler->path), or_unknown(compiler->version),
            compiler->path, note, compiler->problem.id ? "  (does not work)" : "");
}

static void print_compilers(printer *p, const gt_survey *survey)
{
    p->heading = "compilers";
    GT_EACH(gt_compiler *const, compiler, survey->compilers)
        print_compiler(p, *compiler, "");
    GT_EACH(const gt_visual_studio, studio, survey->machine->studios)
        row(p, "cl %s  %s  (through vswhere)", or_unknown(studio->version),
            studio->cl ? studio->cl : studio->root);
    end_section(p, "none");
    p->heading = "toolkit";
    GT_EACH(const gt_toolkit, toolkit, survey->toolkits) {
        gt_strings archs = toolkit->archs;
        print_compiler(p, toolkit->nvcc,
                       !toolkit->is_active ? "  (not in use)"
                       : archs.count       ? gt_format(p->arena, "  for %s to %s", archs.items[0],
                                                       archs.items[archs.count - 1])
                                           : "");
    }
    end_section(p, "none");
}

static void print_front_end(printer *p, gt_front_end front_end)
{
    p->heading = "sim";
    if (front_end.engine == GT_ENGINE_PTX)
        row(p, "the ptx front end, through %s", front_end.reason);
    else if (front_end.engine == GT_ENGINE_SOURCE)
        row(p, "the source front end, since %s", front_end.reason);
    else
        row(p, "no front end: %.*s", (int)strcspn(front_end.reason, "\n"), front_end.reason);
}

static void print_gpus(printer *p, const gt_survey *survey)
{
    const gt_gpus *gpus = &survey->machine->gpus;
    const char *module = survey->place.kernel_module;
    p->heading = "driver";
    if (gpus->driver_version)
        row(p, "%s%ssupports CUDA %d.%d", module ? module : "", module ? ", " : "",
            gpus->driver_version / 1000, gpus->driver_version % 1000 / 10);
    end_section(p, gpus->is_unknown ? "does not answer" : "none");
    p->heading = "GPUs";
    for (uint32_t i = 0; i < gpus->list.count; i++)
        row(p, "cuda:%u  %s (sm_%d)", i, gpus->list.items[i].name, gpus->list.items[i].arch);
    end_section(p, "none");
    if (survey->place.visible_devices)
        row(p, "CUDA_VISIBLE_DEVICES is '%s'", survey->place.visible_devices);
    p->heading = "witness";
    if (gpus->list.count)
        row(p, "%s%s", gpus->cupti ? "watches through " : "cannot watch",
            gpus->cupti ? gpus->cupti : "");
}

static const char *describe_build(gt_arena *arena, const gt_framework *framework)
{
    if (framework->problem.id)
        return "cannot be imported";
    if (!framework->has_cuda)
        return "CPU only";
    gt_buffer text = {0};
    gt_buffer_printf(&text, "CUDA%s%s", framework->cuda ? " " : "",
                     framework->cuda ? framework->cuda : "");
    if (framework->archs.count)
        gt_buffer_printf(&text, ", for %s", gt_strings_join(arena, framework->archs, " "));
    if (framework->devices >= 0)
        gt_buffer_printf(&text, "; sees %d GPU%s", framework->devices,
                         gt_text_plural((size_t)framework->devices));
    return gt_buffer_finish(&text, arena);
}

static void print_python(printer *p, const gt_survey *survey)
{
    gt_strings absent = {0};
    p->heading = "python";
    row(p, "%s%s%s", survey->python ? or_unknown(survey->python_version) : "none",
        survey->python ? "  " : "", survey->python ? survey->python : "");
    if (!survey->python_version)
        return;
    GT_EACH(gt_framework *const, each, survey->machine->frameworks) {
        const gt_framework *framework = *each;
        if (framework->is_installed)
            row(p, "%s %s  %s", framework->name, or_unknown(framework->version),
                describe_build(p->arena, framework));
        else
            gt_strings_add(p->arena, &absent, framework->name);
    }
    if (absent.count)
        row(p, "not installed: %s", gt_strings_join(p->arena, absent, ", "));
    p->heading = "extensions";
    GT_EACH(const gt_extension, extension, survey->extensions)
        row(p, "%s  %s", extension->name,
            extension->archs.count ? gt_strings_join(p->arena, extension->archs, " ")
            : extension->uses_gpu  ? "calls CUDA libraries"
                                   : "no GPU code");
}

static size_t print_findings(printer *p, gt_findings findings, bool errors)
{
    size_t count = 0;
    GT_EACH(const gt_finding, finding, findings) {
        if (finding->is_error != errors)
            continue;
        count++;
        gt_console_print(&p->console, errors ? GT_BAD : GT_WARN, "\n%s: %s\n",
                         errors ? "Problem" : "Warning", finding->cause.id);
        gt_console_block(&p->console, GT_PLAIN, "  ", finding->cause.message, 6, true);
        if (finding->cause.hint)
            gt_console_print(&p->console, GT_PLAIN, "  remedy: %s\n", finding->cause.hint);
    }
    return count;
}

static void print_text(gt_arena *arena, const gt_survey *survey, gt_findings findings)
{
    printer p = {arena, gt_console_open(stdout), ""};
    print_place(&p, &survey->place);
    print_compilers(&p, survey);
    print_front_end(&p, survey->machine->front_end);
    print_gpus(&p, survey);
    print_python(&p, survey);
    size_t errors = print_findings(&p, findings, true),
           warnings = print_findings(&p, findings, false);
    if (findings.count)
        gt_console_print(&p.console, errors ? GT_BAD : GT_WARN, "\n%zu problem%s, %zu warning%s.\n",
                         errors, gt_text_plural(errors), warnings, gt_text_plural(warnings));
    else
        gt_console_print(&p.console, GT_GOOD, "\nAll of it fits together.\n");
}

int gt_command_doctor(gt_arena *arena, bool as_json, gt_error *err)
{
    const char *scratch_dir = gt_fs_make_temp_dir(arena, "gputest-doctor", err);
    if (!scratch_dir)
        return GT_EXIT_USAGE;
    gt_watchdog_start();
    gt_supervisor *supervisor = gt_supervisor_open();
    const gt_survey *survey = gt_survey_take(arena, supervisor, scratch_dir);
    bool interrupted = gt_supervisor_interrupted(supervisor);
    gt_supervisor_close(supervisor);
    gt_fs_remove_tree(scratch_dir);
    if (interrupted)
        return GT_EXIT_INTERRUPTED;
    (as_json ? gt_doctor_print_json : print_text)(arena, survey, gt_survey_judge(arena, survey));
    return GT_EXIT_OK;
}
