/* Texture and surface instructions, on the objects that the runtime makes. */
#include "runtime/textures.h"

#include "accesses.h"
#include "atomics.h"
#include "gputest/abi.h"
#include "machine/registers.h"
#include "machine/watch.h"
#include "table.h"

#include <math.h>

enum { AXES = 3, CHANNELS = 4, LARGEST_ELEMENT = 16 };

/* Sources. What follows them is a lookup's OFFSETS and DETAIL, or the elements to store. */
enum { OBJECT, LAYER, COORDINATES, REST = COORDINATES + AXES };
enum { OFFSETS = REST, DETAIL = OFFSETS + AXES };

typedef struct {
    gt_sim_lookup_kind kind;
    unsigned axes;
    bool has_whole_coordinates, has_gradients;
    enum cudaSurfaceBoundaryMode boundary;
} form;

static float real(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned source,
                  unsigned lane)
{
    return gt_ptx_source(warp, in, source)->f32[lane];
}

static int32_t whole(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned source,
                     unsigned lane)
{
    return gt_ptx_source(warp, in, source)->s32[lane];
}

static uint64_t object_of(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane)
{
    return gt_ptx_source(warp, in, OBJECT)->u64[lane];
}

/* Whole coordinates and offsets count elements, whatever the texture's own coordinates do. */
static float coordinate(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                        unsigned axis)
{
    const gt_sim_texture *texture = gt_sim_texture_in_kernel(object_of(warp, in, lane));
    float unit = texture->sampling.normalizedCoords ? 1 / (float)texture->size[axis] : 1;
    float offset = (float)whole(warp, in, OFFSETS + axis, lane);
    if (((const form *)in->data)->has_whole_coordinates)
        return ((float)whole(warp, in, COORDINATES + axis, lane) + offset + 0.5F) * unit;
    return real(warp, in, COORDINATES + axis, lane) + offset * unit;
}

static float level_of_gradient(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                               unsigned first)
{
    return gt_sim_texture_level(object_of(warp, in, lane), real(warp, in, first, lane),
                                real(warp, in, first + 1, lane), real(warp, in, first + 2, lane));
}

static void run_lookup(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const form *f = in->data;
    GT_PTX_EACH_LANE(lane, mask) {
        gt_sim_lookup lookup = {f->kind, (int)f->axes, .index = whole(warp, in, LAYER, lane)};
        for (unsigned axis = 0; axis < f->axes; axis++)
            lookup.at[axis] = coordinate(warp, in, lane, axis);
        if (f->kind == GT_SIM_FETCH)
            lookup.index = (int)((unsigned)whole(warp, in, COORDINATES, lane) +
                                 (unsigned)whole(warp, in, OFFSETS, lane));
        lookup.level = f->has_gradients ? fmaxf(level_of_gradient(warp, in, lane, DETAIL),
                                                level_of_gradient(warp, in, lane, DETAIL + AXES))
                                        : real(warp, in, DETAIL, lane);
        uint32_t channels[CHANNELS];
        gt_sim_sample(object_of(warp, in, lane), &lookup, channels);
        for (unsigned i = 0; i < CHANNELS; i++)
            gt_ptx_set(warp, in->results[i], lane, channels[i]);
    }
}

/* NULL for an access that is to be left out. */
static char *element_at(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane, size_t size)
{
    const form *f = in->data;
    return gt_sim_surface_at(object_of(warp, in, lane), whole(warp, in, COORDINATES, lane),
                             whole(warp, in, COORDINATES + 1, lane),
                             whole(warp, in, f->axes == AXES ? COORDINATES + 2 : LAYER, lane), size,
                             f->boundary);
}

static void run_load(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    size_t size = gt_ptx_bits(in->type) / 8;
    GT_PTX_EACH_LANE(lane, mask) {
        const char *bytes = element_at(warp, in, lane, size * in->result_count);
        for (unsigned i = 0; i < in->result_count; i++) {
            uint64_t value = 0;
            if (bytes)
                memcpy(&value, bytes + i * size, size);
            gt_ptx_set(warp, in->results[i], lane, value);
        }
    }
}

static void run_store(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    size_t size = gt_ptx_bits(in->type) / 8, count = in->source_count - REST;
    bool reduces = strcmp(in->statement->opcode->name, "sured") == 0;
    if (warp->block->checked)
        gt_ptx_watch_side_effect(warp);
    GT_PTX_EACH_LANE(lane, mask) {
        char *bytes = element_at(warp, in, lane, size * count);
        for (unsigned i = 0; bytes && i < count; i++) {
            uint64_t value = gt_ptx_get(warp, in->sources[REST + i], lane);
            if (reduces)
                gt_ptx_reduce_array(warp, in->type, in->variant, (uintptr_t)bytes,
                                    (const char *)&value, size);
            else
                memcpy(bytes + i * size, &value, size);
        }
    }
}

