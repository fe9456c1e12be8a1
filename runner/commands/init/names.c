#include "init/names.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Moves `*word` to the start of the next word, and returns its length. */
static size_t next_word(const char **word)
{
    while (**word && !isalpha((unsigned char)**word))
        ++*word;
    const unsigned char *at = (const unsigned char *)*word;
    size_t length = *at != 0;
    while (isalpha(at[length]) && !(isupper(at[length]) && islower(at[length - 1])))
        length++;
    return length;
}

static bool is_among(const char *word, size_t length, const char *words)
{
    for (size_t size; (size = next_word(&words)); words += size) {
        if (size == length && strncasecmp(word, words, length) == 0)
            return true;
    }
    return false;
}

bool gt_name_has_word(const char *name, const char *words)
{
    for (size_t length; (length = next_word(&name)); name += length) {
        if (is_among(name, length, words))
            return true;
    }
    return false;
}

bool gt_name_ends_with_word(const char *name, const char *words)
{
    bool found = false;
    for (size_t length; (length = next_word(&name)); name += length)
        found = is_among(name, length, words);
    return found;
}

bool gt_name_is_test(const char *name)
{
    return gt_name_has_word(name,
                            "test tests testing unittest unittests selftest runtests check") ||
           strncasecmp(gt_path_name(name), "test", strlen("test")) == 0;
}

bool gt_name_is_usual_makefile(const char *path)
{
    static const char *const names[] = {"GNUmakefile", "makefile", "Makefile", NULL};
    return gt_text_is_one_of(gt_path_name(path), names);
}

bool gt_name_is_port_makefile(const char *path)
{
    static const char *const ports[] = {"cuda", "gpu",    "nvidia", "nvcc",  "cpu",
                                        "omp",  "openmp", "serial", "linux", NULL};
    const char *name = gt_path_name(path);
    size_t length = strlen("Makefile");
    return strncasecmp(name, "Makefile", length) == 0 && name[length] &&
           strchr("._-", name[length]) && gt_text_is_one_of_nocase(name + length + 1, ports);
}

int gt_name_cuda_switch(const char *name)
{
    if (gt_name_has_word(name, "cpu") && gt_name_has_word(name, "only"))
        return -2;
    if (!gt_name_has_word(name, "cuda gpu nvcc") ||
        !gt_name_ends_with_word(name, "cuda gpu enable enabled support backend build on") ||
        gt_name_has_word(name, "debug static shared profile verbose multi mpi cmake gputest") ||
        strchr(name, '$'))
        return 0;
    if (gt_name_has_word(name, "no disable without"))
        return -2;
    bool has_verb = gt_name_has_word(name, "use with enable enabled have has build support");
    return has_verb ? 2 + gt_name_has_word(name, "cuda") : 1;
}

bool gt_name_turns_on_tests(const char *name)
{
    static const char tests[] = "test tests testing unittest unittests ctest";
    return gt_name_has_word(name, tests) &&
           (gt_name_ends_with_word(name, tests) ||
            gt_name_ends_with_word(name, "enable enabled build on suite cuda gpu")) &&
           !gt_name_has_word(name,
                             "long slow large python fortran mpi perf performance fuzz "
                             "install cmake gputest hip opencl sycl coverage system external");
}

bool gt_name_picks_back_end(const char *name)
{
    return gt_name_ends_with_word(name, "backend backends end model device devices target platform "
                                        "system runtime accelerator accel implementation impl") &&
           (!gt_name_ends_with_word(name, "end") || gt_name_has_word(name, "back"));
}

bool gt_name_names_arch(const char *name)
{
    return gt_name_has_word(name, "arch archs architecture architectures sm capability gencode") ||
           gt_name_ends_with_word(name, "cc compute");
}

bool gt_name_sounds_like_cuda(const char *value)
{
    return gt_name_has_word(value, "cuda nvidia nv nvgpu nvcc nvptx gpu") &&
           !gt_name_has_word(value, "amd intel hip rocm sycl opencl");
}

bool gt_name_is_cuda_library(gt_arena *arena, const char *word)
{
    static const char *const libraries[] = {"cuda",  "cudart", "cudadevrt", "cublas",   "cublasLt",
                                            "cufft", "curand", "cusparse",  "cusolver", "cudnn",
                                            "nvrtc", "nccl",   NULL};
    const char *name = gt_path_name(word);
    if (gt_text_starts_with(word, "-l"))
        name = word + strlen("-l");
    else if (*word != '-' && gt_text_starts_with(name, "lib"))
        name += strlen("lib");
    else if (*word == '-' || !strstr(name, ".lib"))
        return false;
    name = gt_arena_strndup(arena, name, strcspn(name, ".\""));
    return gt_text_is_one_of(gt_text_replace(arena, name, "_static", ""), libraries);
}

gt_strings gt_name_identifiers(gt_arena *arena, const char *text)
{
    gt_strings names = {0};
    gt_map seen = {0};
    for (const char *end = text; *text; text = end + (end == text)) {
        for (end = text; isalnum((unsigned char)*end) || *end == '_';)
            end++;
        if (end == text || isdigit((unsigned char)*text))
            continue;
        const char *name = gt_arena_strndup(arena, text, (size_t)(end - text));
        if (!gt_map_get(&seen, name)) {
            gt_map_put(arena, &seen, name, name);
            gt_strings_add(arena, &names, name);
        }
    }
    return names;
}
