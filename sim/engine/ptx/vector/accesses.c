/* The handlers of loads and stores. What they cannot do, such as a generic address of shared memory
 * or one that faults, they leave to the instruction's own function. */
#include "addresses.h"

#include "machine/memory.h"
#include "machine/watch.h"

#define PARAMETERS const gt_ptx_op *op, char *registers, uint32_t mask, gt_ptx_warp *warp
#define ARGUMENTS op, registers, mask, warp

/* The elements of all lanes, as they lie in memory when the lanes are side by side. */
typedef union __attribute__((may_alias)) {
    uint8_t u8[GT_PTX_LANES * GT_PTX_MAX_ACCESS];
    uint16_t u16[GT_PTX_LANES];
    uint32_t u32[GT_PTX_LANES * 4];
    uint64_t u64[GT_PTX_LANES * 2];
} rows;

/* `stride` is in elements: `count`, or 0 if all lanes have the same. */
INLINE void unpack(const gt_ptx_op *op, char *registers, uint32_t mask, const void *from,
                   unsigned size, unsigned count, unsigned stride)
{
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

/* A block of 16 by 16 threads has two rows in each warp, so a chunk may be whole where the warp is
 * not. */
INLINE u32_chunk gather_words(const gt_ptx_warp *warp, gt_ptx_addressing addressing,
                              const places *found, unsigned lane)
{
    u32_chunk words;
    const char *first = place_of(warp, addressing, found, lane);
    if (addressing != GT_PTX_IN_SHARED) {
        u64_chunk start = CHUNK(u64, dword_numbers, 0) * 4 + found->pointers[lane];
        if (!dwords_with((CHUNK(u64, found->pointers, lane) ^ start) |
                             (CHUNK(u64, found->pointers, lane + DWORDS) ^ (start + DWORDS * 4)),
                         UINT64_MAX))
            return CHUNK(u32, first, 0);
    }
    _Pragma("GCC unroll 16") for (unsigned i = 0; i < WORDS; i++) words[i] =
        *(const any_u32 *)place_of(warp, addressing, found, lane + i);
    return words;
}

INLINE bool load_scattered(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    places found;
    rows loaded __attribute__((aligned(CHUNK_BYTES)));
    unsigned bytes = size * count;
    if (!find_places(ARGUMENTS, addressing, bytes, &found))
        return false;
    if (bytes == 4) {
        EACH_CHUNK(lane, WORDS)
            CHUNK(u32, &loaded, lane) = gather_words(warp, addressing, &found, lane);
    } else {
        EACH_OF_32(lane)
            memcpy(loaded.u8 + lane * bytes, place_of(warp, addressing, &found, lane), bytes);
    }
    unpack(op, registers, mask, &loaded, size, count, count);
    return true;
}

INLINE bool load_range(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    unsigned first = gt_ptx_first_lane(mask), bytes = size * count;
    uint64_t address = address_of(op, registers, addressing, first);
    if (UNLIKELY(!is_ordinary(warp, addressing, address, bytes)))
        return false;
    const char *from = in_host(warp, addressing, address), *start = from - first * bytes;
    /* The idle lanes' bytes are read too, so they must be in a page that a lane reads. */
    bool is_readable = mask == GT_PTX_ALL_LANES || addressing == GT_PTX_IN_SHARED ||
                       (uintptr_t)start % 4096 + GT_PTX_LANES * bytes <= 4096;
    if (is_readable && is_contiguous(op, registers, mask, addressing, bytes))
        unpack(op, registers, mask, start, size, count, count);
    else if (is_uniform(op, registers, mask, addressing))
        unpack(op, registers, mask, from, size, count, 0);
    else
        return false;
    return true;
}

/* Takes each chunk's words from the one vector that starts at its first lane's, if all are there.
 */
INLINE bool load_nearby_words(PARAMETERS)
{
#if defined(__AVX2__)
    u32_chunk loaded[GT_PTX_LANES / WORDS];
    EACH_CHUNK(lane, WORDS) {
        uint32_t lanes = mask >> lane & ALL_WORDS;
        uint32_t first = ADDRESS->u32[gt_ptx_first_lane(lanes ? lanes << lane : mask)];
        uint32_t offset = first + (uint32_t)op->offset;
        u32_chunk distances = CHUNK(u32, ADDRESS, lane) - first;
        if (!is_ordinary(warp, GT_PTX_IN_SHARED, offset, 4) ||
            words_with(distances, ~(CHUNK_BYTES - 4U)) & lanes)
            return false;
        u32_chunk nearby = CHUNK(u32, warp->shared + offset, 0);
#if defined(__AVX512F__)
        loaded[lane / WORDS] =
            (u32_chunk)_mm512_permutexvar_epi32((__m512i)(distances >> 2), (__m512i)nearby);
#else
        loaded[lane / WORDS] =
            (u32_chunk)_mm256_permutevar8x32_epi32((__m256i)nearby, (__m256i)(distances >> 2));
#endif
    }
    commit_words(DATA(0), loaded, mask);
    return true;
#else
    return load_range(ARGUMENTS, GT_PTX_IN_SHARED, 4, 1);
#endif
}

INLINE bool load_quickly(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    if (addressing == GT_PTX_IN_SHARED && size * count == 4)
        return load_nearby_words(ARGUMENTS);
    return load_range(ARGUMENTS, addressing, size, count);
}

INLINE bool store_scattered(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    places found;
    rows packed __attribute__((aligned(CHUNK_BYTES)));
    unsigned bytes = size * count;
    if (!find_places(ARGUMENTS, addressing, bytes, &found))
        return false;
    pack(op, registers, &packed, size, count);
    GT_PTX_EACH_LANE(lane, mask)
        memcpy(place_of(warp, addressing, &found, lane), packed.u8 + lane * bytes, bytes);
    return true;
}

INLINE bool store_quickly(PARAMETERS, gt_ptx_addressing addressing, unsigned size, unsigned count)
{
    unsigned first = gt_ptx_first_lane(mask), bytes = size * count;
    uint64_t address = address_of(op, registers, addressing, first);
    if (UNLIKELY(!is_ordinary(warp, addressing, address, bytes)) ||
        !is_contiguous(op, registers, mask, addressing, bytes))
        return false;
    char *start = in_host(warp, addressing, address) - first * bytes;
    if (count == 1 && size >= 4 && (mask == GT_PTX_ALL_LANES || addressing == GT_PTX_IN_SHARED)) {
        commit(start, DATA(0), size, mask);
    } else if (mask == GT_PTX_ALL_LANES) {
        pack(op, registers, start, size, count);
    } else if (count == 1) { /* another block may be writing the idle lanes' bytes */
        const char *data = (const char *)DATA(0);
        GT_PTX_EACH_LANE(lane, mask)
            memcpy(start + lane * size, data + lane * (size == 8 ? 8 : 4), size);
    } else {
        return false;
    }
    return true;
}

/* The slow half is a handler of its own, so that the quick half needs no stack frame. */
#define ACCESS_HANDLER(verb, name, addressing, size, count)                                        \
    HANDLER(verb##_scattered_##name##_##size##x##count)                                            \
    {                                                                                              \
        if (verb##_scattered(ARGUMENTS, addressing, size, count))                                  \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(run_general);                                                                  \
    }                                                                                              \
    HANDLER(verb##_##name##_##size##x##count)                                                      \
    {                                                                                              \
        note_for_faults(op, mask, warp, addressing);                                               \
        if (size * count == 4 && LIKELY(mask == GT_PTX_ALL_LANES)                                  \
                ? verb##_quickly(op, registers, GT_PTX_ALL_LANES, warp, addressing, size, count)   \
                : verb##_quickly(ARGUMENTS, addressing, size, count))                              \
            NEXT();                                                                                \
        else                                                                                       \
            HAND_TO(verb##_scattered_##name##_##size##x##count);                                   \
    }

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

/* The event has this handler's stack, so the call of the next comes from another. */
static __attribute__((noinline)) void watch_scattered(PARAMETERS, gt_ptx_addressing addressing)
{
    uint64_t addresses[GT_PTX_LANES] __attribute__((aligned(CHUNK_BYTES)));
    if (addressing == GT_PTX_IN_SHARED) {
        EACH_OF_32(lane)
            addresses[lane] = address_of(op, registers, GT_PTX_IN_SHARED, lane);
        leave_vectors();
        gt_ptx_watch_access(warp, true, GT_SIM_SCATTERED, 0, addresses);
    } else if (addressing == GT_PTX_BY_INDEX
                   ? find_pointers(op, registers, mask, GT_PTX_BY_INDEX, 1, addresses)
                   : find_pointers(op, registers, mask, GT_PTX_BY_POINTER, 1, addresses)) {
        leave_vectors();
        gt_ptx_watch_access(warp, false, GT_SIM_SCATTERED, 0, addresses);
    } else {
        leave_vectors();
        gt_ptx_watch_generic_access(warp);
    }
}

#define WATCH_HANDLER(name, addressing)                                                            \
    HANDLER(watch_##name)                                                                          \
    {                                                                                              \
        unsigned first = gt_ptx_first_lane(mask), size = op->size;                                 \
        uint64_t address = address_of(op, registers, addressing, first);                           \
        bool is_shared = addressing == GT_PTX_IN_SHARED, is_plain = !(address & foreign_bits(1));  \
        warp->running.at = op;                                                                     \
        warp->running.lanes = mask;                                                                \
        if (is_plain && is_contiguous(op, registers, mask, addressing, size)) {                    \
            leave_vectors();                                                                       \
            gt_ptx_watch_access(warp, is_shared, GT_SIM_CONTIGUOUS, address - first * size, NULL); \
        } else if (is_plain && is_uniform(op, registers, mask, addressing)) {                      \
            leave_vectors();                                                                       \
            gt_ptx_watch_access(warp, is_shared, GT_SIM_UNIFORM, address, NULL);                   \
        } else {                                                                                   \
            watch_scattered(ARGUMENTS, addressing);                                                \
        }                                                                                          \
        NEXT();                                                                                    \
    }
WATCH_HANDLER(by_pointer, GT_PTX_BY_POINTER)
WATCH_HANDLER(by_index, GT_PTX_BY_INDEX)
WATCH_HANDLER(shared, GT_PTX_IN_SHARED)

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
    handlers->watch_access[GT_PTX_BY_POINTER] = watch_by_pointer;
    handlers->watch_access[GT_PTX_BY_INDEX] = watch_by_index;
    handlers->watch_access[GT_PTX_IN_SHARED] = watch_shared;
    handlers->operations[GT_PTX_OP_ATOMIC] = run_general;
}
