/* The handlers of loads and stores. What they cannot do, such as a generic address of shared memory
 * or one that faults, they leave to the instruction's own function. */
#include "addresses.h"

#include "machine/memory.h"

/* The elements of all lanes, as they lie in memory when the lanes are side by side. */
typedef union __attribute__((may_alias)) {
    uint8_t u8[GT_PTX_LANES * GT_PTX_MAX_ACCESS];
    uint16_t u16[GT_PTX_LANES];
    uint32_t u32[GT_PTX_LANES * 4];
    uint64_t u64[GT_PTX_LANES * 2];
} rows;

/* `stride` is in elements: `count`, or 0 if all lanes have the same. */
INLINE void unpack(const gt_ptx_op *op, char *registers, uint32_t mask, const void *restrict from,
                   unsigned size, unsigned count, unsigned stride)
{
    if (count == 1 && stride == 1 && size >= 4) {
        commit(DATA(0), from, size, mask);
        return;
    }
    gt_ptx_lanes values[4] __attribute__((aligned(CHUNK_BYTES)));
    EACH_OF_32(lane) {
        for (unsigned i = 0; i < count; i++) {
            unsigned at = lane * stride + i;
            if (size == 8)
                values[i].u64[lane] = ((const any_u64 *)from)[at];
            else
                values[i].u32[lane] = size == 4   ? ((const any_u32 *)from)[at]
                                      : size == 2 ? ((const any_u16 *)from)[at]
                                                  : ((const any_u8 *)from)[at];
        }
    }
    for (unsigned i = 0; i < count; i++)
        commit(DATA(i), &values[i], size, mask);
}

INLINE void pack(const gt_ptx_op *op, char *registers, void *restrict to, unsigned size,
                 unsigned count)
{
    const gt_ptx_lanes *data[4] = {DATA(0), DATA(1), DATA(2), DATA(3)};
    EACH_OF_32(lane) {
        for (unsigned i = 0; i < count; i++) {
            if (size == 8)
                ((any_u64 *)to)[lane * count + i] = data[i]->u64[lane];
            else if (size == 4)
                ((any_u32 *)to)[lane * count + i] = data[i]->u32[lane];
            else if (size == 2)
                ((any_u16 *)to)[lane] = (uint16_t)data[i]->u32[lane];
            else
                ((any_u8 *)to)[lane] = (uint8_t)data[i]->u32[lane];
        }
    }
}

INLINE void note_for_faults(const gt_ptx_op *op, uint32_t mask, gt_ptx_warp *warp,
                            gt_ptx_addressing addressing)
{
    if (addressing != GT_PTX_IN_SHARED) {
        warp->running.at = op;
        warp->running.lanes = mask;
    }
}

/* Where each lane's bytes are. */
typedef union {
    uint64_t pointers[GT_PTX_LANES];
    uint32_t offsets[GT_PTX_LANES];
} __attribute__((aligned(CHUNK_BYTES))) places;

INLINE bool find_places(PARAMETERS, gt_ptx_addressing addressing, unsigned size, places *found)
{
    if (addressing == GT_PTX_IN_SHARED)
        return find_offsets(op, registers, mask, warp->shared_size, size, found->offsets);
    return find_pointers(op, registers, mask, addressing, size, found->pointers);
}

INLINE char *place_of(const gt_ptx_warp *warp, gt_ptx_addressing addressing, const places *found,
                      unsigned lane)
{
    return in_host(warp, addressing,
                   addressing == GT_PTX_IN_SHARED ? found->offsets[lane] : found->pointers[lane]);
}

/* The same, where `memory` is in_host for 0. Reading the places back beat both extracting them and
 * a gather instruction, on Zen 4. */
INLINE char *stored_place(char *memory, gt_ptx_addressing addressing, const volatile places *found,
                          unsigned lane)
{
    return addressing == GT_PTX_IN_SHARED ? memory + found->offsets[lane]
                                          : (char *)(uintptr_t)found->pointers[lane];
}

/* Whether `size` bytes may be read, given that one of them may. */
INLINE bool is_readable(gt_ptx_addressing addressing, const char *start, unsigned size)
{
    return addressing == GT_PTX_IN_SHARED ||
           (uintptr_t)start % GT_PTX_SMALLEST_PAGE + size <= GT_PTX_SMALLEST_PAGE;
}

