#include "vocabulary.h"

#include "table.h"

#include <fnmatch.h>

/* Of the architectures up to this one, every modifier is in the table or listed below. */
enum { NEWEST_IN_TABLE = 90 };

/* The table has no form of these, or only some. */
/* The table has none of these, or only some of their forms. */
static const char absent_names[] =
    "tcgen05 clusterlaunchcontrol multimem tex tld4 txq istypep suld sust sured suq";

/* Those that the table lacks, which are mostly of later architectures. */
static const char absent_modifiers[] =
    "*::* [usf]*x[24] bf16x[24] e[2-5]m[1-3]* ue[48]m[03]* b[468]x16* m[0-9]*n[0-9]* "
    "rs block_scale cp_mask";

/* The table has every form of these, but for the later ones that mix two types, and for those
 * with a carry that ptxas takes although the manual lacks them. */
static const gt_ptx_form *const arithmetic[] = {gt_ptx_integer_forms, gt_ptx_bit_forms,
                                                gt_ptx_float_forms, gt_ptx_comparison_forms};

/* `patterns` are fnmatch's, between any of the signs that rows have between modifiers. */
static bool is_among(const char *word, const char *patterns)
{
    static const char separators[] = " |?#";
    for (const char *at = patterns; *(at += strspn(at, separators));) {
        char pattern[64] = {0};
        size_t length = strcspn(at, separators);
        memcpy(pattern, at, length < sizeof pattern ? length : sizeof pattern - 1);
        if (fnmatch(pattern, word, 0) == 0)
            return true;
        at += length;
    }
    return false;
}

/* Whether a row has that name, or else that modifier. */
static bool has_row(const gt_ptx_form *const *families, size_t count, const char *name,
                    const char *modifier)
{
    for (size_t i = 0; i < count; i++) {
        for (const gt_ptx_form *form = families[i]; form->name; form++) {
            if (name ? strcmp(form->name, name) == 0 : is_among(modifier, form->modifiers))
                return true;
        }
    }
    return false;
}

const char *gt_ptx_misspelling(const gt_ptx_opcode *opcode, int arch, gt_ptx_pool *pool)
{
    if (is_among(opcode->name, absent_names))
        return NULL;
    if (!has_row(gt_ptx_families, GT_PTX_FAMILY_COUNT, opcode->name, NULL))
        return "is not an instruction";
    bool may_be_absent = arch > NEWEST_IN_TABLE;
    unsigned types = 0;
    for (unsigned i = 0; i < opcode->modifier_count && arch <= NEWEST_IN_TABLE; i++) {
        const char *modifier = opcode->modifiers[i];
        types += gt_ptx_type_named(modifier, strlen(modifier)) != GT_PTX_NO_TYPE;
        if (is_among(modifier, absent_modifiers))
            may_be_absent = true;
        else if (!has_row(gt_ptx_families, GT_PTX_FAMILY_COUNT, NULL, modifier))
            return gt_ptx_pool_format(pool, "has the unknown modifier '.%.40s'", modifier);
    }
    bool is_arithmetic =
        has_row(arithmetic, sizeof arithmetic / sizeof *arithmetic, opcode->name, NULL) &&
        !is_among(opcode->name, "addc subc madc");
    if (!opcode->modifier_count || (is_arithmetic && types < 2 && !may_be_absent))
        return "lacks a modifier, or has one that does not go with the others";
    return NULL;
}
