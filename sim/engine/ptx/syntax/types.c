#include "types.h"

#include <string.h>

static const struct {
    const char *name;
    unsigned bits;
    char kind;
} types[] = {{"", 0, 0},
#define X(constant, ...) {__VA_ARGS__},
             GT_PTX_TYPES(X)
#undef X
};

static bool is_word(const char *name, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(name, word, length) == 0;
}

gt_ptx_type gt_ptx_type_named(const char *name, size_t length)
{
    for (size_t i = 1; i < sizeof types / sizeof *types; i++) {
        if (is_word(name, length, types[i].name))
            return (gt_ptx_type)i;
    }
    return GT_PTX_NO_TYPE;
}

gt_ptx_space gt_ptx_space_named(const char *name, size_t length)
{
    static const char *const names[] = {
        [GT_PTX_GLOBAL] = "global", [GT_PTX_CONST] = "const", [GT_PTX_SHARED] = "shared",
        [GT_PTX_LOCAL] = "local",   [GT_PTX_PARAM] = "param", [GT_PTX_REG] = "reg",
    };
    const char *qualifier = memchr(name, ':', length);
    for (gt_ptx_space space = GT_PTX_GLOBAL; space <= GT_PTX_REG; space++) {
        if (is_word(name, qualifier ? (size_t)(qualifier - name) : length, names[space]))
            return space;
    }
    return GT_PTX_GENERIC;
}

unsigned gt_ptx_bits(gt_ptx_type type)
{
    return types[type].bits;
}

bool gt_ptx_is_signed(gt_ptx_type type)
{
    return types[type].kind == 's';
}

bool gt_ptx_is_float(gt_ptx_type type)
{
    return types[type].kind == 'f';
}

gt_ptx_type gt_ptx_element_of(gt_ptx_type type)
{
    switch (type) {
    case GT_PTX_U16X2:
        return GT_PTX_U16;
    case GT_PTX_S16X2:
        return GT_PTX_S16;
    case GT_PTX_F16X2:
        return GT_PTX_F16;
    case GT_PTX_BF16X2:
        return GT_PTX_BF16;
    case GT_PTX_E4M3X2:
        return GT_PTX_E4M3;
    case GT_PTX_E5M2X2:
        return GT_PTX_E5M2;
    default:
        return type;
    }
}
