/* CUB's ways of dealing a tile of items out to the lanes of a warp. */
#pragma once

#include "cub_layout.h"
#include "cub_warp.h"

namespace cub
{

enum WarpLoadAlgorithm {
    WARP_LOAD_DIRECT,
    WARP_LOAD_STRIPED,
    WARP_LOAD_VECTORIZE,
    WARP_LOAD_TRANSPOSE
};
enum WarpStoreAlgorithm {
    WARP_STORE_DIRECT,
    WARP_STORE_STRIPED,
    WARP_STORE_VECTORIZE,
    WARP_STORE_TRANSPOSE
};

template <class T, int N, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Threads = 32, int = 0>
struct WarpLoad {
    typedef typename gt_sim::LogicalWarp<Threads>::TempStorage TempStorage;
    WarpLoad() = default;
    WarpLoad(TempStorage &) {}

    template <class In>
    void Load(In in, T (&items)[N], int valid = INT_MAX)
    {
        gt_sim::load_tile(Algorithm == WARP_LOAD_STRIPED ? gt_sim::striped : gt_sim::blocked,
                          gt_sim::LogicalWarp<Threads>::rank(), Threads, in, items, valid);
        if (Algorithm == WARP_LOAD_TRANSPOSE)
            __syncwarp(gt_sim::LogicalWarp<Threads>::mask());
    }

    template <class In, class Default>
    void Load(In in, T (&items)[N], int valid, Default other)
    {
        std::fill_n(items, N, other);
        Load(in, items, valid);
    }
};

template <class T, int N, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Threads = 32,
          int = 0>
struct WarpStore {
    typedef typename gt_sim::LogicalWarp<Threads>::TempStorage TempStorage;
    WarpStore() = default;
    WarpStore(TempStorage &) {}

    template <class Out>
    void Store(Out out, T (&items)[N], int valid = INT_MAX)
    {
        if (Algorithm == WARP_STORE_TRANSPOSE)
            __syncwarp(gt_sim::LogicalWarp<Threads>::mask());
        gt_sim::store_tile(Algorithm == WARP_STORE_STRIPED ? gt_sim::striped : gt_sim::blocked,
                           gt_sim::LogicalWarp<Threads>::rank(), Threads, out, items, valid);
    }
};

template <class T, int N, int Threads = 32, int = 0>
class WarpExchange
{
    typedef gt_sim::LogicalWarp<Threads> Warp;

public:
    typedef Uninitialized<gt_sim::Values<T, Threads * N>> TempStorage;
    explicit WarpExchange(TempStorage &storage) : tile(storage.Alias().at) {}

    template <class U>
    void BlockedToStriped(const T (&in)[N], U (&out)[N])
    {
        gt_sim::store_tile(gt_sim::blocked, Warp::rank(), Threads, tile, in, INT_MAX);
        collect(gt_sim::striped, out);
    }
    template <class U>
    void StripedToBlocked(const T (&in)[N], U (&out)[N])
    {
        gt_sim::store_tile(gt_sim::striped, Warp::rank(), Threads, tile, in, INT_MAX);
        collect(gt_sim::blocked, out);
    }
    template <class Rank>
    void ScatterToStriped(T (&items)[N], Rank (&ranks)[N])
    {
        for (int i = 0; i < N; i++)
            tile[ranks[i]] = items[i];
        collect(gt_sim::striped, items);
    }

private:
    template <class U>
    void collect(gt_sim::Layout layout, U (&out)[N])
    {
        __syncwarp(Warp::mask());
        gt_sim::load_tile(layout, Warp::rank(), Threads, tile, out, INT_MAX);
        __syncwarp(Warp::mask());
    }

    T *tile;
};

} // namespace cub
