/* The video instructions, which work on bytes, halves or the whole of a word. */
#include "table.h"

__extension__ typedef __int128 int128;

enum { ADD, SUB, AVERAGE, DIFFERENCE, MIN, MAX, SHL, SHR, MAD, SET };
enum { EQ, NE, LT, LE, GT, GE };
enum { D, A, B };

/* The `data` of an instruction. */
typedef struct {
    unsigned operation, second; /* the second is ADD, MIN or MAX, or SET for none */
    unsigned parts;             /* that it works on at once: 1, 2 or 4 */
    bool is_signed[3];
    unsigned bits[3];
    /* For one part, its number. For more, the parts of D that are set, as bits, and the part of the
     * pair of A and B that each takes, as digits of 4 bits. */
    unsigned selectors[3];
    bool negates_product, negates_term, adds_one;
    unsigned scale;
} video;

static int64_t part_of(uint64_t word, unsigned number, unsigned bits, bool is_signed)
{
    uint64_t top = word >> number * bits << (64 - bits);
    return is_signed ? (int64_t)top >> (64 - bits) : (int64_t)(top >> (64 - bits));
}

static int64_t saturate(int128 value, unsigned bits, bool is_signed)
{
    int64_t most = (INT64_C(1) << (bits - is_signed)) - 1, least = is_signed ? -most - 1 : 0;
    return value < least ? least : value > most ? most : (int64_t)value;
}

static int128 operate(const gt_ptx_instruction *in, unsigned operation, int64_t a, int64_t b)
{
    unsigned shift = in->modifiers & GT_PTX_CLAMP ? (b > 32 ? 32 : (unsigned)b) : (unsigned)b % 32;
    switch (operation) {
    case ADD:
        return a + b;
    case SUB:
        return a - b;
    case AVERAGE:
        return (a + b + (a + b >= 0)) >> 1;
    case DIFFERENCE:
        return a < b ? b - a : a - b;
    case MIN:
        return a < b ? a : b;
    case MAX:
        return a > b ? a : b;
    case SHL:
        return (int128)a * (INT64_C(1) << shift);
    case SHR:
        return a >> shift;
    default:
        return (bool[]){a == b, a != b, a<b, a <= b, a> b, a >= b}[in->variant];
    }
}

static int64_t result_of(const gt_ptx_instruction *in, int64_t a, int64_t b)
{
    const video *v = in->data;
    int128 value = operate(in, v->operation, a, b);
    if (in->modifiers & GT_PTX_SAT)
        return saturate(value, v->bits[D], v->is_signed[D]);
    return part_of((uint64_t)value, 0, 34, true);
}

static uint64_t merge(uint64_t word, int64_t value, unsigned number, unsigned bits)
{
    uint64_t field = ((UINT64_C(1) << bits) - 1) << number * bits;
    return (word & ~field) | ((uint64_t)value << number * bits & field);
}

static uint64_t multiply_and_add(const gt_ptx_instruction *in, int64_t a, int64_t b, uint64_t c)
{
    const video *v = in->data;
    bool is_signed = v->is_signed[A] || v->is_signed[B] || v->negates_product || v->negates_term;
    int128 product = (int128)a * b, term = part_of(v->negates_term ? ~c : c, 0, 32, is_signed);
    int128 sum =
        ((v->negates_product ? -product : product) + term + (v->adds_one || v->negates_term)) >>
        v->scale;
    return (uint64_t)(in->modifiers & GT_PTX_SAT ? saturate(sum, 32, is_signed) : sum);
}

static uint64_t on_one_part(const gt_ptx_instruction *in, const uint64_t *s)
{
    const video *v = in->data;
    int64_t a = part_of(s[0], v->selectors[A], v->bits[A], v->is_signed[A]);
    int64_t b = part_of(s[1], v->selectors[B], v->bits[B], v->is_signed[B]);
    if (v->operation == MAD)
        return multiply_and_add(in, a, b, s[2]);
    int64_t value = result_of(in, a, b);
    if (v->second != SET)
        return (uint64_t)operate(in, v->second, value, part_of(s[2], 0, 32, v->is_signed[D]));
    return merge(s[2], value, v->selectors[D], v->bits[D]);
}

static uint64_t on_all_parts(const gt_ptx_instruction *in, const uint64_t *s)
{
    const video *v = in->data;
    uint64_t pair = s[0] | s[1] << 32, result = s[2];
    unsigned bits = 32 / v->parts;
    GT_PTX_EACH_LANE(i, v->selectors[D]) {
        int64_t value =
            result_of(in, part_of(pair, v->selectors[A] >> 4 * i & 7, bits, v->is_signed[A]),
                      part_of(pair, v->selectors[B] >> 4 * i & 7, bits, v->is_signed[B]));
        result = v->second == ADD ? result + (uint64_t)value : merge(result, value, i, bits);
    }
    return result;
}