/* Takes a chunk's elements from the vectors that start at its first lane's, if all are there. That
 * serves rows of a tile, strides of a few words, and lanes that share elements. */
INLINE bool load_nearby(const gt_ptx_warp *warp, gt_ptx_addressing addressing, const places *found,
                        unsigned lane, unsigned size, u32_chunk *loaded)
{
    if (!NEARBY_BYTES)
        return false;
    uint64_t first = addressing == GT_PTX_IN_SHARED ? found->offsets[lane] : found->pointers[lane];
    const char *start = in_host(warp, addressing, first &= ~UINT64_C(3));
    u32_chunk distances;
    if ((uintptr_t)place_of(warp, addressing, found, lane + WORDS - 1) - (uintptr_t)start >=
            NEARBY_BYTES + !NEARBY_BYTES ||
        !is_readable(addressing, start, NEARBY_BYTES))
        return false;
    if (addressing == GT_PTX_IN_SHARED) {
        distances = CHUNK(u32, found->offsets, lane) - (uint32_t)first;
        if (words_with(distances, -NEARBY_BYTES))
            return false;
    } else {
        u64_chunk low = CHUNK(u64, found->pointers, lane) - first;
        u64_chunk high = CHUNK(u64, found->pointers, lane + DWORDS) - first;
        if (dwords_with(low | high, -NEARBY_BYTES))
            return false;
        distances = low_words(low, high);
    }
    *loaded = pick_words(start, distances, NEARBY_BYTES);
    if (size < 4)
        *loaded = *loaded >> (distances & 3) * 8 & ((1U << size * 8) - 1);
    return true;
}

INLINE u32_chunk gather(const gt_ptx_warp *warp, gt_ptx_addressing addressing, const places *found,
                        unsigned lane, unsigned size)
{
    u32_chunk loaded;
    if (load_nearby(warp, addressing, found, lane, size, &loaded))
        return loaded;
    uint32_t words[WORDS];
    EACH_IN_CHUNK(i) {
        const char *place = stored_place(in_host(warp, addressing, 0), addressing, found, lane + i);
        words[i] = size == 4   ? *(const any_u32 *)place
                   : size == 2 ? *(const any_u16 *)place
                               : *(const any_u8 *)place;
    }
    return CHUNK_OF(words);
}

INLINE bool load_scattered(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    places found;
    rows loaded __attribute__((aligned(CHUNK_BYTES)));
    unsigned bytes = size * count;
    if (!find_places(ARGUMENTS, addressing, bytes, &found))
        return false;
    if (bytes <= 4) {
        EACH_CHUNK(lane, WORDS)
            CHUNK(u32, &loaded, lane) = gather(warp, addressing, &found, lane, size);
        commit_words(DATA(0), &loaded, mask);
    } else {
        EACH_OF_32(lane)
            memcpy(loaded.u8 + lane * bytes, place_of(warp, addressing, &found, lane), bytes);
        unpack(op, registers, mask, &loaded, size, count, count);
    }
    return true;
}

/* The idle lanes' bytes are read too. */
INLINE bool load_contiguous(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    unsigned first = gt_ptx_first_lane(mask), bytes = size * count;
    if (!is_contiguous(op, registers, mask, addressing, bytes))
        return false;
    uint64_t address = address_of(op, registers, addressing, first);
    const char *start = in_host(warp, addressing, address) - first * bytes;
    if (UNLIKELY(!is_ordinary(warp, addressing, address, bytes)) ||
        (mask != GT_PTX_ALL_LANES && !is_readable(addressing, start, GT_PTX_LANES * bytes)))
        return false;
    unpack(op, registers, mask, start, size, count, count);
    return true;
}

INLINE bool load_uniform(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    uint64_t address = address_of(op, registers, addressing, gt_ptx_first_lane(mask));
    if (!is_uniform(op, registers, mask, addressing) ||
        !is_ordinary(warp, addressing, address, size * count))
        return false;
    unpack(op, registers, mask, in_host(warp, addressing, address), size, count, 0);
    return true;
}

