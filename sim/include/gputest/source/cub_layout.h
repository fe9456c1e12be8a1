/* CUB's ways of dealing a tile of items out to a block's threads. */
#pragma once

#include "cub_block.h"

namespace gt_sim
{

enum Layout { blocked, striped, warp_striped };

/* Where in the tile item `i` of the `items` of a thread lies. */
inline int tile_index(Layout layout, int rank, int i, int items, int threads)
{
    const int warp = threads < 32 ? threads : 32;
    if (layout == warp_striped)
        return rank / warp * warp * items + i * warp + rank % warp;
    return layout == striped ? i * threads + rank : rank * items + i;
}

template <class In, class T, int N>
void load_tile(Layout layout, int rank, int threads, In in, T (&items)[N], int valid)
{
    for (int i = 0; i < N; i++) {
        if (tile_index(layout, rank, i, N, threads) < valid)
            items[i] = in[tile_index(layout, rank, i, N, threads)];
    }
}

template <class Out, class T, int N>
void store_tile(Layout layout, int rank, int threads, Out out, T (&items)[N], int valid)
{
    for (int i = 0; i < N; i++) {
        if (tile_index(layout, rank, i, N, threads) < valid)
            out[tile_index(layout, rank, i, N, threads)] = items[i];
    }
}

} // namespace gt_sim

namespace cub
{

#define GT_SIM_CUB_DIRECT(name, layout, Threads)                                                   \
    template <Threads, class In, class T, int N>                                                   \
    void LoadDirect##name(int rank, In in, T(&items)[N], int valid = INT_MAX)                      \
    {                                                                                              \
        gt_sim::load_tile(layout, rank, threads, in, items, valid);                                \
    }                                                                                              \
    template <Threads, class In, class T, int N, class Default>                                    \
    void LoadDirect##name(int rank, In in, T(&items)[N], int valid, Default other)                 \
    {                                                                                              \
        std::fill(items, items + N, other);                                                        \
        gt_sim::load_tile(layout, rank, threads, in, items, valid);                                \
    }                                                                                              \
    template <Threads, class Out, class T, int N>                                                  \
    void StoreDirect##name(int rank, Out out, T(&items)[N], int valid = INT_MAX)                   \
    {                                                                                              \
        gt_sim::store_tile(layout, rank, threads, out, items, valid);                              \
    }

GT_SIM_CUB_DIRECT(Blocked, gt_sim::blocked, int threads = 32)
GT_SIM_CUB_DIRECT(Striped, gt_sim::striped, int threads)
GT_SIM_CUB_DIRECT(WarpStriped, gt_sim::warp_striped, int threads = 32)

enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

template <class T, int X, int N, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1,
          int Z = 1, int = 0>
class BlockLoad : public gt_sim::BlockPrimitive<char>
{
public:
    using BlockPrimitive::BlockPrimitive;

    template <class In>
    void Load(In in, T (&items)[N], int valid = INT_MAX)
    {
        gt_sim::load_tile(Algorithm == BLOCK_LOAD_STRIPED ? gt_sim::striped : gt_sim::blocked,
                          gt_sim::thread_rank(), X * Y * Z, in, items, valid);
        if (Algorithm >= BLOCK_LOAD_TRANSPOSE)
            __syncthreads();
    }

    template <class In, class Default>
    void Load(In in, T (&items)[N], int valid, Default other)
    {
        std::fill(items, items + N, other);
        Load(in, items, valid);
    }
};

template <class T, int X, int N, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1,
          int Z = 1, int = 0>
class BlockStore : public gt_sim::BlockPrimitive<char>
{
public:
    using BlockPrimitive::BlockPrimitive;

