#include "passes.h"

#include "base/path.h"
#include "base/text.h"
#include "compiler/command.h"
#include "compiler/instrument.h"
#include "host_flags.h"
#include "platform/fs.h"

#include <inttypes.h>

#define ADD(command, ...) GT_STRINGS_ADD(passes->driver->arena, command, __VA_ARGS__)
#define FORMAT(...) gt_format(passes->driver->arena, __VA_ARGS__)

gt_passes gt_passes_plan(gt_driver *driver, const gt_clang *clang, gt_input source)
{
    return (gt_passes){.driver = driver,
                       .clang = clang,
                       .source = source,
                       .host_flags =
                           gt_host_flags_for_clang(driver->arena, driver->options.host_flags),
                       .cccl = gt_host_system_cccl(driver)};
}

static const char *absolute(const gt_passes *passes, const char *path)
{
    return gt_path_join(passes->driver->arena, gt_fs_real_path(passes->driver->arena, "."), path);
}

/* A project may bring its own CCCL, in one folder or in three. */
static bool has_cccl(const gt_passes *passes, const char *dir)
{
    return gt_fs_is_file(FORMAT("%s/thrust/version.h", dir)) ||
           gt_fs_is_file(FORMAT("%s/cub/version.cuh", dir)) ||
           gt_fs_is_file(FORMAT("%s/cuda/std/version", dir));
}

gt_sources gt_passes_sources(const gt_passes *passes)
{
    const gt_driver *driver = passes->driver;
    gt_sources sources = {driver->arena, .main_path = absolute(passes, passes->source.text)};
    gt_strings_add_all(driver->arena, &sources.system_dirs, passes->clang->system.include_dirs);
    ADD(&sources.system_dirs, driver->toolkit, absolute(passes, passes->clang->resource_dir),
        passes->cccl);
    GT_EACH(const char *const, dir, driver->options.system_include_dirs)
        ADD(&sources.library_dirs, absolute(passes, *dir));
    GT_EACH(const char *const, dir, driver->options.include_dirs) {
        const char *path = absolute(passes, *dir);
        if (has_cccl(passes, path))
            ADD(&sources.library_dirs, FORMAT("%s/thrust", path), FORMAT("%s/cub", path),
                FORMAT("%s/cuda", path));
        if (gt_text_ends_with(path, "/torch/include")) /* which setup.py names with -I */
            ADD(&sources.library_dirs, path);
    }
    return sources;
}

const char *gt_passes_target(const gt_passes *passes)
{
    const gt_nvcc_options *options = &passes->driver->options;
    return FORMAT("sm_%d%.1s", options->arch, &options->arch_variant);
}

/* The nearest that every clang has. The engine has no instructions of later ones. */
static int known_arch(const gt_passes *passes)
{
    static const int known[] = {90, 89, 87, 86, 80, 75, 72, 70, 62, 61, 60, 53, 52, 50};
    size_t i = 0;
    while (i + 1 < GT_COUNT(known) && known[i] > passes->driver->options.arch)
        i++;
    return known[i];
}

static const char *processor(const gt_passes *passes)
{
    const char *target = gt_passes_target(passes);
    return gt_text_equal(target, "sm_90a") ? target : FORMAT("sm_%d", known_arch(passes));
}

static const char *ptx_feature(const gt_passes *passes)
{
    return passes->clang->major >= 19 ? "+ptx85" : "+ptx83";
}

static bool needs_lines(const gt_driver *driver)
{
    return driver->options.checks || gt_driver_has_coverage(driver);
}

static void add_host_code_flags(const gt_passes *passes, gt_strings *command)
{
    const gt_driver *driver = passes->driver;
    const char *level = gt_command_optimization(driver, passes->source);
    ADD(command, FORMAT("-O%s", level), "-fno-math-errno", "-ffp-contract=off",
        "-fno-strict-aliasing");
    /* Unasked, nvcc does not optimise host code, and so its overflows wrap. */
    if (!driver->options.optimization && *level != '0')
        ADD(command, "-fwrapv");
    if (driver->options.debug || driver->options.device_debug)
        ADD(command, "-g");
    else if (needs_lines(driver))
        ADD(command, "-gline-tables-only");
    gt_strings_add_all(driver->arena, command, passes->host_flags);
    /* gcc's runtime has no handler for that check. */
    if (!passes->clang->system.is_clang)
        ADD(command, "-fno-sanitize=function");
    if (needs_lines(driver))
        ADD(command, driver->target->debug_flag, "-gcolumn-info");
    if (driver->options.checks) {
        gt_instrument_add_hooks(passes->driver, command, true);
        ADD(command, "-mllvm", "-asan-globals=0", "-mllvm", "-asan-opt-globals=0",
            "-U_FORTIFY_SOURCE");
    }
}