/* As load_nearby, for all 32 lanes and with less to test. */
INLINE bool load_shared_words(const gt_ptx_op *op, char *registers, const gt_ptx_warp *warp)
{
    u32_chunk distances[GT_PTX_LANES / WORDS], all = {0};
    uint32_t offsets[GT_PTX_LANES / WORDS], bad = 0;
    EACH_CHUNK(lane, WORDS) {
        uint32_t offset = offsets[lane / WORDS] = ADDRESS->u32[lane] + (uint32_t)op->offset;
        all |= distances[lane / WORDS] = CHUNK(u32, ADDRESS, lane) - ADDRESS->u32[lane];
        bad |= offset & 3;
        if (UNLIKELY(offset >= warp->shared_size))
            return false;
    }
    if (UNLIKELY(bad) || words_with(all, ~(CHUNK_BYTES - 4U)))
        return false;
    any_u32 *to = DATA(0)->u32;
    const char *shared = warp->shared;
    EACH_CHUNK(lane, WORDS)
        CHUNK(u32, to, lane) =
            pick_words(shared + offsets[lane / WORDS], distances[lane / WORDS], CHUNK_BYTES);
    return true;
}

INLINE bool load_whole(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    if (NEARBY_BYTES && addressing == GT_PTX_IN_SHARED && size * count == 4)
        return load_shared_words(op, registers, warp);
    return load_contiguous(ARGUMENTS, addressing, size, count);
}

/* For words of global memory, where each row is contiguous or uniform. */
INLINE bool load_rows(PARAMETERS, gt_ptx_addressing addressing)
{
    u32_chunk loaded[GT_PTX_LANES / WORDS] = {0};
    EACH_ROW(start) {
        uint32_t lanes = lanes_of_row(mask, start);
        if (!lanes)
            continue;
        unsigned first = gt_ptx_first_lane(lanes);
        uint64_t address = address_of(op, registers, addressing, first);
        const any_u32 *from = (const any_u32 *)in_host(warp, addressing, address);
        bool is_row = is_contiguous(op, registers, lanes, addressing, 4);
        if ((!is_row && !is_uniform(op, registers, lanes, addressing)) ||
            !is_ordinary(warp, addressing, address, 4))
            return false;
        for (unsigned lane = start; lane < start + ROW; lane += WORDS)
            loaded[lane / WORDS] =
                is_row ? load_words(from + lane - first, lanes >> lane) : broadcast(*from);
    }
    commit_words(DATA(0), loaded, mask);
    return true;
}

INLINE bool load_range(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    if (size * count == 4 && addressing != GT_PTX_IN_SHARED)
        return load_rows(ARGUMENTS, addressing);
    return (mask != GT_PTX_ALL_LANES && load_contiguous(ARGUMENTS, addressing, size, count)) ||
           load_uniform(ARGUMENTS, addressing, size, count);
}

INLINE bool store_scattered(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    places found;
    rows packed __attribute__((aligned(CHUNK_BYTES)));
    unsigned bytes = size * count;
    if (!find_places(ARGUMENTS, addressing, bytes, &found))
        return false;
    bool is_packed = count == 1 && size >= 4;
    const char *from = is_packed ? (const char *)DATA(0) : (const char *)&packed;
    char *memory = in_host(warp, addressing, 0);
    if (!is_packed)
        pack(op, registers, &packed, size, count);
    if (mask == GT_PTX_ALL_LANES) {
        EACH_CHUNK(lane, 1)
            memcpy(stored_place(memory, addressing, &found, lane), from + lane * bytes, bytes);
    } else {
        GT_PTX_EACH_LANE(lane, mask)
            memcpy(stored_place(memory, addressing, &found, lane), from + lane * bytes, bytes);
    }
    return true;
}

INLINE bool store_whole(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    uint64_t address = address_of(op, registers, addressing, 0);
    if (!is_contiguous(op, registers, mask, addressing, size * count) ||
        UNLIKELY(!is_ordinary(warp, addressing, address, size * count)))
        return false;
    if (count == 1 && size >= 4)
        commit(in_host(warp, addressing, address), DATA(0), size, mask);
    else
        pack(op, registers, in_host(warp, addressing, address), size, count);
    return true;
}

