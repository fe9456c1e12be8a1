/* The kinds of cooperative group, and the ways to make them. */
#pragma once

#ifdef GT_SIM_PTX
#include "ptx/groups.h"
#else
#include "source/groups.h"
#endif

namespace gt_sim
{

GT_SIM_DEVICE unsigned lanes_from(unsigned first, unsigned count)
{
    return (count >= 32 ? ~0U : (1U << count) - 1) << first;
}

/* Those of the warp's lanes that the block has. */
GT_SIM_DEVICE unsigned present_lanes()
{
    return lanes_from(0, block_size() - (thread_rank() & ~31U));
}

} // namespace gt_sim

namespace cooperative_groups
{
/* Newer releases of CCCL declare the groups in this namespace for themselves. */
inline namespace __v1
{

/* Any group. The others add what only their kind can do. */
class thread_group
{
public:
    enum Kind { of_lanes, of_warps, of_block, of_cluster, of_grid };

    GT_SIM_DEVICE_MEMBER thread_group(Kind kind, unsigned long long rank, unsigned long long size,
                                      unsigned lanes = 0)
        : kind_(kind), lanes_(lanes), rank_(rank), size_(size)
    {
    }

    GT_SIM_DEVICE_MEMBER unsigned long long thread_rank() const { return rank_; }
    GT_SIM_DEVICE_MEMBER unsigned long long num_threads() const { return size_; }
    GT_SIM_DEVICE_MEMBER unsigned long long size() const { return size_; }
    GT_SIM_DEVICE_MEMBER Kind kind() const { return kind_; }
    GT_SIM_DEVICE_MEMBER unsigned lanes() const { return lanes_; }

    GT_SIM_DEVICE_MEMBER void sync(GT_SIM_CALLER) const
    {
        if (kind_ == of_lanes)
            __syncwarp(lanes_);
        else if (kind_ == of_warps)
            gt_sim_sync_warps(gt_sim::thread_rank() - unsigned(rank_), unsigned(size_));
        else if (kind_ == of_block)
            gt_sim::sync_block();
        else if (kind_ == of_cluster)
            gt_sim::sync_cluster();
        else
            gt_sim_sync_grid(file, line);
    }

private:
    Kind kind_;
    unsigned lanes_;
    unsigned long long rank_, size_;
};

class thread_block : public thread_group
{
public:
    struct arrival_token {
    };

    GT_SIM_DEVICE_MEMBER thread_block() : thread_group(of_block, thread_rank(), size()) {}

    GT_SIM_DEVICE_MEMBER static void sync() { gt_sim::sync_block(); }
    GT_SIM_DEVICE_MEMBER static unsigned thread_rank() { return gt_sim::thread_rank(); }
    GT_SIM_DEVICE_MEMBER static unsigned num_threads() { return gt_sim::block_size(); }
    GT_SIM_DEVICE_MEMBER static unsigned size() { return gt_sim::block_size(); }
    GT_SIM_DEVICE_MEMBER static dim3 group_index() { return blockIdx; }
    GT_SIM_DEVICE_MEMBER static dim3 thread_index() { return threadIdx; }
    GT_SIM_DEVICE_MEMBER static dim3 dim_threads() { return blockDim; }
    GT_SIM_DEVICE_MEMBER static dim3 group_dim() { return blockDim; }
    GT_SIM_DEVICE_MEMBER static arrival_token barrier_arrive() { return {}; }
    GT_SIM_DEVICE_MEMBER static void barrier_wait(arrival_token &&) { sync(); }
};

class grid_group : public thread_group
{
public:
    struct arrival_token {
    };

    GT_SIM_DEVICE_MEMBER grid_group() : thread_group(of_grid, thread_rank(), size()) {}

    GT_SIM_DEVICE_MEMBER static bool is_valid() { return gt_sim_grid_is_cooperative(); }
    GT_SIM_DEVICE_MEMBER static unsigned long long block_rank()
    {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    GT_SIM_DEVICE_MEMBER static unsigned long long num_blocks()
    {
        return 1ULL * gridDim.x * gridDim.y * gridDim.z;
    }
    GT_SIM_DEVICE_MEMBER static unsigned long long thread_rank()
    {
        return block_rank() * gt_sim::block_size() + gt_sim::thread_rank();
    }
    GT_SIM_DEVICE_MEMBER static unsigned long long num_threads()
    {
        return num_blocks() * gt_sim::block_size();
    }
    GT_SIM_DEVICE_MEMBER static unsigned long long size() { return num_threads(); }
    GT_SIM_DEVICE_MEMBER static dim3 block_index() { return blockIdx; }
    GT_SIM_DEVICE_MEMBER static dim3 dim_blocks() { return gridDim; }
    GT_SIM_DEVICE_MEMBER static dim3 group_dim() { return gridDim; }
    GT_SIM_DEVICE_MEMBER static dim3 dim_threads()
    {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    GT_SIM_DEVICE_MEMBER static dim3 thread_index()
    {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
#ifdef GT_SIM_PTX
    GT_SIM_DEVICE_MEMBER static dim3 dim_clusters()
    {
        return __clusterGridDimInClusters();
    }
    GT_SIM_DEVICE_MEMBER static dim3 cluster_index()
    {
        return __clusterIdx();
    }
    GT_SIM_DEVICE_MEMBER static unsigned long long num_clusters()
    {
        return num_blocks() / __clusterSizeInBlocks();
    }
    GT_SIM_DEVICE_MEMBER static unsigned long long cluster_rank()
    {
        const dim3 at = cluster_index(), size = dim_clusters();
        return (1ULL * at.z * size.y + at.y) * size.x + at.x;
    }
#endif
    GT_SIM_DEVICE_MEMBER arrival_token barrier_arrive() const
    {
        return {};
    }
    GT_SIM_DEVICE_MEMBER void barrier_wait(arrival_token &&, GT_SIM_CALLER) const
    {
        sync(file, line);
    }
};

/* A part of a block that knows its place among the other parts. */
class partition : public thread_group
{
public:
    GT_SIM_DEVICE_MEMBER partition(const thread_group &group, unsigned meta_rank,
                                   unsigned meta_size)
        : thread_group(group), meta_rank_(meta_rank), meta_size_(meta_size)
    {
    }

    GT_SIM_DEVICE_MEMBER unsigned thread_rank() const
    {
        return unsigned(thread_group::thread_rank());
    }
    GT_SIM_DEVICE_MEMBER unsigned meta_group_rank() const { return meta_rank_; }
    GT_SIM_DEVICE_MEMBER unsigned meta_group_size() const { return meta_size_; }

    GT_SIM_DEVICE_MEMBER int any(int predicate) const { return count(predicate) != 0; }
    GT_SIM_DEVICE_MEMBER int all(int predicate) const { return count(!predicate) == 0; }

    /* Masks have a bit for each rank in the group, not for each lane. */
    GT_SIM_DEVICE_MEMBER unsigned ballot(int predicate) const
    {
        return ranks_of(__ballot_sync(lanes(), predicate));
    }
    template <class T>
    GT_SIM_DEVICE_MEMBER unsigned match_any(T value) const
    {
        return ranks_of(__match_any_sync(lanes(), value));
    }
    template <class T>
    GT_SIM_DEVICE_MEMBER unsigned match_all(T value, int &all_equal) const
    {
        return ranks_of(__match_all_sync(lanes(), value, &all_equal));
    }

    template <class T>
    GT_SIM_DEVICE_MEMBER T shfl(T value, unsigned rank) const
    {
        rank %= unsigned(size());
        if (kind() == of_lanes)
            return gt_sim::shuffle(lanes(), value, lane_of(rank));
        T *slot = gt_sim::warp_slots<T>() + (gt_sim::thread_rank() - thread_rank()) / 32;
        if (rank == thread_rank())
            *slot = value;
        sync();
        value = *slot;
        sync();
        return value;
    }

    template <class T>
    GT_SIM_DEVICE_MEMBER T shfl_up(T value, unsigned delta) const
    {
        return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
    }
    template <class T>
    GT_SIM_DEVICE_MEMBER T shfl_down(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() + delta < size() ? thread_rank() + delta : thread_rank());
    }
    template <class T>
    GT_SIM_DEVICE_MEMBER T shfl_xor(T value, unsigned bits) const
    {
        return shfl(value, (thread_rank() ^ bits) < size() ? thread_rank() ^ bits : thread_rank());
    }

private:
    GT_SIM_DEVICE_MEMBER bool is_contiguous() const
    {
        return lanes() && !(lanes() & (lanes() + (lanes() & -lanes())));
    }

    GT_SIM_DEVICE_MEMBER unsigned lane_of(unsigned rank) const
    {
        unsigned rest = lanes();
        if (is_contiguous())
            return __builtin_ctz(rest) + rank;
        for (; rank; rank--)
            rest &= rest - 1;
        return __builtin_ctz(rest);
    }

    GT_SIM_DEVICE_MEMBER unsigned ranks_of(unsigned some_lanes) const
    {
        if (is_contiguous())
            return (some_lanes & lanes()) >> __builtin_ctz(lanes());
        unsigned ranks = 0, bit = 1;
        for (unsigned rest = lanes(); rest; rest &= rest - 1, bit <<= 1)
            ranks |= some_lanes & rest & -rest ? bit : 0;
        return ranks;
    }

    GT_SIM_DEVICE_MEMBER int count(int predicate) const
    {
        int total =
            __builtin_popcount(__ballot_sync(kind() == of_lanes ? lanes() : ~0U, predicate));
        for (unsigned own = total, rank = 0; kind() == of_warps && rank < size(); rank += 32)
            total = (rank ? total : 0) + shfl(own, rank);
        return total;
    }

    unsigned meta_rank_, meta_size_;
};

class coalesced_group : public partition
{
public:
    GT_SIM_DEVICE_MEMBER explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0,
                                                  unsigned meta_size = 1)
        : partition({of_lanes, unsigned(__builtin_popcount(lanes & ((1U << gt_sim::lane()) - 1))),
                     unsigned(__builtin_popcount(lanes)), lanes},
                    meta_rank, meta_size)
    {
    }

    GT_SIM_DEVICE_MEMBER unsigned num_threads() const { return unsigned(thread_group::size()); }
    GT_SIM_DEVICE_MEMBER unsigned size() const { return num_threads(); }
};

/* The tile of `size` consecutive threads of `parent` that the caller is in. */
GT_SIM_DEVICE partition tile_of(const thread_group &parent, unsigned size)
{
    const unsigned rank = unsigned(parent.thread_rank()) & (size - 1);
    const thread_group tile =
        size > 32 ? thread_group(thread_group::of_warps, rank, size)
                  : thread_group(thread_group::of_lanes, rank, size,
                                 gt_sim::lanes_from(size == 32 ? 0 : gt_sim::lane() - rank, size));
    return {tile, unsigned(parent.thread_rank() / size),
            unsigned((parent.size() + size - 1) / size)};
}

template <unsigned Size, class Parent = void>
class thread_block_tile : public partition
{
    static_assert(Size && Size <= 1024 && !(Size & (Size - 1)),
                  "a tile's size must be a power of two up to 1024");

public:
    GT_SIM_DEVICE_MEMBER explicit thread_block_tile(const partition &tile) : partition(tile) {}
    template <class Other>
    GT_SIM_DEVICE_MEMBER thread_block_tile(const thread_block_tile<Size, Other> &tile)
        : partition(tile)
    {
    }

    GT_SIM_UNCOUNTED static constexpr unsigned num_threads() { return Size; }
    GT_SIM_UNCOUNTED static constexpr unsigned size() { return Size; }

    /* Within a warp, each of these is one instruction. */
#define GT_SIM_TILE_SHUFFLE(name, mode)                                                            \
    template <class T>                                                                             \
    GT_SIM_DEVICE_MEMBER T name(T value, unsigned operand) const                                   \
    {                                                                                              \
        return Size > 32                                                                           \
                   ? partition::name(value, operand)                                               \
                   : gt_sim::shuffle_##mode(Size == 32 ? ~0U : lanes(), value, operand, Size);     \
    }
    GT_SIM_TILE_SHUFFLE(shfl, idx)
    GT_SIM_TILE_SHUFFLE(shfl_up, up)
    GT_SIM_TILE_SHUFFLE(shfl_down, down)
    GT_SIM_TILE_SHUFFLE(shfl_xor, bfly)
};

/* Older GPUs need this for tiles of several warps. */
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {
    char unused;
};

GT_SIM_DEVICE thread_block this_thread_block()
{
    return {};
}
template <unsigned N>
GT_SIM_DEVICE thread_block this_thread_block(block_tile_memory<N> &)
{
    return {};
}
GT_SIM_DEVICE grid_group this_grid()
{
    return {};
}
GT_SIM_DEVICE coalesced_group coalesced_threads(int line = __builtin_LINE())
{
    return coalesced_group(gt_sim::active_lanes(line));
}

template <unsigned Size, class Parent>
GT_SIM_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return thread_block_tile<Size, Parent>(tile_of(parent, Size));
}

GT_SIM_DEVICE thread_block_tile<1> this_thread()
{
    return tiled_partition<1>(this_thread_block());
}

GT_SIM_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size)
{
    unsigned lanes = 0, rank = 0;
    for (unsigned rest = parent.lanes(); rest; rest &= rest - 1, rank++)
        lanes |= rank / size == parent.thread_rank() / size ? rest & -rest : 0;
    return coalesced_group(lanes, parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

GT_SIM_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size)
{
    if (parent.kind() == thread_group::of_lanes)
        return tiled_partition(coalesced_group(parent.lanes()), size);
    return coalesced_group(tile_of(parent, size).lanes() & gt_sim::present_lanes());
}

template <class Label>
GT_SIM_DEVICE coalesced_group labeled_partition(const partition &parent, Label label)
{
    const unsigned lanes = __match_any_sync(parent.lanes(), (unsigned long long)label),
                   leader = lanes & -lanes;
    const unsigned leaders = __ballot_sync(parent.lanes(), leader == 1U << gt_sim::lane());
    return coalesced_group(lanes, __builtin_popcount(leaders & (leader - 1)),
                           __builtin_popcount(leaders));
}

GT_SIM_DEVICE coalesced_group binary_partition(const partition &parent, bool predicate)
{
    const unsigned chosen = __ballot_sync(parent.lanes(), predicate),
                   present = parent.lanes() & gt_sim::present_lanes();
    const bool is_split = chosen && chosen != present;
    return coalesced_group(predicate ? chosen : present & ~chosen, is_split && predicate,
                           is_split ? 2 : 1);
}

GT_SIM_DEVICE void sync(const thread_group &group, GT_SIM_CALLER)
{
    group.sync(file, line);
}
GT_SIM_DEVICE void synchronize(const thread_group &group, GT_SIM_CALLER)
{
    group.sync(file, line);
}
template <class Group>
GT_SIM_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank())
{
    return group.thread_rank();
}
template <class Group>
GT_SIM_DEVICE auto group_size(const Group &group) -> decltype(group.size())
{
    return group.size();
}

} // namespace __v1
} // namespace cooperative_groups
