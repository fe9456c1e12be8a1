/* What kernels read from textures, by the rules of the CUDA programming guide. */
#include "engine.h"
#include "gputest/numerics.h"
#include "protocol/causes.h"
#include "textures.h"

#include <math.h>
#include <string.h>

enum { OUTSIDE = -1, CUBE_FACES = 6 };

/* The hardware keeps a filter's weights to 8 bits. */
#define WEIGHT_STEPS 256.0F

typedef union {
    float real[4];
    uint32_t bits[4];
} texel;

const gt_sim_texture *gt_sim_texture_in_kernel(unsigned long long handle)
{
    const gt_sim_texture *texture = gt_sim_texture_of(handle);
    if (!texture)
        gt_sim_fault(cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "use of a texture or surface object that does not exist");
    return texture;
}

static long clamp(long value, long least, long most)
{
    return value < least ? least : value > most ? most : value;
}

static void decode(const gt_sim_texture *texture, const char *from, texel *out, int channel)
{
    int bits = texture->format.x;
    uint8_t byte = *(const uint8_t *)from;
    uint32_t raw = bits == 8    ? byte
                   : bits == 16 ? *(const uint16_t *)from
                                : *(const uint32_t *)from;
    bool is_signed = texture->format.f == cudaChannelFormatKindSigned;
    int32_t whole = is_signed ? (int32_t)(raw << (32 - bits)) >> (32 - bits) : (int32_t)raw;
    if (texture->format.f == cudaChannelFormatKindFloat && bits == 16)
        out->real[channel] = gt_sim_from_half((uint16_t)raw);
    else if (texture->sampling.readMode == cudaReadModeNormalizedFloat)
        out->real[channel] = fmaxf(-1, (float)whole / (float)((1 << (bits - is_signed)) - 1));
    else
        out->bits[channel] = (uint32_t)whole;
}

/* It applies to the colours of 8-bit unsigned textures, and not to alpha. */
static void remove_gamma(const gt_sim_texture *texture, texel *value)
{
    if (texture->format.x != 8 || texture->format.f != cudaChannelFormatKindUnsigned ||
        texture->sampling.readMode != cudaReadModeNormalizedFloat)
        return;
    for (float *c = value->real; c < value->real + 3; c++)
        *c = *c <= 0.04045F ? *c / 12.92F : powf((*c + 0.055F) / 1.055F, 2.4F);
}

static texel fetch(const gt_sim_texture *texture, const long at[3])
{
    texel out = {{0}};
    if (at[0] == OUTSIDE || at[1] == OUTSIDE || at[2] == OUTSIDE) {
        memcpy(out.real, texture->sampling.borderColor, sizeof out.real);
        return out;
    }
    const char *from = texture->box.start + at[2] * texture->box.slice_pitch +
                       at[1] * texture->box.pitch + at[0] * texture->element_size;
    gt_sim_work_uses(from, texture->element_size, false);
    size_t channel_size = (size_t)texture->format.x / 8;
    for (int channel = 0; channel * channel_size < texture->element_size; channel++)
        decode(texture, from + channel * channel_size, &out, channel);
    if (texture->sampling.sRGB)
        remove_gamma(texture, &out);
    return out;
}

/* The two elements that a coordinate falls between on one axis, and the weight of the second. */
typedef struct {
    long index[2];
    float weight;
} span;

static long address(long index, long size, enum cudaTextureAddressMode mode)
{
    if (index >= 0 && index < size)
        return index;
    if (mode == cudaAddressModeWrap)
        return (index % size + size) % size;
    if (mode == cudaAddressModeMirror) {
        long folded = (index % (2 * size) + 2 * size) % (2 * size);
        return folded < size ? folded : 2 * size - 1 - folded;
    }
    return mode == cudaAddressModeBorder ? OUTSIDE : clamp(index, 0, size - 1);
}

static span locate(const gt_sim_texture *texture, const gt_sim_lookup *lookup, int axis,
                   bool filters)
{
    const struct cudaTextureDesc *sampling = &texture->sampling;
    long size = texture->size[axis];
    bool on_cube = lookup->kind == GT_SIM_CUBE;
    float x =
        sampling->normalizedCoords || on_cube ? lookup->at[axis] * (float)size : lookup->at[axis];
    x = isnan(x) ? 0 : fminf(fmaxf(filters ? x - 0.5F : x, -0x1p40F), 0x1p40F);
    enum cudaTextureAddressMode mode = sampling->addressMode[axis];
    if (on_cube || (!sampling->normalizedCoords && mode != cudaAddressModeBorder))
        mode = cudaAddressModeClamp;
    float whole = floorf(x);
    return (span){{address((long)whole, size, mode), address((long)whole + 1, size, mode)},
                  filters ? rintf((x - whole) * WEIGHT_STEPS) / WEIGHT_STEPS : 0};
}

static texel fetch_corner(const gt_sim_texture *texture, const span spans[3], int corner)
{
    return fetch(texture, (long[]){spans[0].index[corner & 1], spans[1].index[corner >> 1 & 1],
                                   spans[2].index[corner >> 2]});
}

