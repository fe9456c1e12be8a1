/* Textures and surfaces, as gputest/ptx/texels.h declares them. */
#include "gputest/abi.h"
#include "tables.h"

#include <string.h>

enum { CHANNELS = 4, AXES = 3 };

static void set_result(const gt_ptx_call *call, unsigned lane, const uint32_t words[CHANNELS])
{
    for (int i = 0; i < CHANNELS; i++)
        call->results[i].u32[lane] = words[i];
}

static void run_texture_read(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        uint32_t dimensions = GT_PTX_ARGUMENT(2, u32), channels[CHANNELS];
        gt_sim_lookup lookup = {
            (gt_sim_lookup_kind)GT_PTX_ARGUMENT(1, u32),
            dimensions < AXES ? (int)dimensions : AXES,
            {GT_PTX_ARGUMENT(3, f32), GT_PTX_ARGUMENT(4, f32), GT_PTX_ARGUMENT(5, f32)},
            GT_PTX_ARGUMENT(6, s32),
            GT_PTX_ARGUMENT(7, f32),
        };
        gt_sim_sample(GT_PTX_ARGUMENT(0, u64), &lookup, channels);
        set_result(call, lane, channels);
    }
}

static void run_texture_level(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->f32[lane] =
            gt_sim_texture_level(GT_PTX_ARGUMENT(0, u64), GT_PTX_ARGUMENT(1, f32),
                                 GT_PTX_ARGUMENT(2, f32), GT_PTX_ARGUMENT(3, f32));
}

typedef struct {
    void *bytes; /* NULL if the access is to be left out */
    size_t size;
} element;

static element element_of(const gt_ptx_call *call, unsigned lane)
{
    size_t size = GT_PTX_ARGUMENT(4, u32) < sizeof(uint4) ? GT_PTX_ARGUMENT(4, u32) : sizeof(uint4);
    return (element){gt_sim_surface_at(GT_PTX_ARGUMENT(0, u64), GT_PTX_ARGUMENT(1, s32),
                                       GT_PTX_ARGUMENT(2, s32), GT_PTX_ARGUMENT(3, s32), size,
                                       (enum cudaSurfaceBoundaryMode)GT_PTX_ARGUMENT(5, u32)),
                     size};
}

static void run_surface_read(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        uint32_t words[CHANNELS] = {0};
        element from = element_of(call, lane);
        if (from.bytes)
            memcpy(words, from.bytes, from.size);
        set_result(call, lane, words);
    }
}

static void run_surface_write(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        uint32_t words[CHANNELS];
        for (int i = 0; i < CHANNELS; i++)
            words[i] = GT_PTX_ARGUMENT(6 + i, u32);
        element to = element_of(call, lane);
        if (to.bytes)
            memcpy(to.bytes, words, to.size);
    }
}

const gt_ptx_builtin gt_ptx_texture_builtins[] = {
    {"gt_sim_texture_read", "4444:84444444", .run = run_texture_read, GT_PTX_BUILTIN_REPEATABLE},
    {"gt_sim_texture_level", "4:8444", .run = run_texture_level, GT_PTX_BUILTIN_REPEATABLE},
    {"gt_sim_surface_read", "4444:844444", .run = run_surface_read, GT_PTX_BUILTIN_REPEATABLE},
    {"gt_sim_surface_write", ":8444444444", .run = run_surface_write},
    {0},
};