/* nvcc assumes less of a program than clang does. A kernel that loops for ever, reads through a
 * null pointer or casts between float and float4 pointers must go on doing so. With errno, the C
 * library's math stays as calls, which the engine has, and not intrinsics that PTX lacks. */
static void add_device_code_flags(const gt_passes *passes, gt_strings *command)
{
    const gt_nvcc_options *options = &passes->driver->options;
    ADD(command, "-O2", "-gline-tables-only", "-fno-strict-aliasing", "-fno-strict-return",
        "-fno-finite-loops", "-fno-delete-null-pointer-checks", "-fmath-errno",
        "-fno-stack-protector", options->fuses ? "-ffp-contract=fast" : "-ffp-contract=off",
        "-Wno-everything");
    /* Often only the source lane of a shuffle has set the value. LLVM would take the others'
     * passing it for undefined behaviour, and conclude that every lane is the source. */
    ADD(command, "-Xclang", "-no-enable-noundef-analysis");
    gt_strings_add_all(passes->driver->arena, command,
                       gt_host_flags_for_device(passes->driver->arena, passes->host_flags));
    /* The host's macros are defined here too, and would have libstdc++ use a type that PTX lacks.
     */
    ADD(command, "-U_FORTIFY_SOURCE", "-U__FLOAT128__", "-U__SIZEOF_FLOAT128__");
    if (options->flushes_to_zero)
        ADD(command, "-fgpu-flush-denormals-to-zero");
    if (known_arch(passes) != options->arch)
        ADD(command, "-U__CUDA_ARCH__", FORMAT("-D__CUDA_ARCH__=%d0", options->arch));
}

static gt_strings start_clang(const gt_passes *passes)
{
    gt_strings command = {0};
    ADD(&command, passes->clang->path, "--driver-mode=g++", "--no-default-config",
        FORMAT("--target=%s", passes->clang->system.triple), "-Qunused-arguments",
        "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument");
    return command;
}

/* The SDK's version only chooses the calls that launch a kernel. The id tells a file's static
 * kernels from another's, and must be the same on both sides. */
static gt_strings start_side(const gt_passes *passes, gt_side side)
{
    gt_driver *driver = passes->driver;
    gt_strings command = start_clang(passes);
    uint64_t id = gt_hash(gt_hash(0, absolute(passes, passes->source.text)),
                          gt_strings_join(driver->arena, driver->options.preprocessor_flags, " "));
    ADD(&command, side == GT_HOST_SIDE ? "--cuda-host-only" : "--cuda-device-only", "-nocudainc",
        "-nocudalib", "--cuda-path=none", "--no-offload-new-driver", "-Xclang",
        "-target-sdk-version=11.5", "-Xclang", "-fcuda-allow-variadic-functions",
        FORMAT("--cuda-gpu-arch=%s", processor(passes)),
        FORMAT("--cuda-feature=%s", ptx_feature(passes)), FORMAT("-cuid=%" PRIx64, id),
        gt_command_standard(driver), "-fsized-deallocation");
    /* Since 18, clang gives some templates other names than gcc does. */
    if (!passes->clang->system.is_clang)
        ADD(&command, "-fclang-abi-compat=17");
    if (driver->options.relocatable)
        ADD(&command, "-fgpu-rdc");
    if (side == GT_HOST_SIDE)
        add_host_code_flags(passes, &command);
    else
        add_device_code_flags(passes, &command);
    gt_host_flags_add_leniency(driver->arena, &command);
    gt_strings_add_all(driver->arena, &command, passes->dialect_flags);
    return command;
}

/* Our wrappers of CCCL come before any copy of it, and a real toolkit's folder after all else. */
static void add_include_dirs(const gt_passes *passes, gt_strings *command, const char *flag,
                             gt_strings dirs)
{
    GT_EACH(const char *, dir, dirs) {
        /* Our own folder, which builds name as $CUDA_HOME/include, has its place after CCCL. */
        if (gt_fs_is_file(FORMAT("%s/gputest/prelude.h", *dir)))
            continue;
        if (gt_command_is_toolkit_dir(passes->driver->arena, *dir))
            ADD(command, "-idirafter", *dir);
        else
            ADD(command, has_cccl(passes, *dir) ? "-isystem" : flag, *dir);
    }
}

