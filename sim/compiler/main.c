/* gputest-nvcc: takes nvcc's arguments, and makes programs whose kernels run on the CPU. */
#include "arguments.h"
#include "base/path.h"
#include "base/text.h"
#include "compile.h"
#include "link/device_link.h"
#include "link/link.h"
#include "platform/fs.h"
#include "platform/output.h"
#include "platform/spawn.h"
#include "platform/system.h"
#include "rewritten.h"

static const char usage[] =
    "usage: " GT_NVCC_NAME " [options] FILE...\n"
    "\n"
    "Compiles CUDA into programs that run on a GPU simulated on the CPU. It takes nvcc's options:\n"
    "\n"
    "  -c, -dc, -dlink, -lib, -shared, -run    what to make; the default is a program\n"
    "  -E, -M, -MM, -MD, -MMD, -MF, -MT        preprocess, or list dependencies\n"
    "  -ptx, -cubin, -fatbin                   write device code for the driver API to load\n"
    "  -cuda                                   write the C++ that a .cu file becomes\n"
    "  -o FILE, -x cu|c++|c, -std=c++NN, -O N, -g, -G, -I, -D, -U, -include, -l, -L\n"
    "  -arch, -code, -gencode                  set __CUDA_ARCH__; the default is sm_90\n"
    "  -ccbin COMPILER                         g++ or clang++\n"
    "  -Xcompiler, -Xlinker, --options-file, -cudart static|shared|none, -v, -dryrun\n"
    "  -use_fast_math, -fmad, -ftz, -prec-div, -prec-sqrt\n"
    "\n"
    "and its own:\n"
    "\n"
    "  --sim-checks                            check kernels as they run\n"
    "  --sim-engine=auto|ptx|source            which front end compiles kernels\n"
    "  --sim-front-end                         say which one this machine gets, and why\n"
    "\n"
    "Options that only steer a GPU's compiler, such as -lineinfo and -Xptxas, have no effect.\n";

/* Build tools look for the second and third lines. */
static void print_version(void)
{
    gt_cuda_release release = gt_driver_release();
    printf(GT_NVCC_NAME
           " " GT_VERSION
           ": compiles CUDA for gputest's CPU simulator. It is not NVIDIA's compiler.\n"
           "It stands in for nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Cuda compilation tools, release %d.%d, V%d.%d.0\n",
           release.major, release.minor, release.major, release.minor);
}

static void print_architectures(const char *prefix)
{
    static const int known[] = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};
    for (size_t i = 0; i < GT_COUNT(known); i++)
        printf("%s_%d\n", prefix, known[i]);
}

/* What CMake reads from nvcc -v to find the toolkit, the link line and the default architecture. */
static void print_settings(const gt_driver *driver)
{
    const char *top = driver->toolkit, *path = gt_system_getenv("PATH");
    fprintf(stderr, "#$ TOP=%s\n#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n#$ PATH=%s\n", top, top,
            path ? path : "");
    fprintf(stderr, "#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=-L%s/lib64\n", top, top);
    fprintf(stderr, "#$ : simulating -arch compute_%d\n", driver->options.arch);
}

static const char *output_for(const gt_driver *driver, gt_input source, const char *extension)
{
    const gt_nvcc_options *options = &driver->options;
    if (options->output)
        return options->output;
    const char *name =
        gt_format(driver->arena, "%s%s", gt_path_stem(driver->arena, source.text), extension);
    return options->output_dir ? gt_path_join(driver->arena, options->output_dir, name) : name;
}

static bool translate(gt_driver *driver, gt_input source)
{
    switch (driver->options.mode) {
    case GT_MODE_PREPROCESS:
        return gt_preprocess(driver, source, driver->options.output);
    case GT_MODE_DEPENDENCIES:
        return gt_list_dependencies(driver, source, driver->options.output);
    case GT_MODE_REWRITE:
        return gt_rewritten_write(driver, source, output_for(driver, source, ".cu.cpp.ii"));
    case GT_MODE_DEVICE_CODE:
        return gt_write_device_code(driver, source,
                                    output_for(driver, source, driver->options.device_suffix));
    default:
        return gt_compile(driver, source,
                          output_for(driver, source, driver->target->object_suffix));
    }
}

static bool translate_each(gt_driver *driver)
{
    int sources = 0;
    GT_EACH(gt_input, input, driver->options.inputs)
        sources += input->kind < GT_INPUT_LINKED;
    if (!sources)
        return GT_FAIL(driver->err, GT_NOWHERE, "no source files");
    if (sources > 1 && driver->options.output)
        return GT_FAIL(driver->err, GT_NOWHERE, "-o names one file, but there are %d sources",
                       sources);
    GT_EACH(gt_input, input, driver->options.inputs) {
        if (input->kind < GT_INPUT_LINKED && !translate(driver, *input))
            return false;
    }
    return true;
}