/* Takes AXES sources: `count` elements of a vector from `first` on, and then zeros. */
static void take_axes(gt_ptx_lowering *l, gt_ptx_term vector, unsigned first, unsigned count,
                      gt_ptx_type type)
{
    if (vector.count < first + count)
        gt_ptx_malformed(l, "has a vector of %u elements, and needs %u", vector.count,
                         first + count);
    for (unsigned axis = 0; axis < AXES; axis++)
        gt_ptx_take(l, axis < count ? gt_ptx_value(l, &vector.items[first + axis], type) : WORD(0));
}

/* Takes the sources up to REST from `[object, {x, y}]`. */
static form *take_place(gt_ptx_lowering *l, const gt_ptx_term *place, gt_ptx_type type)
{
    if (place->kind == GT_PTX_ADDRESS && place->count == 3)
        gt_ptx_lacking(l, "a texture instruction with a separate sampler");
    if (place->kind != GT_PTX_ADDRESS || place->count != 2)
        gt_ptx_malformed(l, "needs a place such as [object, {x, y}]");
    bool is_cube = gt_ptx_has(l, "cube") || gt_ptx_has(l, "acube");
    bool is_layered = gt_ptx_has(l, "a1d") || gt_ptx_has(l, "a2d") || gt_ptx_has(l, "acube");
    form *f = GT_PTX_NEW(l->b->pool, form, 1);
    f->kind = is_cube ? GT_SIM_CUBE : GT_SIM_FILTER;
    f->axes = is_cube || gt_ptx_has(l, "3d")                ? 3
              : gt_ptx_has(l, "2d") || gt_ptx_has(l, "a2d") ? 2
                                                            : 1;
    f->boundary = gt_ptx_has(l, "clamp")  ? cudaBoundaryModeClamp
                  : gt_ptx_has(l, "zero") ? cudaBoundaryModeZero
                                          : cudaBoundaryModeTrap;
    gt_ptx_term vector = gt_ptx_elements(l, &place->items[1]);
    gt_ptx_take(l, gt_ptx_value(l, place->items, GT_PTX_B64));
    if (strcmp(l->is.form->name, "tld4") == 0)
        gt_ptx_take(l, WORD(l->is.variant)); /* the channel */
    else
        gt_ptx_take(l, is_layered && vector.count ? gt_ptx_value(l, vector.items, GT_PTX_U32)
                                                  : WORD(0));
    take_axes(l, vector, is_layered, f->axes, type);
    return f;
}

/* `terms` are what follows the place: a level or two gradients, and then perhaps offsets. */
static void take_options(gt_ptx_lowering *l, form *f, const gt_ptx_term *terms, unsigned count)
{
    unsigned details = f->has_gradients ? 2 : gt_ptx_has(l, "level");
    if (count < details)
        gt_ptx_malformed(l, "lacks its level of detail");
    bool has_offsets = count > details;
    if (count > details + 1 || (has_offsets && terms[details].kind != GT_PTX_VECTOR))
        gt_ptx_lacking(l, "a comparison with a depth texture");
    if (has_offsets && (details || f->kind == GT_SIM_CUBE))
        gt_ptx_lacking(l, "offsets into a mipmap or a cubemap");
    take_axes(l, has_offsets ? terms[details] : (gt_ptx_term){0}, 0, has_offsets ? f->axes : 0,
              GT_PTX_S32);
    for (unsigned i = 0; f->has_gradients && i < details; i++)
        take_axes(l, gt_ptx_elements(l, &terms[i]), 0, f->axes, GT_PTX_F32);
    if (f->has_gradients)
        return;
    gt_ptx_take(l, details ? gt_ptx_value(l, terms, GT_PTX_F32) : WORD(0));
}

static void assign_channels(gt_ptx_lowering *l, gt_ptx_register **channels)
{
    gt_ptx_term results = gt_ptx_data_elements(l, l->statement->operands);
    for (unsigned i = 0; i < results.count; i++) {
        gt_ptx_register *value = channels[i];
        if (l->is.type == GT_PTX_F16)
            value = DO(F32_TO_F16, value);
        else if (l->is.type == GT_PTX_F16X2)
            value =
                DO(PACK16, DO(F32_TO_F16, channels[2 * i]), DO(F32_TO_F16, channels[2 * i + 1]));
        gt_ptx_assign(l, &results.items[i], value, l->is.type);
    }
}

static void expand_lookup(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 7);
    const gt_ptx_term *terms = l->statement->operands;
    unsigned place = terms[1].follows_bar ? 2 : 1, count = l->statement->operand_count;
    gt_ptx_expect_operands(l, place + 1, place + 5);
    form *f = take_place(l, &terms[place], l->is.source_type);
    f->has_whole_coordinates = l->is.source_type == GT_PTX_S32;
    f->has_gradients = gt_ptx_has(l, "grad");
    if (strcmp(l->is.form->name, "tld4") == 0)
        f->kind = GT_SIM_GATHER;
    else if (f->has_whole_coordinates && gt_ptx_has(l, "1d"))
        f->kind = GT_SIM_FETCH;
    if (f->has_whole_coordinates && (f->has_gradients || gt_ptx_has(l, "level")))
        gt_ptx_lacking(l, "whole coordinates in a mipmap");
    take_options(l, f, terms + place + 1, count - place - 1);
    gt_ptx_instruction *in = gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_lookup, CHANNELS);
    in->data = f;
    for (unsigned i = 0; i < CHANNELS; i++)
        in->results[i] = gt_ptx_new_register(l->b, GT_PTX_WORD);
    assign_channels(l, in->results);
    if (place == 2) /* every texture is resident */
        gt_ptx_assign(l, &terms[1], gt_ptx_constant(l->b, GT_PTX_PREDICATE, 1), GT_PTX_PRED);
}