static gt_strings dirs_that(const gt_passes *passes, gt_strings dirs, bool have_cccl)
{
    gt_strings chosen = {0};
    GT_EACH(const char *, dir, dirs) {
        if (has_cccl(passes, *dir) == have_cccl)
            ADD(&chosen, *dir);
    }
    return chosen;
}

gt_strings gt_passes_reading(const gt_passes *passes, gt_side side)
{
    gt_driver *driver = passes->driver;
    const gt_nvcc_options *options = &driver->options;
    gt_strings command = start_side(passes, side);
    ADD(&command, "-nostdlibinc");
    GT_EACH(const char *const, dir, passes->clang->system.include_dirs)
        ADD(&command, "-idirafter", *dir);
    ADD(&command, "-isystem", FORMAT("%s/include/ptx", driver->toolkit));
    add_include_dirs(passes, &command, "-I", options->include_dirs);
    add_include_dirs(passes, &command, "-isystem",
                     dirs_that(passes, options->system_include_dirs, true));
    if (passes->cccl)
        ADD(&command, "-isystem", passes->cccl);
    gt_command_add_version(driver, &command);
    add_include_dirs(passes, &command, "-isystem",
                     dirs_that(passes, options->system_include_dirs, false));
    ADD(&command, "-D__GPUTEST_PTX__");
    if (options->checks && side == GT_HOST_SIDE)
        gt_instrument_add_header(driver, &command);
    if (options->checks)
        ADD(&command, "-DGT_SIM_CHECKED=1");
    if (options->fast_math)
        ADD(&command, "-D__USE_FAST_MATH__");
    if (options->flushes_to_zero)
        ADD(&command, "-D__CUDA_FTZ=1");
    gt_command_add_prelude(driver, &command);
    gt_strings_add_all(driver->arena, &command, options->preprocessor_flags);
    ADD(&command, "-x", "cuda", passes->source.text);
    return command;
}

void gt_passes_add_ir_flags(const gt_passes *passes, gt_side side, const char *placeholder,
                            gt_strings *command)
{
    ADD(command, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-fno-color-diagnostics",
        "-fmessage-length=0", "-fshow-column");
    if (side == GT_HOST_SIDE)
        ADD(command, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", placeholder);
}

static gt_strings start_device_ir(const gt_passes *passes, const char *path)
{
    const gt_nvcc_options *options = &passes->driver->options;
    gt_strings command = {0};
    ADD(&command, passes->clang->path, "-cc1", "-triple", "nvptx64-nvidia-cuda", "-target-cpu",
        processor(passes), "-target-feature", ptx_feature(passes), "-O2", "-w",
        options->fuses ? "-ffp-contract=fast" : "-ffp-contract=off", "-x", "ir", path);
    /* Inlining names a block after its function. LLVM cuts such names to 1,024 characters when it
     * reads them back, and those of CUTLASS's kernels then clash. */
    ADD(&command, "-mllvm", "-non-global-value-max-name-size=2147483647");
    return command;
}

gt_strings gt_passes_optimizing(const gt_passes *passes, const char *device_ir)
{
    gt_strings command = start_device_ir(passes, device_ir);
    ADD(&command, "-emit-llvm", "-discard-value-names");
    /* That pass takes an access to be within its array, and so may never end a loop that overruns.
     */
    if (passes->driver->options.checks)
        ADD(&command, "-mllvm", "-enable-constraint-elimination=0");
    return command;
}

gt_strings gt_passes_writing_ptx(const gt_passes *passes, const char *optimized_ir)
{
    const gt_nvcc_options *options = &passes->driver->options;
    gt_strings command = start_device_ir(passes, optimized_ir);
    ADD(&command, "-S", "-disable-llvm-passes", "-fno-verbose-asm");
    /* Otherwise it would convert between floats and __int128 by calling a library. */
    ADD(&command, "-mllvm", "-expand-fp-convert-bits=64");
    if (!options->divides_exactly)
        ADD(&command, "-mllvm",
            options->fast_math ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1");
    if (!options->roots_exactly)
        ADD(&command, "-mllvm", "-nvptx-prec-sqrtf32=0");
    return command;
}

gt_strings gt_passes_writing_object(const gt_passes *passes, const char *host_ir)
{
    gt_strings command = start_clang(passes);
    add_host_code_flags(passes, &command);
    ADD(&command, "-Wno-override-module", "-c", "-x", "ir", host_ir);
    return command;
}