/* If it fails after one row, storing that again does no harm. */
INLINE bool store_rows(PARAMETERS, gt_ptx_addressing addressing)
{
    EACH_ROW(start) {
        uint32_t lanes = lanes_of_row(mask, start);
        if (!lanes)
            continue;
        unsigned first = gt_ptx_first_lane(lanes);
        uint64_t address = address_of(op, registers, addressing, first);
        if (!is_contiguous(op, registers, lanes, addressing, 4) ||
            !is_ordinary(warp, addressing, address, 4))
            return false;
        any_u32 *to = (any_u32 *)in_host(warp, addressing, address) - first;
        for (unsigned lane = start; lane < start + ROW; lane += WORDS) {
            /* In global memory, another block may be writing the idle lanes' bytes. */
            if (addressing == GT_PTX_IN_SHARED)
                CHUNK(u32, to, lane) =
                    choose_words(lanes, lane, CHUNK(u32, DATA(0), lane), CHUNK(u32, to, lane));
            else
                store_words(to + lane, CHUNK(u32, DATA(0), lane), lanes >> lane);
        }
    }
    return true;
}

INLINE bool store_range(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    unsigned first = gt_ptx_first_lane(mask);
    if (mask & (mask - 1))
        return size * count == 4 && store_rows(ARGUMENTS, addressing);
    uint64_t address = address_of(op, registers, addressing, first);
    if (count > 1 || !is_ordinary(warp, addressing, address, size))
        return false;
    memcpy(in_host(warp, addressing, address), (const char *)DATA(0) + first * (size == 8 ? 8 : 4),
           size);
    return true;
}

/* Three handlers, each of which hands on what it cannot do, so that the first needs no stack frame:
 * for a whole warp side by side, for other ranges, and for any addresses. */
#define ACCESS_STEP(name, attempt, otherwise)                                                      \
    HANDLER(name)                                                                                  \
    {                                                                                              \
        if (attempt)                                                                               \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(otherwise);                                                                    \
    }