/* Compiles the sources among the inputs, and then links, device-links or archives them all. */
static bool combine(gt_driver *driver, const char *output)
{
    gt_arena *arena = driver->arena;
    gt_strings parts = {0}, beside_output = {0};
    bool ok = true, has_compiled = false;
    GT_EACH(gt_input, input, driver->options.inputs) {
        const char *part = input->text;
        if (ok && input->kind < GT_INPUT_LINKED) {
            part = gt_driver_scratch(driver, ".o");
            /* The coverage notes stay where the object was. */
            if (gt_driver_has_coverage(driver) || driver->options.dependency_flag) {
                part = gt_format(arena, "%s-%s.o", output, gt_path_stem(arena, input->text));
                if (gt_strings_contain(beside_output, part))
                    part = gt_format(arena, "%s-%u.o", output, parts.count);
                gt_strings_add(arena, &beside_output, part);
            }
            ok = gt_compile(driver, *input, part);
            has_compiled = true;
        }
        gt_strings_add(arena, &parts, part);
    }
    if (driver->options.mode == GT_MODE_ARCHIVE)
        ok = ok && gt_archive(driver, parts, output);
    else if (driver->options.mode == GT_MODE_DEVICE_LINK)
        ok = ok && gt_device_link_write(driver, parts, output);
    else
        ok = ok && gt_link(driver, parts, output) &&
             (!has_compiled || gt_keep_debug_info(driver, output));
    GT_EACH(const char *, object, beside_output)
        remove(*object);
    return ok;
}

/* Returns the exit status. */
static int run_program(gt_driver *driver, const char *program)
{
    gt_strings command = {0};
    gt_exit status = {0};
    gt_strings_add(driver->arena, &command,
                   gt_path_is_absolute(program) ? program
                                                : gt_format(driver->arena, "./%s", program));
    gt_strings_add_all(driver->arena, &command, driver->options.run_arguments);
    if (!driver->options.dry_run && !gt_spawn_wait(command, &status, driver->err))
        return 1;
    return status.signal ? 128 + status.signal : status.code;
}

static bool check_inputs(gt_driver *driver)
{
    bool any = false;
    GT_EACH(gt_input, input, driver->options.inputs) {
        if (input->kind == GT_INPUT_LINK_FLAG)
            continue;
        any = true;
        if (!driver->options.dry_run && gt_fs_stat(input->text).kind == GT_FS_MISSING)
            return gt_fs_fail(driver->err, "read", input->text);
    }
    return any || GT_FAIL(driver->err, GT_NOWHERE, "no input files; see '" GT_NVCC_NAME " --help'");
}

static int build(gt_driver *driver)
{
    const char *output = driver->options.output;
    if (driver->options.mode == GT_MODE_FRONT_END)
        return !gt_print_front_end(driver);
    if (!check_inputs(driver) || !gt_fit_standard_to_cccl(driver))
        return 1;
    switch (driver->options.mode) {
    case GT_MODE_LINK:
        return !combine(driver, output ? output : driver->target->program);
    case GT_MODE_RUN:
        output = output ? output : driver->target->program;
        return combine(driver, output) ? run_program(driver, output) : 1;
    case GT_MODE_ARCHIVE:
        return !combine(driver, output ? output : "a.a");
    case GT_MODE_DEVICE_LINK:
        return !combine(driver, output ? output : "a_dlink.o");
    default:
        return !translate_each(driver);
    }
}

static void add_from_environment(gt_arena *arena, gt_strings *arguments, const char *name)
{
    const char *value = gt_system_getenv(name);
    if (value)
        gt_strings_add_all(arena, arguments, gt_arguments_split(arena, value, " \t"));
}

static int run(gt_driver *driver, char **argv)
{
    gt_strings arguments = {0};
    add_from_environment(driver->arena, &arguments, "NVCC_PREPEND_FLAGS");
    gt_strings_add_array(driver->arena, &arguments, (const char *const *)argv + 1);
    add_from_environment(driver->arena, &arguments, "NVCC_APPEND_FLAGS");
    bool parsed = gt_nvcc_options_parse(driver->arena, arguments, &driver->options, driver->err);
    const char *engine = gt_system_getenv("GPUTEST_SIM_ENGINE");
    if (parsed && engine && !driver->options.engine)
        parsed = gt_engine_choice_parse("GPUTEST_SIM_ENGINE", engine, &driver->options.engine,
                                        driver->err);
    gt_nvcc_mode mode = driver->options.mode;
    if (parsed && mode == GT_MODE_HELP)
        fputs(usage, stdout);
    else if (parsed && mode == GT_MODE_VERSION)
        print_version();
    else if (parsed && mode >= GT_MODE_LIST_CODE)
        print_architectures(mode == GT_MODE_LIST_CODE ? "sm" : "compute");
    if (parsed && mode >= GT_MODE_HELP)
        return 0;
    /* CMake asks for the settings with an input that is not valid. */
    bool shows_settings = driver->options.verbose || driver->options.dry_run;
    if ((!parsed && !shows_settings) || !gt_driver_open(driver))
        return 1;
    if (shows_settings)
        print_settings(driver);
    return parsed ? build(driver) : 1;
}

int main(int argc, char **argv)
{
    gt_system_protect_stdio();
    gt_error err = {0};
    gt_driver driver = {gt_arena_open(), .err = &err};
    int status = argc > 0 ? run(&driver, argv) : 1;
    if (status == 0 && !gt_output_check_stdio(&err))
        status = 1;
    if (err.message)
        gt_error_print(&err, GT_NVCC_NAME, stderr);
    gt_error_clear(&err);
    gt_driver_close(&driver);
    gt_arena_close(driver.arena);
    return status;
}
