#include "targets.h"

#include "base/text.h"
#include "places.h"

#include <string.h>

typedef enum { OR_LATER, SPECIFIC_OR_LATER, SPECIFIC } reach;

typedef struct {
    const char *name;  /* NULL for any */
    const char *words; /* an opcode must have each, or one of those that | joins */
    int arch;
    reach reach;
} requirement;

/* The stricter come first. Nothing here is older than sm_75, the oldest that nvcc takes, or newer
 * than sm_90a: such an instruction is sim-unsupported when reached, whatever the architecture. */
static const requirement requirements[] = {
    {"wgmma", "", 90, SPECIFIC},
    {"setmaxnreg", "", 90, SPECIFIC_OR_LATER},
    {"tensormap", "replace", 90, SPECIFIC_OR_LATER},
    {"tensormap", "", 90, OR_LATER},
    {"elect", "", 90, OR_LATER},
    {"getctarank", "", 90, OR_LATER},
    {"griddepcontrol", "", 90, OR_LATER},
    {"mapa", "", 90, OR_LATER},
    {"multimem", "", 90, OR_LATER},
    {"stmatrix", "", 90, OR_LATER},
    {NULL, "bulk|cluster|shared::cluster|tensormap|tensormap::generic", 90, OR_LATER},
    {"fence", "async", 90, OR_LATER},
    {"mbarrier", "try_wait|expect_tx|complete_tx", 90, OR_LATER},
    {"mma", "f64 m16n8k4|m16n8k8|m16n8k16", 90, OR_LATER},
    {"add", "bf16|bf16x2|u16x2|s16x2", 90, OR_LATER},
    {"sub", "bf16|bf16x2", 90, OR_LATER},
    {"mul", "bf16|bf16x2", 90, OR_LATER},
    {"atom", "bf16|bf16x2|b128|v2|v4|v8", 90, OR_LATER},
    {"red", "bf16|bf16x2|v2|v4|v8", 90, OR_LATER},
    {NULL, "e4m3|e5m2|e4m3x2|e5m2x2", 89, OR_LATER},
    {"cp", "", 80, OR_LATER},
    {"mbarrier", "", 80, OR_LATER},
    {"redux", "", 80, OR_LATER},
    {"createpolicy", "", 80, OR_LATER},
    {"mma", "f64|and|sp|sp::ordered_metadata|m16n8k16|m16n8k32|m16n8k64|m16n8k128|m16n8k256", 80,
     OR_LATER},
    {"wmma", "f64|and|m16n16k8", 80, OR_LATER},
    {NULL, "bf16|bf16x2|tf32", 80, OR_LATER},
};

static bool is_met(const requirement *r, int arch, char variant)
{
    return r->reach == SPECIFIC ? arch == r->arch && variant
                                : arch >= r->arch && (variant || r->reach == OR_LATER);
}

static bool has_word(const char *opcode, const char *word, size_t length)
{
    for (const char *at = opcode; (at = strchr(at, '.')); at++) {
        if (strncmp(at + 1, word, length) == 0 && strcspn(at + 1, ".") == length)
            return true;
    }
    return false;
}

static bool applies(const requirement *r, const char *opcode)
{
    size_t name_length = strcspn(opcode, ".");
    if (r->name && (strncmp(opcode, r->name, name_length) != 0 || r->name[name_length]))
        return false;
    bool has_choice = false;
    for (const char *word = r->words; *word;) {
        size_t length = strcspn(word, "| ");
        has_choice |= has_word(opcode, word, length);
        if (word[length] != '|' && !has_choice)
            return false;
        has_choice &= word[length] == '|';
        word += length + (word[length] != 0);
    }
    return true;
}

static const requirement *unmet_by(const char *opcode, int arch, char variant)
{
    for (const requirement *r = requirements; r < requirements + GT_COUNT(requirements); r++) {
        if (!is_met(r, arch, variant) && applies(r, opcode))
            return r;
    }
    return NULL;
}

/* Only an opcode starts with a letter and has a dot. The rest of a line is left out after a comment
 * or a string has begun. */
bool gt_targets_check(gt_arena *arena, const char *module, int arch, char variant, gt_error *err)
{
    static const char separators[] = " \t\r\n;,{}[]()";
    for (const char *at = module; *(at += strspn(at, separators));) {
        char word[256];
        size_t length = strcspn(at, separators);
        if (*at == '"' || gt_text_starts_with(at, "//"))
            length = strcspn(at, "\n");
        bool is_opcode =
            *at >= 'a' && *at <= 'z' && length < sizeof word && memchr(at, '.', length);
        const requirement *r = NULL;
        if (is_opcode) {
            word[length] = '\0';
            r = unmet_by(memcpy(word, at, length), arch, variant);
        }
        if (r)
            return GT_FAIL(err, gt_places_at(arena, module, at),
                           "'%s' needs sm_%d%s%s, and this is compiled for sm_%d%.1s", word,
                           r->arch, r->reach == OR_LATER ? "" : "a",
                           r->reach == OR_LATER ? " or later" : "", arch, &variant);
        at += length;
    }
    return true;
}
