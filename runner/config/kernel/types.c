#include "config/kernel/types.h"

#include "base/text.h"
#include "config/kernel/text.h"

#include <string.h>

static const char *const aliases[][2] = {
    {"half", "__half"},
    {"float16", "__half"},
    {"fp16", "__half"},
    {"f16", "__half"},
    {"half2", "__half2"},
    {"bfloat16", "__nv_bfloat16"},
    {"nv_bfloat16", "__nv_bfloat16"},
    {"bf16", "__nv_bfloat16"},
    {"bfloat162", "__nv_bfloat162"},
    {"float32", "float"},
    {"fp32", "float"},
    {"f32", "float"},
    {"float64", "double"},
    {"fp64", "double"},
    {"f64", "double"},
    {"int8", "int8_t"},
    {"int16", "int16_t"},
    {"int32", "int32_t"},
    {"int64", "int64_t"},
    {"uint8", "uint8_t"},
    {"uint16", "uint16_t"},
    {"uint32", "uint32_t"},
    {"uint64", "uint64_t"},
    {"uchar", "unsigned char"},
    {"ushort", "unsigned short"},
    {"uint", "unsigned int"},
    {"ulong", "unsigned long"},
};

const char *gt_type_alias(const char *word)
{
    for (size_t i = 0; i < GT_COUNT(aliases); i++) {
        if (strcmp(aliases[i][0], word) == 0)
            return aliases[i][1];
    }
    return NULL;
}

static const char *spell(void *context, gt_mention mention)
{
    (void)context;
    return mention.has_dollar ? NULL : gt_type_alias(mention.name);
}

const char *gt_type_spell(gt_arena *arena, const char *type)
{
    return gt_code_rewrite(arena, type, spell, NULL);
}

bool gt_type_is_c_number(gt_arena *arena, const char *type)
{
    gt_strings known = {0}, words = gt_strings_split(arena, type, " ");
    GT_STRINGS_ADD(arena, &known, "const", "signed", "unsigned", "char", "short", "int", "long",
                   "float", "double", "bool", "size_t", "ptrdiff_t", "int8_t", "int16_t", "int32_t",
                   "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t");
    GT_EACH(const char *, word, words) {
        if (!gt_strings_contain(known, *word))
            return false;
    }
    return words.count > 0;
}

bool gt_type_is_narrow(const char *type)
{
    type += gt_text_starts_with(type, "const ") ? strlen("const ") : 0;
    return strcmp(type, "__half") == 0 || strcmp(type, "__nv_bfloat16") == 0;
}
