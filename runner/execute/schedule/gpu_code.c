#include "schedule/gpu_code.h"

#include "base/bytes.h"
#include "base/path.h"
#include "base/text.h"
#include "binary/binary.h"
#include "machine/cuda_files.h"
#include "platform/fs.h"

#include <string.h>

/* What gputest-nvcc's output calls to register its kernels. */
#define SIM_REGISTRATION "gt_sim_add_"

typedef enum { NO_CODE, PACKED_CODE /* in a wheel */, HOST_CODE, GPU_CODE } contents;

/* What is unreadable may be GPU code, and a user of NVRTC makes its own when it runs. */
static contents inspect_file(gt_arena *arena, const char *path)
{
    if (gt_text_ends_with(path, ".whl"))
        return PACKED_CODE;
    gt_mapping file;
    if (!gt_fs_map(path, &file))
        return NO_CODE;
    const gt_binary *binary = gt_binary_parse(arena, path, file.bytes, file.size);
    contents found = binary->state == GT_BINARY_FOREIGN ? NO_CODE
                     : binary->state != GT_BINARY_VALID || binary->containers.count ||
                             gt_bytes_find(file.bytes, file.size, SIM_REGISTRATION) ||
                             gt_bytes_find(file.bytes, file.size, "nvrtcCompile")
                         ? GPU_CODE
                         : HOST_CODE;
    gt_fs_unmap(file);
    return found;
}

/* CMake's probes of its compilers are in a folder named after its version. */
static bool is_compiler_probe(const char *dir, const char *name)
{
    return strcmp(gt_path_name(dir), "CMakeFiles") == 0 && !name[strspn(name, "0123456789.")];
}

/* In a copy, binaries that came with the project are dated 1970: the build did not make those. */
static contents inspect_tree(gt_arena *arena, const char *dir)
{
    const int64_t year_ns = INT64_C(365) * 24 * 3600 * 1000000000;
    contents most = NO_CODE;
    gt_strings names = gt_fs_list(arena, dir);
    for (uint32_t i = 0; i < names.count && most != GPU_CODE; i++) {
        const char *path = gt_path_join(arena, dir, names.items[i]);
        gt_fs_info info = gt_fs_stat_link(path);
        contents found = NO_CODE;
        if (info.kind == GT_FS_DIR && !is_compiler_probe(dir, names.items[i]))
            found = inspect_tree(arena, path);
        else if (info.kind == GT_FS_FILE && info.modified_ns > year_ns)
            found = inspect_file(arena, path);
        most = found > most ? found : most;
    }
    return most;
}

/* No compiler has seen these files, so their text is all that there is to go by. */
static const char *find_kernel_file(gt_arena *arena, const gt_plan *plan, const gt_unit *unit,
                                    const char *root)
{
    const char *dir = gt_unit_is_cmake(unit) ? gt_cmake_source(arena, &unit->settings->cmake) : ".";
    gt_strings files =
        gt_cuda_files_find(arena, root, gt_path_join(arena, root, dir), plan->config->files);
    GT_EACH(const char *, path, files) {
        const char *text = gt_fs_read_text(arena, gt_path_join(arena, root, *path));
        if (text && (strstr(text, "__global__") || strstr(text, "<<<")))
            return *path;
    }
    return NULL;
}

/* A build may leave no code because it works elsewhere. But setuptools builds in the tree, and the
 * CPU branch of a setup.py often has no extension at all. */
static bool should_leave_code(gt_arena *arena, const gt_unit *unit, const char *root)
{
    const char *text = gt_unit_is_cmake(unit)
                           ? NULL
                           : gt_fs_read_text(arena, gt_path_join(arena, root, "setup.py"));
    return text && (strstr(text, "ext_modules") || strstr(text, "nvcc"));
}

static gt_cause describe(gt_arena *arena, const gt_unit *unit, const char *root, const char *file)
{
    bool is_cmake = gt_unit_is_cmake(unit);
    bool is_python = !is_cmake && (gt_fs_is_file(gt_path_join(arena, root, "setup.py")) ||
                                   gt_fs_is_file(gt_path_join(arena, root, "pyproject.toml")));
    const char *remedy =
        is_cmake    ? "turn the project's CUDA option on in 'cmake.cuda'"
        : is_python ? "if setup.py asks torch.cuda.is_available(), it needs a GPU or a switch such "
                      "as FORCE_CUDA=1 in the 'env' of the 'cuda' block"
                    : "give the 'cuda' block a 'build' that turns CUDA on, and check how that "
                      "looks for nvcc";
    return (gt_cause){
        is_python ? GT_CAUSE_EXTENSION_CPU_ONLY : GT_CAUSE_BUILD_CPU_ONLY,
        gt_format(arena, "the build made no GPU code, though %s has kernels", file),
        gt_format(arena, "%s; a target that is meant to have none takes 'devices: cpu'", remedy),
        .file = gt_arena_strdup(arena, file)};
}

gt_cause gt_gpu_code_missing(gt_arena *arena, const gt_plan *plan, const gt_job *job,
                             const char *root)
{
    gt_arena *scratch = gt_arena_open();
    contents built = inspect_tree(scratch, job->program->tree);
    bool is_cpu_only =
        built == HOST_CODE || (built == NO_CODE && should_leave_code(scratch, job->unit, root));
    const char *file = is_cpu_only ? find_kernel_file(scratch, plan, job->unit, root) : NULL;
    gt_cause cause = file ? describe(arena, job->unit, root, file) : (gt_cause){0};
    gt_arena_close(scratch);
    return cause;
}