static texel blend(const gt_sim_texture *texture, const span spans[3], int dimensions)
{
    double sums[4] = {0};
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        double weight = 1;
        for (int axis = 0; axis < dimensions; axis++)
            weight *= corner >> axis & 1 ? spans[axis].weight : 1 - spans[axis].weight;
        texel value = weight > 0 ? fetch_corner(texture, spans, corner) : (texel){{0}};
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += weight * value.real[channel];
    }
    return (texel){{(float)sums[0], (float)sums[1], (float)sums[2], (float)sums[3]}};
}

static texel gather(const gt_sim_texture *texture, const span spans[3], int channel)
{
    static const int corners[] = {2, 3, 1, 0};
    texel out;
    for (int i = 0; i < 4; i++)
        out.bits[i] = fetch_corner(texture, spans, corners[i]).bits[channel & 3];
    return out;
}

/* Turns a direction into a place on the face that it points at. */
static gt_sim_lookup onto_face(gt_sim_lookup lookup)
{
    float x = lookup.at[0], y = lookup.at[1], z = lookup.at[2];
    int axis = fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y) ? 2 : fabsf(y) >= fabsf(x);
    int face = 2 * axis + (lookup.at[axis] < 0);
    const float across[CUBE_FACES] = {-z, z, x, x, x, -x},
                down[CUBE_FACES] = {-y, -y, z, -z, -y, -y};
    float reach = fabsf(lookup.at[axis]);
    return (gt_sim_lookup){GT_SIM_CUBE,
                           2,
                           {(across[face] / reach + 1) / 2, (down[face] / reach + 1) / 2},
                           lookup.index * CUBE_FACES + face,
                           lookup.level};
}

static texel look_up(const gt_sim_texture *texture, gt_sim_lookup lookup)
{
    if (lookup.kind == GT_SIM_FETCH)
        return lookup.index >= 0 && lookup.index < texture->size[0]
                   ? fetch(texture, (long[]){lookup.index, 0, 0})
                   : (texel){{0}};
    if (lookup.kind == GT_SIM_CUBE)
        lookup = onto_face(lookup);
    bool gathers = lookup.kind == GT_SIM_GATHER;
    bool filters = gathers || texture->sampling.filterMode == cudaFilterModeLinear;
    span spans[3] = {[2] = {.index = {gathers ? 0 : clamp(lookup.index, 0, texture->size[2] - 1)}}};
    for (int axis = 0; axis < lookup.dimensions; axis++)
        spans[axis] = locate(texture, &lookup, axis, filters);
    if (gathers)
        return gather(texture, spans, lookup.index);
    return filters ? blend(texture, spans, lookup.dimensions) : fetch_corner(texture, spans, 0);
}

static const gt_sim_texture *level_of(const gt_sim_texture *texture, float level)
{
    return level < 1 ? texture : &texture->smaller[(int)level - 1];
}

static texel look_up_mipmap(const gt_sim_texture *texture, gt_sim_lookup lookup)
{
    const struct cudaTextureDesc *sampling = &texture->sampling;
    float level = fmaxf(lookup.level + sampling->mipmapLevelBias, sampling->minMipmapLevelClamp);
    level = fminf(level, sampling->maxMipmapLevelClamp);
    level = fminf(fmaxf(level, 0), (float)texture->smaller_count);
    if (sampling->mipmapFilterMode != cudaFilterModeLinear)
        return look_up(level_of(texture, floorf(level + 0.5F)), lookup);
    float weight = rintf((level - floorf(level)) * WEIGHT_STEPS) / WEIGHT_STEPS;
    texel value = look_up(level_of(texture, level), lookup);
    if (weight == 0)
        return value;
    texel next = look_up(level_of(texture, level + 1), lookup);
    for (int channel = 0; channel < 4; channel++)
        value.real[channel] += weight * (next.real[channel] - value.real[channel]);
    return value;
}

float gt_sim_texture_level(cudaTextureObject_t texture, float x, float y, float z)
{
    const gt_sim_texture *t = gt_sim_texture_in_kernel(texture);
    if (t->sampling.normalizedCoords)
        x *= (float)t->size[0], y *= (float)t->size[1], z *= (float)t->size[2];
    return log2f(x * x + y * y + z * z) / 2;
}

void gt_sim_sample(cudaTextureObject_t texture, const gt_sim_lookup *lookup, uint32_t channels[4])
{
    const gt_sim_texture *t = gt_sim_texture_in_kernel(texture);
    texel value = t->smaller ? look_up_mipmap(t, *lookup) : look_up(t, *lookup);
    memcpy(channels, value.bits, sizeof value.bits);
    gt_sim_kernel_charge(1);
}

void *gt_sim_surface_at(cudaSurfaceObject_t surface, int x, int y, int z, size_t size,
                        enum cudaSurfaceBoundaryMode mode)
{
    const gt_sim_texture *texture = gt_sim_texture_in_kernel(surface);
    long column = clamp(x, 0, (long)texture->box.pitch - (long)size);
    long row = clamp(y, 0, texture->size[1] - 1), slice = clamp(z, 0, texture->size[2] - 1);
    bool is_inside = column == x && row == y && slice == z;
    if (!is_inside && mode == cudaBoundaryModeTrap)
        gt_sim_fault(cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS, "access outside a surface");
    if (column < 0 || (!is_inside && mode == cudaBoundaryModeZero))
        return NULL;
    return texture->box.start + slice * texture->box.slice_pitch + row * texture->box.pitch +
           column;
}
