#include "host_flags.h"

#include "base/text.h"

#include <string.h>

static bool is_among(gt_arena *arena, const char *flag, const char *patterns)
{
    gt_strings list = gt_strings_split(arena, patterns, " ");
    GT_EACH(const char *, pattern, list) {
        if (gt_text_matches(*pattern, flag))
            return true;
    }
    return false;
}

gt_strings gt_host_flags_for_clang(gt_arena *arena, gt_strings flags)
{
    gt_strings kept = {0};
    GT_EACH(const char *, flag, flags) {
        if (!is_among(arena, *flag,
                      "--coverage -coverage -ftest-coverage -fprofile-* -fcoverage-mapping -flto* "
                      "-ffat-lto-objects -Werror* -pedantic-errors -gsplit-dwarf -save-temps*"))
            gt_strings_add(arena, &kept, *flag);
    }
    return kept;
}

gt_strings gt_host_flags_for_device(gt_arena *arena, gt_strings flags)
{
    gt_strings kept = {0};
    for (uint32_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (is_among(arena, flag, "-D -U -I -isystem -iquote -idirafter -include -imacros") &&
            i + 1 < flags.count)
            GT_STRINGS_ADD(arena, &kept, flag, flags.items[++i]);
        else if (is_among(arena, flag,
                          "-D* -U* -I* -isystem* -iquote* -idirafter* -Wp,* -std=* -stdlib=* -m* "
                          "-pthread "
                          "-fopenmp* -f*signed-char -fshort-* -f*exceptions -f*rtti -f*char8_t "
                          "-fms-extensions -fconstexpr-* -ftemplate-* -fpack-struct* -fwrapv "
                          "-fno-operator-names -fno-access-control -fmacro-prefix-map=*"))
            gt_strings_add(arena, &kept, flag);
    }
    return kept;
}

/* The driver's own errors have no place, and quote the flag or its value. */
static bool is_refused(gt_arena *arena, const char *flag, gt_strings errors)
{
    const char *value = strchr(flag, '=');
    GT_EACH(const char *, error, errors) {
        if (strstr(*error, gt_format(arena, "'%s'", flag)) ||
            (value && strstr(*error, gt_format(arena, "'%s' to option '%.*s", value + 1,
                                               (int)(value - flag), flag))))
            return true;
    }
    return false;
}

bool gt_host_flags_drop_refused(gt_arena *arena, gt_strings *flags, const char *said)
{
    gt_strings lines = gt_strings_split(arena, said, "\n"), errors = {0}, kept = {0};
    GT_EACH(const char *, line, lines) {
        if (gt_text_matches("clang*: error: un*", *line))
            gt_strings_add(arena, &errors, *line);
    }
    GT_EACH(const char *, flag, *flags) {
        if (!is_refused(arena, *flag, errors))
            gt_strings_add(arena, &kept, *flag);
    }
    bool dropped = kept.count < flags->count;
    *flags = kept;
    return dropped;
}

void gt_host_flags_add_leniency(gt_arena *arena, gt_strings *command)
{
    GT_STRINGS_ADD(arena, command, "-Wno-unknown-cuda-version", "-Wno-c++11-narrowing",
                   "-Wno-register", "-Wno-reserved-user-defined-literal", "-Wno-non-pod-varargs",
                   "-Wno-enum-constexpr-conversion", "-Wno-invalid-constexpr",
                   "-Wno-missing-template-arg-list-after-template-kw", "-Wno-vla-cxx-extension",
                   "-Wno-invalid-specialization", "-Wno-elaborated-enum-base", "-Wno-cuda-compat",
                   "-Wno-pass-failed", "-Wno-inconsistent-missing-override",
                   "-Wno-duplicate-decl-specifier", "-fbracket-depth=1024");
}