    template <class Out>
    void Store(Out out, T (&items)[N], int valid = INT_MAX)
    {
        if (Algorithm >= BLOCK_STORE_TRANSPOSE)
            __syncthreads();
        gt_sim::store_tile(Algorithm == BLOCK_STORE_STRIPED ? gt_sim::striped : gt_sim::blocked,
                           gt_sim::thread_rank(), X * Y * Z, out, items, valid);
    }
};

template <class T, int X, int N, bool = false, int Y = 1, int Z = 1, int = 0>
class BlockExchange : public gt_sim::BlockPrimitive<gt_sim::Values<T, X * Y * Z * N>>
{
public:
    using BlockExchange::BlockPrimitive::BlockPrimitive;

#define GT_SIM_CUB_EXCHANGE(name, from, to)                                                        \
    template <class U>                                                                             \
    void name(const T(&in)[N], U(&out)[N])                                                         \
    {                                                                                              \
        gt_sim::store_tile(gt_sim::from, gt_sim::thread_rank(), X *Y *Z, this->storage.at, in,     \
                           INT_MAX);                                                               \
        collect(gt_sim::to, out);                                                                  \
    }                                                                                              \
    void name(T(&items)[N])                                                                        \
    {                                                                                              \
        name(items, items);                                                                        \
    }
#define GT_SIM_CUB_SCATTER(name, to)                                                               \
    template <class U, class Rank>                                                                 \
    void name(const T(&in)[N], U(&out)[N], Rank(&ranks)[N])                                        \
    {                                                                                              \
        for (int i = 0; i < N; i++)                                                                \
            this->storage.at[ranks[i]] = in[i];                                                    \
        collect(gt_sim::to, out);                                                                  \
    }                                                                                              \
    template <class Rank>                                                                          \
    void name(T(&items)[N], Rank(&ranks)[N])                                                       \
    {                                                                                              \
        name(items, items, ranks);                                                                 \
    }

    GT_SIM_CUB_EXCHANGE(StripedToBlocked, striped, blocked)
    GT_SIM_CUB_EXCHANGE(BlockedToStriped, blocked, striped)
    GT_SIM_CUB_EXCHANGE(WarpStripedToBlocked, warp_striped, blocked)
    GT_SIM_CUB_EXCHANGE(BlockedToWarpStriped, blocked, warp_striped)
    GT_SIM_CUB_SCATTER(ScatterToBlocked, blocked)
    GT_SIM_CUB_SCATTER(ScatterToStriped, striped)

private:
    template <class U>
    void collect(gt_sim::Layout layout, U (&out)[N])
    {
        __syncthreads();
        gt_sim::load_tile(layout, gt_sim::thread_rank(), X * Y * Z, this->storage.at, out, INT_MAX);
        __syncthreads();
    }
};

template <class T, int X, int Y = 1, int Z = 1, int = 0>
class BlockDiscontinuity : public gt_sim::BlockPrimitive<gt_sim::Values<T, X * Y * Z>>
{
public:
    using BlockDiscontinuity::BlockPrimitive::BlockPrimitive;

    template <int N, class Flag, class Op>
    void FlagHeads(Flag (&heads)[N], T (&items)[N], Op differs)
    {
        flag(heads, items, differs, -1, nullptr);
    }
    template <int N, class Flag, class Op>
    void FlagTails(Flag (&tails)[N], T (&items)[N], Op differs)
    {
        flag(tails, items, differs, 1, nullptr);
    }
    template <int N, class Flag, class Op>
    void FlagHeads(Flag (&heads)[N], T (&items)[N], Op differs, T before)
    {
        flag(heads, items, differs, -1, &before);
    }
    template <int N, class Flag, class Op>
    void FlagTails(Flag (&tails)[N], T (&items)[N], Op differs, T after)
    {
        flag(tails, items, differs, 1, &after);
    }

    template <int N, class Flag, class Op>
    void FlagHeadsAndTails(Flag (&heads)[N], Flag (&tails)[N], T (&items)[N], Op differs)
    {
        FlagHeads(heads, items, differs);
        FlagTails(tails, items, differs);
    }

private:
    /* Compares each item with its neighbour on one side. `beyond` is the tile's neighbour. */
    template <int N, class Flag, class Op>
    void flag(Flag (&flags)[N], T (&items)[N], Op differs, int side, const T *beyond)
    {
        const unsigned next_thread = gt_sim::thread_rank() + side;
        this->storage.at[gt_sim::thread_rank()] = items[side < 0 ? N - 1 : 0];
        __syncthreads();
        const T *outer = next_thread < X * Y * Z ? &this->storage.at[next_thread] : beyond;
        for (int i = 0; i < N; i++) {
            const T *other = unsigned(i + side) < N ? &items[i + side] : outer;
            flags[i] = !other || (side < 0 ? differs(*other, items[i]) : differs(items[i], *other));
        }
        __syncthreads();
    }
};

} // namespace cub
