#include "options.h"

#include <stdlib.h>
#include <string.h>

const int gt_rtc_archs[] = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121, 0};

typedef enum { IGNORED, PASSED, ARCH, LTO, DEFAULT_DEVICE, NO_SOURCE_FOLDER } meaning;

static const struct option {
    const char *short_name, *long_name;
    enum { FLAG, VALUE, JOINED /* its value may follow the short name directly */ } form;
    meaning meaning;
    const char *flag; /* gputest-nvcc's, if that is not the short name */
} known[] = {
    {"-arch", "--gpu-architecture", VALUE, ARCH, NULL},
    {"-dlto", "--dlink-time-opt", FLAG, LTO, "-rdc=true"},
    {"-gen-opt-lto", "--gen-opt-lto", FLAG, LTO, "-rdc=true"},
    {"-default-device", "--device-as-default-execution-space", FLAG, DEFAULT_DEVICE, NULL},
    {"-no-source-include", "--no-source-include", FLAG, NO_SOURCE_FOLDER, NULL},
    {"-dc", "--device-c", FLAG, PASSED, "-rdc=true"},
    {"-dw", "--device-w", FLAG, PASSED, "-rdc=false"},
    {"-rdc", "--relocatable-device-code", VALUE, PASSED, NULL},
    {"-G", "--device-debug", FLAG, PASSED, NULL},
    {"-ftz", "--ftz", VALUE, PASSED, NULL},
    {"-prec-sqrt", "--prec-sqrt", VALUE, PASSED, NULL},
    {"-prec-div", "--prec-div", VALUE, PASSED, NULL},
    {"-fmad", "--fmad", VALUE, PASSED, NULL},
    {"-use_fast_math", "--use_fast_math", FLAG, PASSED, NULL},
    {"-std", "--std", VALUE, PASSED, NULL},
    {"-include", "--pre-include", VALUE, PASSED, NULL},
    {"-w", "--disable-warnings", FLAG, PASSED, NULL},
    {"-D", "--define-macro", JOINED, PASSED, NULL},
    {"-U", "--undefine-macro", JOINED, PASSED, NULL},
    {"-I", "--include-path", JOINED, PASSED, NULL},
#define WITHOUT_EFFECT(short_name, long_name, form)                                                \
    {                                                                                              \
        short_name, long_name, form, IGNORED, NULL                                                 \
    }
    WITHOUT_EFFECT("-lineinfo", "--generate-line-info", FLAG),
    WITHOUT_EFFECT("-ewp", "--extensible-whole-program", FLAG),
    WITHOUT_EFFECT("-dopt", "--dopt", VALUE),
    WITHOUT_EFFECT("-Ofc", "--Ofast-compile", VALUE),
    WITHOUT_EFFECT("-Xptxas", "--ptxas-options", VALUE),
    WITHOUT_EFFECT("-maxrregcount", "--maxrregcount", VALUE),
    WITHOUT_EFFECT("-extra-device-vectorization", "--extra-device-vectorization", FLAG),
    WITHOUT_EFFECT("-modify-stack-limit", "--modify-stack-limit", VALUE),
    WITHOUT_EFFECT("-jump-table-density", "--jump-table-density", VALUE),
    WITHOUT_EFFECT("-jtd", "--jtd", VALUE),
    WITHOUT_EFFECT("-device-stack-protector", "--device-stack-protector", VALUE),
    WITHOUT_EFFECT("-no-cache", "--no-cache", FLAG),
    WITHOUT_EFFECT("-frandom-seed", "--frandom-seed", VALUE),
    WITHOUT_EFFECT("-builtin-move-forward", "--builtin-move-forward", VALUE),
    WITHOUT_EFFECT("-builtin-initializer-list", "--builtin-initializer-list", VALUE),
    WITHOUT_EFFECT("-pch", "--pch", FLAG),
    WITHOUT_EFFECT("-create-pch", "--create-pch", VALUE),
    WITHOUT_EFFECT("-use-pch", "--use-pch", VALUE),
    WITHOUT_EFFECT("-pch-dir", "--pch-dir", VALUE),
    WITHOUT_EFFECT("-pch-verbose", "--pch-verbose", VALUE),
    WITHOUT_EFFECT("-pch-messages", "--pch-messages", VALUE),
    WITHOUT_EFFECT("-Werror", "--warning-as-error", VALUE),
    WITHOUT_EFFECT("-Wno-deprecated-gpu-targets", "--Wno-deprecated-gpu-targets", FLAG),
    WITHOUT_EFFECT("-restrict", "--restrict", FLAG),
    WITHOUT_EFFECT("-device-int128", "--device-int128", FLAG),
    WITHOUT_EFFECT("-device-float128", "--device-float128", FLAG),
    WITHOUT_EFFECT("-opt-info", "--optimization-info", VALUE),
    WITHOUT_EFFECT("-err-no", "--display-error-number", FLAG),
    WITHOUT_EFFECT("-no-err-no", "--no-display-error-number", FLAG),
    WITHOUT_EFFECT("-diag-error", "--diag-error", VALUE),
    WITHOUT_EFFECT("-diag-suppress", "--diag-suppress", VALUE),
    WITHOUT_EFFECT("-diag-warn", "--diag-warn", VALUE),
    WITHOUT_EFFECT("-brief-diag", "--brief-diagnostics", VALUE),
    WITHOUT_EFFECT("-time", "--time", VALUE),
    WITHOUT_EFFECT("-split-compile", "--split-compile", VALUE),
    WITHOUT_EFFECT("-fdevice-syntax-only", "--fdevice-syntax-only", FLAG),
    WITHOUT_EFFECT("-fdevice-time-trace", "--fdevice-time-trace", VALUE),
    WITHOUT_EFFECT("-minimal", "--minimal", FLAG),
};