/* Reads such as "b3210" or "h1". */
static void read_selector(gt_ptx_lowering *l, video *v, unsigned operand, const char *text)
{
    unsigned bits = *text == 'b' ? 8 : 16, digits = 0, set = 0, count = 0;
    bool is_pair = v->parts > 1 && operand != D;
    for (const char *at = text + 1; *at >= '0' && *at < '0' + (is_pair ? 64 : 32) / (int)bits;
         at++, count++) {
        digits = digits << 4 | (unsigned)(*at - '0');
        set |= 1U << (*at - '0');
    }
    if (!strchr("bh", *text) || !count || text[1 + count] || count > v->parts ||
        (is_pair && count < v->parts) || (v->parts > 1 && bits != 32 / v->parts))
        gt_ptx_malformed(l, "cannot select '.%s'", text);
    v->bits[operand] = bits;
    v->selectors[operand] = v->parts > 1 && operand == D ? set : digits;
}

static void read_opcode(const gt_ptx_lowering *l, video *v)
{
    static const char *const names[] = {"vadd", "vsub", "vavrg", "vabsdiff", "vmin",
                                        "vmax", "vshl", "vshr",  "vmad",     "vset"};
    const gt_ptx_opcode *opcode = l->statement->opcode;
    while (strncmp(opcode->name, names[v->operation], strlen(names[v->operation])) != 0)
        v->operation++;
    char last = opcode->name[strlen(names[v->operation])];
    v->parts = last ? (unsigned)(last - '0') : 1;
    v->second = gt_ptx_has(l, "add")   ? ADD
                : gt_ptx_has(l, "min") ? MIN
                : gt_ptx_has(l, "max") ? MAX
                                       : SET;
    v->adds_one = gt_ptx_has(l, "po");
    v->scale = gt_ptx_has(l, "shr7") ? 7 : gt_ptx_has(l, "shr15") ? 15 : 0;
    for (unsigned i = 0, operand = v->operation == SET ? A : D; i < opcode->modifier_count; i++) {
        if (strcmp(opcode->modifiers[i] + 1, "32") == 0)
            v->is_signed[operand++] = *opcode->modifiers[i] == 's';
    }
    v->bits[D] = v->bits[A] = v->bits[B] = 32 / v->parts;
    if (v->parts > 1) {
        v->selectors[D] = (1U << v->parts) - 1;
        v->selectors[A] = v->parts == 2 ? 0x10 : 0x3210;
        v->selectors[B] = v->parts == 2 ? 0x32 : 0x7654;
    }
}

static void expand(gt_ptx_lowering *l)
{
    video *v = GT_PTX_NEW(l->b->pool, video, 1);
    gt_ptx_register *sources[GT_PTX_MAX_LANE_SOURCES] = {NULL, NULL, WORD(0)};
    read_opcode(l, v);
    gt_ptx_expect_operands(l, 3, 4);
    gt_ptx_term terms[4];
    unsigned count = l->statement->operand_count;
    memcpy(terms, l->statement->operands, count * sizeof *terms);
    if (v->parts > 1 || v->operation == MAD || v->second != SET || terms[D].selector)
        gt_ptx_expect_operands(l, 4, 4);
    v->negates_product = terms[A].is_negated != terms[B].is_negated;
    v->negates_term = count == 4 && terms[3].is_negated;
    for (unsigned i = 0; i < count; i++) {
        if (i <= B && terms[i].selector) {
            read_selector(l, v, i, terms[i].selector);
            terms[i].selector = NULL;
        }
        if (i != D) {
            terms[i].is_negated &= v->operation != MAD;
            sources[i - 1] = gt_ptx_value(l, &terms[i], GT_PTX_B32);
        }
    }
    gt_ptx_register *result =
        gt_ptx_emit_lanes(l, v->parts > 1 ? on_all_parts : on_one_part, GT_PTX_WORD, sources);
    l->b->routine->last->data = v;
    gt_ptx_assign(l, &terms[D], result, GT_PTX_B32);
}

#define TWO "u32|s32 u32|s32"
#define THREE TWO " u32|s32"
#define SECOND " add|min|max?"
#define COMPARISON TWO " #eq|ne|lt|le|gt|ge"
#define ROW(name, modifiers)                                                                       \
    {                                                                                              \
        name, modifiers, .expand = expand                                                          \
    }
#define ON_ALL_PARTS(name) ROW(name "2", THREE " sat|add?"), ROW(name "4", THREE " sat|add?")
#define ON_ANY_PARTS(name) ROW(name, THREE " sat?" SECOND), ON_ALL_PARTS(name)

const gt_ptx_form gt_ptx_video_forms[] = {
    ON_ANY_PARTS("vadd"),
    ON_ANY_PARTS("vsub"),
    ON_ANY_PARTS("vabsdiff"),
    ON_ANY_PARTS("vmin"),
    ON_ANY_PARTS("vmax"),
    ON_ALL_PARTS("vavrg"),
    ROW("vshl", TWO " u32 sat? clamp|wrap" SECOND),
    ROW("vshr", TWO " u32 sat? clamp|wrap" SECOND),
    ROW("vmad", THREE " po? sat? shr7|shr15?"),
    ROW("vset", COMPARISON SECOND),
    ROW("vset2", COMPARISON " add?"),
    ROW("vset4", COMPARISON " add?"),
    {0},
};