static void expand_surface(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 2);
    bool is_load = strcmp(l->is.form->name, "suld") == 0;
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_term data = gt_ptx_data_elements(l, &terms[!is_load]);
    if (data.count * gt_ptx_bits(l->is.type) / 8 > LARGEST_ELEMENT)
        gt_ptx_malformed(l, "moves more than 16 bytes");
    const form *f = take_place(l, &terms[is_load], GT_PTX_S32);
    for (unsigned i = 0; !is_load && i < data.count; i++)
        gt_ptx_take(l, gt_ptx_value(l, &data.items[i], l->is.type));
    gt_ptx_instruction *in = gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, is_load ? run_load : run_store,
                                               is_load ? data.count : 0);
    in->data = f;
    for (unsigned i = 0; i < in->result_count; i++)
        in->results[i] = gt_ptx_new_register(l->b, gt_ptx_width_of(l->is.type));
    for (unsigned i = 0; i < in->result_count; i++)
        gt_ptx_assign(l, &data.items[i], in->results[i], l->is.type);
}

enum { WIDTH, HEIGHT, DEPTH, NORMALIZED, FILTER, LEVELS, SAMPLES };

static void run_query(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask) {
        const gt_sim_texture *texture = gt_sim_texture_in_kernel(object_of(warp, in, lane));
        unsigned level = (unsigned)whole(warp, in, 1, lane), smaller = texture->smaller_count;
        level = level < smaller ? level : smaller;
        const long *size = (level ? &texture->smaller[level - 1] : texture)->size;
        bool is_mipmap = texture->resource.resType == cudaResourceTypeMipmappedArray;
        const long answers[] = {size[0],
                                size[1],
                                size[2],
                                [NORMALIZED] = texture->sampling.normalizedCoords != 0,
                                [FILTER] = texture->sampling.filterMode == cudaFilterModeLinear,
                                [LEVELS] = is_mipmap ? smaller + 1 : 0,
                                [SAMPLES] = 0};
        gt_ptx_set(warp, in->results[0], lane, (uint64_t)answers[in->variant]);
    }
}

static void expand_query(gt_ptx_lowering *l)
{
    unsigned count = gt_ptx_has(l, "level") ? 3 : 2;
    gt_ptx_expect_operands(l, count, count);
    const gt_ptx_term *terms = l->statement->operands;
    if (terms[1].kind != GT_PTX_ADDRESS || terms[1].count != 1)
        gt_ptx_malformed(l, "needs an object in brackets");
    gt_ptx_take(l, gt_ptx_value(l, terms[1].items, GT_PTX_B64));
    gt_ptx_take(l, count == 3 ? gt_ptx_value(l, &terms[2], GT_PTX_S32) : WORD(0));
    gt_ptx_instruction *in = gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_query, 1);
    gt_ptx_assign(l, terms, in->results[0] = gt_ptx_new_register(l->b, GT_PTX_WORD), GT_PTX_B32);
}

#define GEOMETRY "1d|2d|3d|a1d|a2d"
#define MIPMAP "base|level|grad? "
#define ELEMENT " v2|v4? b8|b16|b32|b64 trap|clamp|zero"
#define SIZES "#width|height|depth"

const gt_ptx_form gt_ptx_texture_forms[] = {
    {"tex", MIPMAP GEOMETRY " v4 u32|s32|f16|f32 s32|f32", .expand = expand_lookup},
    {"tex", MIPMAP GEOMETRY " v2 f16x2 s32|f32", .expand = expand_lookup},
    {"tex", "base|level? cube|acube v4 u32|s32|f16|f32 f32", .expand = expand_lookup},
    {"tex", "base|level? cube|acube v2 f16x2 f32", .expand = expand_lookup},
    {"tld4", "#r|g|b|a 2d v4 u32|s32|f32 f32", .expand = expand_lookup},
    {"txq", "level " SIZES " b32", .expand = expand_query},
    {"txq", SIZES "|normalized_coords|filter_mode|num_mipmap_levels|num_samples b32",
     .expand = expand_query},
    {"suld", "b " GEOMETRY " ca|cg|cs|cv?" ELEMENT, .expand = expand_surface},
    {"sust", "b " GEOMETRY " wb|cg|cs|wt?" ELEMENT, .expand = expand_surface},
    {"sured", "b #add|min|max|and|or 1d|2d|3d u32|s32|b32|u64|s64 trap|clamp|zero",
     .expand = expand_surface},
    {"suq", SIZES " b32", .expand = expand_query},
    {0},
};
