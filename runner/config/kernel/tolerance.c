/* Reads `tolerance`, and picks from it what holds for one type on one device. */
#include "base/text.h"
#include "config/kernel/model.h"
#include "config/sections.h"

static bool read_limit(gt_reader *reader, const gt_node *node, gt_tolerance *of, double *limit)
{
    of->given = true;
    return gt_read_amount(reader, node, limit);
}

static bool read_rtol(gt_reader *reader, const gt_node *node, void *field)
{
    return read_limit(reader, node, field, &((gt_tolerance *)field)->rtol);
}

static bool read_atol(gt_reader *reader, const gt_node *node, void *field)
{
    return read_limit(reader, node, field, &((gt_tolerance *)field)->atol);
}

static bool read_ulp(gt_reader *reader, const gt_node *node, void *field)
{
    return read_limit(reader, node, field, &((gt_tolerance *)field)->ulp);
}

static const gt_key limit_keys[] = {
    {"rtol", read_rtol, 0},
    {"atol", read_atol, 0},
    {"ulp", read_ulp, 0},
    {"ulps", read_ulp, 0},
    {"equal_nan", gt_read_flag, offsetof(gt_tolerance, equal_nan)},
    {"signed_zeros", gt_read_flag, offsetof(gt_tolerance, signed_zeros)},
    {0},
};

/* `inner` and `outer` are the keys that narrow it to a type and to a device, or NULL. */
static bool read_level(gt_reader *reader, const gt_node *node, const gt_tolerance **field,
                       const gt_key *inner, const gt_key *outer)
{
    gt_tolerance *tolerance = gt_arena_alloc(reader->arena, sizeof *tolerance);
    *field = tolerance;
    if (node->kind != GT_NODE_TEXT)
        return gt_read_tables(reader, node,
                              (gt_key_table[]){{limit_keys, .object = tolerance},
                                               {inner, .object = tolerance},
                                               {outer, .object = tolerance},
                                               {0}});
    tolerance->given = gt_text_equal_nocase(node->text, "exact");
    return tolerance->given ||
           gt_read_refuse(reader, node, "'exact' or limits such as {rtol: 1e-5, atol: 1e-6}");
}

static bool read_for_type(gt_reader *reader, const gt_node *node, void *field)
{
    return read_level(reader, node, field, NULL, NULL);
}

static const gt_key type_keys[] = {
    {"half", read_for_type, offsetof(gt_tolerance, by_type[GT_HALF])},
    {"bfloat16", read_for_type, offsetof(gt_tolerance, by_type[GT_BFLOAT16])},
    {"float", read_for_type, offsetof(gt_tolerance, by_type[GT_FLOAT])},
    {"double", read_for_type, offsetof(gt_tolerance, by_type[GT_DOUBLE])},
    {0},
};

static bool read_for_device(gt_reader *reader, const gt_node *node, void *field)
{
    return read_level(reader, node, field, type_keys, NULL);
}

bool gt_read_tolerance(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key device_keys[] = {
        {"sim", read_for_device, offsetof(gt_tolerance, on_sim)},
        {"cuda", read_for_device, offsetof(gt_tolerance, on_gpu)},
        {0},
    };
    return read_level(reader, node, field, type_keys, device_keys);
}

void gt_tolerance_apply(gt_tolerance *into, const gt_tolerance *more, gt_float_type type,
                        gt_device_kind device)
{
    if (!more)
        return;
    if (more->given) {
        into->rtol = more->rtol;
        into->atol = more->atol;
        into->ulp = more->ulp;
        into->given = true;
    }
    if (more->equal_nan.given)
        into->equal_nan = more->equal_nan;
    if (more->signed_zeros.given)
        into->signed_zeros = more->signed_zeros;
    gt_tolerance_apply(into, more->by_type[type], type, device);
    gt_tolerance_apply(into, device == GT_SIM ? more->on_sim : more->on_gpu, type, device);
}