static bool is_named(const char *word, const char *name, const char **value)
{
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 || (word[length] && !strchr("= ", word[length])))
        return false;
    *value = word[length] ? word + length + 1 + strspn(word + length + 1, " ") : NULL;
    return true;
}

static const struct option *find(const char *word, const char **value)
{
    const struct option *end = known + sizeof known / sizeof *known;
    for (const struct option *each = known; each < end; each++) {
        if (is_named(word, each->short_name, value) || is_named(word, each->long_name, value))
            return each;
    }
    for (const struct option *each = known; each < end; each++) {
        if (each->form == JOINED && strncmp(word, each->short_name, 2) == 0) {
            *value = word + 2;
            return each;
        }
    }
    return NULL;
}

/* Those that CUDA 13 has dropped are taken too. */
static bool is_arch(const char *name)
{
    enum { OLDEST = 50 };
    if (strncmp(name, "sm_", 3) != 0 && strncmp(name, "compute_", 8) != 0)
        return false;
    char *variant;
    long arch = strtol(strchr(name, '_') + 1, &variant, 10);
    bool is_known = arch >= OLDEST && arch < gt_rtc_archs[0];
    for (const int *each = gt_rtc_archs; *each; each++)
        is_known |= arch == *each;
    return is_known && (!*variant || strcmp(variant, "a") == 0 || strcmp(variant, "f") == 0);
}

static void apply(gt_ptx_pool *pool, const struct option *option, const char *value,
                  gt_rtc_options *options)
{
    options->is_for_lto |= option->meaning == LTO;
    options->defaults_to_device |= option->meaning == DEFAULT_DEVICE;
    options->skips_source_folder |= option->meaning == NO_SOURCE_FOLDER;
    if (option->meaning == ARCH)
        options->is_for_real_arch = *value == 's';
    if (option->meaning == IGNORED || option->meaning > LTO)
        return;
    gt_rtc_strings_add(pool, &options->flags, option->flag ? option->flag : option->short_name);
    if (option->form != FLAG)
        gt_rtc_strings_add(pool, &options->flags, value);
}

const char *gt_rtc_options_parse(gt_ptx_pool *pool, int count, const char *const *words,
                                 gt_rtc_options *options)
{
    *options = (gt_rtc_options){0};
    for (int i = 0; i < count; i++) {
        const char *word = words[i] ? words[i] + strspn(words[i], " ") : "", *value = NULL;
        const struct option *option = find(word, &value);
        if (!*word)
            continue;
        if (!option)
            return gt_ptx_pool_format(pool, "unrecognized option %s found", word);
        if (option->form != FLAG && !value && i + 1 < count)
            value = words[++i];
        if (option->form != FLAG && !value)
            return gt_ptx_pool_format(pool, "%s needs a value", word);
        if (option->meaning == ARCH && (!value || !is_arch(value)))
            return "invalid value for --gpu-architecture (-arch)";
        apply(pool, option, value, options);
    }
    return NULL;
}
