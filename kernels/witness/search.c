#include "witness/search.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef bool attempter(const char *path);

typedef struct {
    const char *name;
    char path[PATH_MAX];
} loaded;

static int match_loaded(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    loaded *wanted = context;
    const char *file = strrchr(info->dlpi_name, '/');
    if (!file || strncmp(file + 1, wanted->name, strlen(wanted->name)) != 0)
        return 0;
    snprintf(wanted->path, sizeof wanted->path, "%s", info->dlpi_name);
    return 1;
}

/* `dir` is the first `length` bytes, and `below` a pattern for a folder as seen from it. */
static bool try_folder(attempter *attempt, const char *dir, size_t length, const char *below)
{
    char pattern[PATH_MAX];
    glob_t found = {0};
    bool done = false;
    int size = snprintf(pattern, sizeof pattern, "%.*s/%s/libcupti.so.*", (int)length, dir, below);
    if (size < (int)sizeof pattern && glob(pattern, 0, NULL, &found) == 0) {
        for (size_t i = found.gl_pathc; !done && i-- > 0;) /* the newest first */
            done = attempt(found.gl_pathv[i]);
    }
    globfree(&found);
    return done;
}

static bool try_toolkit(attempter *attempt, const char *root)
{
    static const char *const folders[] = {"extras/CUPTI/lib64", "lib64", "lib", "targets/*/lib"};
    bool done = false;
    for (size_t i = 0; root && *root && !done && i < sizeof folders / sizeof *folders; i++)
        done = try_folder(attempt, root, strlen(root), folders[i]);
    return done;
}

/* pip puts each part of the toolkit in a folder of its own. */
static bool try_beside_runtime(attempter *attempt)
{
    loaded runtime = {.name = "libcudart"};
    if (!dl_iterate_phdr(match_loaded, &runtime))
        return false;
    size_t length = (size_t)(strrchr(runtime.path, '/') - runtime.path);
    return try_folder(attempt, runtime.path, length, ".") ||
           try_folder(attempt, runtime.path, length, "../../cuda_cupti/lib");
}

static bool try_loader_path(attempter *attempt)
{
    static const char *const names[] = {"libcupti.so.13", "libcupti.so.12", "libcupti.so"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (dlopen(names[i], RTLD_NOW | RTLD_LOCAL) && attempt(names[i]))
            return true;
    }
    return false;
}

static bool try_toolkit_on_path(attempter *attempt)
{
    for (const char *dirs = getenv("PATH"); dirs && *dirs;) {
        char nvcc[PATH_MAX], root[PATH_MAX + sizeof "/.."];
        size_t length = strcspn(dirs, ":");
        snprintf(nvcc, sizeof nvcc, "%.*s/nvcc", (int)length, dirs);
        dirs += length + (dirs[length] == ':');
        if (access(nvcc, X_OK) == 0 && realpath(nvcc, root)) {
            memcpy(strrchr(root, '/'), "/..", sizeof "/..");
            return try_toolkit(attempt, root);
        }
    }
    return false;
}

void gt_cupti_search(attempter *attempt)
{
    /* Two copies in one process would compete for the driver. */
    loaded cupti = {.name = "libcupti"};
    if (dl_iterate_phdr(match_loaded, &cupti)) {
        attempt(cupti.path);
        return;
    }
    if (try_beside_runtime(attempt) || try_loader_path(attempt) || try_toolkit_on_path(attempt))
        return;
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), getenv("CONDA_PREFIX"),
                           "/usr/local/cuda", "/opt/cuda"};
    for (size_t i = 0; i < sizeof roots / sizeof *roots && !try_toolkit(attempt, roots[i]); i++)
        continue;
}