#define ACCESS_STEPS(verb, name, addressing, ...)                                                  \
    ACCESS_STEP(verb##_scattered_##name, verb##_scattered(ARGUMENTS, addressing, __VA_ARGS__),     \
                run_general)                                                                       \
    ACCESS_STEP(verb##_range_##name, verb##_range(ARGUMENTS, addressing, __VA_ARGS__),             \
                verb##_scattered_##name)                                                           \
    ACCESS_STEP(verb##_##name,                                                                     \
                (note_for_faults(op, mask, warp, addressing), LIKELY(mask == GT_PTX_ALL_LANES)) && \
                    verb##_whole(op, registers, GT_PTX_ALL_LANES, warp, addressing, __VA_ARGS__),  \
                verb##_range_##name)
#define ACCESS_HANDLER(verb, name, addressing, size, count)                                        \
    ACCESS_STEPS(verb, name##_##size##x##count, addressing, size, count)

/* Whole words at one address, which are whole rows of the warp's local memory. */
INLINE bool move_local_rows(PARAMETERS, unsigned size, unsigned count, bool is_store)
{
    uint64_t address = address_of(op, registers, GT_PTX_IN_LOCAL, gt_ptx_first_lane(mask));
    if (size < 4 || !is_ordinary(warp, GT_PTX_IN_LOCAL, address, size * count) ||
        !is_uniform(op, registers, mask, GT_PTX_IN_LOCAL))
        return false;
    any_u32 *row = (any_u32 *)(warp->local + address * GT_PTX_LANES);
    for (unsigned i = 0; i < count; i++, row += size / 4 * GT_PTX_LANES) {
        gt_ptx_lanes both __attribute__((aligned(CHUNK_BYTES)));
        if (size == 4) {
            commit_words(is_store ? (void *)row : DATA(i), is_store ? (void *)DATA(i) : row, mask);
        } else if (is_store) {
            uint32_t high[GT_PTX_LANES];
            EACH_OF_32(lane) {
                both.u32[lane] = (uint32_t)DATA(i)->u64[lane];
                high[lane] = (uint32_t)(DATA(i)->u64[lane] >> 32);
            }
            commit_words(row, &both, mask);
            commit_words(row + GT_PTX_LANES, high, mask);
        } else {
            EACH_OF_32(lane)
                both.u64[lane] = row[lane] | (uint64_t)row[GT_PTX_LANES + lane] << 32;
            commit_dwords(DATA(i), &both, mask);
        }
    }
    return true;
}

INLINE bool move_local_lanes(PARAMETERS, unsigned size, unsigned count, bool is_store)
{
    uint32_t offsets[GT_PTX_LANES];
    if (!find_offsets(op, registers, mask, warp->local_size, size * count, offsets))
        return false;
    GT_PTX_EACH_LANE(lane, mask) {
        char *local = warp->local + (size_t)(offsets[lane] & ~3U) * GT_PTX_LANES + lane * 4 +
                      offsets[lane] % 4;
        for (unsigned at = 0; at < size * count; at += 4, local += 4 * GT_PTX_LANES) {
            char *data = (char *)DATA(at / size) + lane * (size == 8 ? 8 : 4) + at % size;
            if (!is_store && size < 4)
                memset(data, 0, 4);
            memcpy(is_store ? local : data, is_store ? data : local, size < 4 ? size : 4);
        }
    }
    return true;
}

#define LOCAL_HANDLER(verb, is_store, size, count)                                                 \
    HANDLER(verb##_local_##size##x##count)                                                         \
    {                                                                                              \
        if (move_local_rows(ARGUMENTS, size, count, is_store) ||                                   \
            move_local_lanes(ARGUMENTS, size, count, is_store))                                    \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(run_general);                                                                  \
    }

#define X(size, count)                                                                             \
    ACCESS_HANDLER(load, by_pointer, GT_PTX_BY_POINTER, size, count)                               \
    ACCESS_HANDLER(load, by_index, GT_PTX_BY_INDEX, size, count)                                   \
    ACCESS_HANDLER(load, shared, GT_PTX_IN_SHARED, size, count)                                    \
    LOCAL_HANDLER(load, false, size, count)                                                        \
    ACCESS_HANDLER(store, by_pointer, GT_PTX_BY_POINTER, size, count)                              \
    ACCESS_HANDLER(store, by_index, GT_PTX_BY_INDEX, size, count)                                  \
    ACCESS_HANDLER(store, shared, GT_PTX_IN_SHARED, size, count)                                   \
    LOCAL_HANDLER(store, true, size, count)
GT_PTX_LAYOUTS(X)
#undef X

/* Histograms spend their time here. */
#define SHARED_SUM_HANDLER(name, type)                                                             \
    HANDLER(name)                                                                                  \
    {                                                                                              \
        uint32_t offsets[GT_PTX_LANES] __attribute__((aligned(CHUNK_BYTES)));                      \
        if (!find_offsets(op, registers, mask, warp->shared_size, sizeof(type##_lane), offsets)) { \
            HAND_TO(run_general);                                                                  \
            return;                                                                                \
        }                                                                                          \
        typedef type##_lane __attribute__((may_alias)) cell;                                       \
        const volatile uint32_t *stored = offsets;                                                 \
        const cell *terms = DATA(0)->type;                                                         \
        cell *old = DATA(1)->type;                                                                 \
        char *shared = warp->shared;                                                               \
        if (mask == GT_PTX_ALL_LANES && op->instruction->traits & GT_PTX_DISCARDS) {               \
            EACH_CHUNK(lane, 1)                                                                    \
                *(cell *)(shared + stored[lane]) += terms[lane];                                   \
        } else {                                                                                   \
            GT_PTX_EACH_LANE(lane, mask) {                                                         \
                cell *sum = (cell *)(shared + stored[lane]), term = terms[lane];                   \
                *sum = (old[lane] = *sum) + term;                                                  \
            }                                                                                      \
        }                                                                                          \
        NEXT();                                                                                    \
    }
SHARED_SUM_HANDLER(add_shared_words, u32)
SHARED_SUM_HANDLER(add_shared_singles, f32)

#define ADD_HANDLERS(name, addressing, size, count)                                                \
    handlers->loads[addressing][GT_PTX_LAYOUT(size, count)] = load_##name##_##size##x##count;      \
    handlers->stores[addressing][GT_PTX_LAYOUT(size, count)] = store_##name##_##size##x##count;

void EXPORTED(gt_ptx_add_accesses)(gt_ptx_handlers *handlers)
{
#define X(size, count)                                                                             \
    ADD_HANDLERS(by_pointer, GT_PTX_BY_POINTER, size, count)                                       \
    ADD_HANDLERS(by_index, GT_PTX_BY_INDEX, size, count)                                           \
    ADD_HANDLERS(shared, GT_PTX_IN_SHARED, size, count)                                            \
    ADD_HANDLERS(local, GT_PTX_IN_LOCAL, size, count)
    GT_PTX_LAYOUTS(X)
#undef X
    handlers->add_shared_words = add_shared_words;
    handlers->add_shared_singles = add_shared_singles;
    handlers->operations[GT_PTX_OP_ATOMIC] = run_general;
}
