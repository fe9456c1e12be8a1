#include "doctor/json.h"

#include "base/path.h"
#include "platform/system.h"
#include "json/json.h"

static json_t *place_object(gt_arena *arena, const gt_place *place)
{
    return json_pack("{s:o, s:o?, s:b, s:o?, s:b, s:o?}", "platform",
                     gt_json_text(gt_system_platform(arena)), "container",
                     gt_json_text(place->container), "wsl", place->is_wsl, "slurm_job",
                     gt_json_text(place->slurm_job), "slurm_login_node", place->is_slurm_login,
                     "cuda_visible_devices", gt_json_text(place->visible_devices));
}

static void add_compiler(json_t *array, const gt_compiler *compiler)
{
    if (compiler->path)
        json_array_append_new(array, json_pack("{s:o, s:o, s:o?, s:o?}", "name",
                                               gt_json_text(gt_path_name(compiler->path)), "path",
                                               gt_json_text(compiler->path), "version",
                                               gt_json_text(compiler->version), "problem",
                                               gt_json_text(compiler->problem.id)));
}

static json_t *compilers_array(const gt_survey *survey)
{
    json_t *array = json_array();
    GT_EACH(const gt_toolkit, toolkit, survey->toolkits)
        add_compiler(array, toolkit->nvcc);
    GT_EACH(gt_compiler *const, compiler, survey->compilers)
        add_compiler(array, *compiler);
    GT_EACH(const gt_visual_studio, studio, survey->machine->studios)
        json_array_append_new(array, json_pack("{s:s, s:o?, s:o?, s:n, s:o}", "name", "cl", "path",
                                               gt_json_text(studio->cl), "version",
                                               gt_json_text(studio->version), "problem",
                                               "installation", gt_json_text(studio->root)));
    return array;
}

static json_t *toolkits_array(const gt_survey *survey)
{
    json_t *array = json_array();
    GT_EACH(const gt_toolkit, toolkit, survey->toolkits)
        json_array_append_new(
            array, json_pack("{s:o, s:o?, s:b, s:o}", "path", gt_json_text(toolkit->root),
                             "version", gt_json_text(toolkit->nvcc->version), "active",
                             toolkit->is_active, "archs", gt_json_texts(toolkit->archs)));
    return array;
}

static json_t *driver_object(const gt_survey *survey)
{
    const gt_gpus *gpus = &survey->machine->gpus;
    int version = gpus->driver_version;
    if (!version)
        return NULL;
    return json_pack("{s:o?, s:o, s:o?}", "version", gt_json_text(survey->place.kernel_module),
                     "cuda", json_sprintf("%d.%d", version / 1000, version % 1000 / 10), "cupti",
                     gt_json_text(gpus->cupti));
}

static json_t *gpus_array(const gt_gpus *gpus)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < gpus->list.count; i++)
        json_array_append_new(array,
                              json_pack("{s:o, s:o, s:o}", "id", json_sprintf("cuda:%u", i), "name",
                                        gt_json_text(gpus->list.items[i].name), "arch",
                                        json_sprintf("sm_%d", gpus->list.items[i].arch)));
    return array;
}

static json_t *framework_object(const gt_framework *framework)
{
    return json_pack("{s:s, s:o?, s:o?, s:b, s:o?, s:o, s:o?, s:o?}", "name", framework->name,
                     "version", gt_json_text(framework->version), "path",
                     gt_json_text(framework->path), "has_cuda", framework->has_cuda, "cuda",
                     gt_json_text(framework->cuda), "archs", gt_json_texts(framework->archs),
                     "devices", framework->devices < 0 ? NULL : json_integer(framework->devices),
                     "problem", gt_json_text(framework->problem.id));
}

static json_t *python_object(const gt_survey *survey)
{
    if (!survey->python)
        return NULL;
    json_t *frameworks = json_array(), *extensions = json_array();
    GT_EACH(gt_framework *const, framework, survey->machine->frameworks) {
        if (survey->python_version && (*framework)->is_installed)
            json_array_append_new(frameworks, framework_object(*framework));
    }
    GT_EACH(const gt_extension, extension, survey->extensions)
        json_array_append_new(
            extensions, json_pack("{s:o, s:o, s:b, s:o}", "name", gt_json_text(extension->name),
                                  "path", gt_json_text(extension->path), "uses_gpu",
                                  extension->uses_gpu, "archs", gt_json_texts(extension->archs)));
    return json_pack("{s:o, s:o?, s:o, s:o}", "path", gt_json_text(survey->python), "version",
                     gt_json_text(survey->python_version), "frameworks", frameworks, "extensions",
                     extensions);
}

static json_t *problems_array(gt_findings findings)
{
    json_t *array = json_array();
    GT_EACH(const gt_finding, finding, findings)
        json_array_append_new(array, json_pack("{s:o, s:s, s:o, s:o?}", "id",
                                               gt_json_text(finding->cause.id), "severity",
                                               finding->is_error ? "error" : "warning", "message",
                                               gt_json_text(finding->cause.message), "remedy",
                                               gt_json_text(finding->cause.hint)));
    return array;
}

void gt_doctor_print_json(gt_arena *arena, const gt_survey *survey, gt_findings findings)
{
    gt_json_write(stdout, "{\"machine\": ", place_object(arena, &survey->place));
    gt_json_write(stdout, ",\n \"compilers\": ", compilers_array(survey));
    gt_json_write(stdout, ",\n \"toolkits\": ", toolkits_array(survey));
    gt_json_write(stdout, ",\n \"sim\": ",
                  json_pack("{s:s?, s:o?}", "engine",
                            gt_engine_names[survey->machine->front_end.engine], "reason",
                            gt_json_text(survey->machine->front_end.reason)));
    gt_json_write(stdout, ",\n \"driver\": ", driver_object(survey));
    gt_json_write(stdout, ",\n \"gpus\": ", gpus_array(&survey->machine->gpus));
    gt_json_write(stdout, ",\n \"python\": ", python_object(survey));
    gt_json_write(stdout, ",\n \"problems\": ", problems_array(findings));
    fputs("}\n", stdout);
}
