/* CUB's warp-wide reduction and scan. */
#pragma once

#include "cub_types.h"

namespace gt_sim
{

/* A warp is cut into several logical warps if their size is a power of two. */
template <int Threads>
struct LogicalWarp {
    struct TempStorage {
        char unused;
    };

    static int rank() { return Threads & (Threads - 1) ? lane() : lane() % Threads; }
    static unsigned mask() { return ~0U >> (32 - Threads) << (lane() - rank()); }
    template <class T>
    static T from(int source, T value)
    {
        return shuffle(mask(), value, lane() - rank() + source);
    }
};

} // namespace gt_sim

namespace cub
{

template <class T, int Threads = 32, int = 0>
class WarpReduce
{
    typedef gt_sim::LogicalWarp<Threads> Warp;

public:
    typedef typename Warp::TempStorage TempStorage;
    explicit WarpReduce(TempStorage &) {}

    /* Only the first lane's result counts. */
    template <class Op>
    T Reduce(T value, Op op, int valid = Threads)
    {
        for (int delta = 1; delta < Threads; delta *= 2) {
            const bool has_partner = Warp::rank() + delta < valid && Warp::rank() + delta < Threads;
            const T other = Warp::from(Warp::rank() + (has_partner ? delta : 0), value);
            if (has_partner)
                value = op(value, other);
        }
        return value;
    }

    T Sum(T value, int valid = Threads) { return Reduce(value, cub::Sum(), valid); }
    T Min(T value, int valid = Threads) { return Reduce(value, cub::Min(), valid); }
    T Max(T value, int valid = Threads) { return Reduce(value, cub::Max(), valid); }

    template <class Flag, class Op>
    T TailSegmentedReduce(T value, Flag tail, Op op)
    {
        return Reduce(value, op, segment_end(flags(tail)));
    }
    template <class Flag, class Op>
    T HeadSegmentedReduce(T value, Flag head, Op op)
    {
        return Reduce(value, op, segment_end(flags(head) >> 1));
    }
    template <class Flag>
    T TailSegmentedSum(T value, Flag tail)
    {
        return TailSegmentedReduce(value, tail, cub::Sum());
    }
    template <class Flag>
    T HeadSegmentedSum(T value, Flag head)
    {
        return HeadSegmentedReduce(value, head, cub::Sum());
    }

private:
    static unsigned flags(bool flag)
    {
        return __ballot_sync(Warp::mask(), flag) >> (gt_sim::lane() - Warp::rank());
    }

    static int segment_end(unsigned tails)
    {
        tails >>= Warp::rank();
        return tails ? Warp::rank() + __builtin_ffs(tails) : Threads;
    }
};

template <class T, int Threads = 32, int = 0>
class WarpScan
{
    typedef gt_sim::LogicalWarp<Threads> Warp;

public:
    typedef typename Warp::TempStorage TempStorage;
    explicit WarpScan(TempStorage &) {}

    T Broadcast(T value, unsigned source) { return Warp::from(source, value); }

    template <class Op>
    void InclusiveScan(T value, T &inclusive, Op op)
    {
        for (int delta = 1; delta < Threads; delta *= 2) {
            const T before = below(delta, value);
            if (Warp::rank() >= delta)
                value = op(before, value);
        }
        inclusive = value;
    }

    template <class Op>
    void InclusiveScan(T value, T &inclusive, Op op, T &total)
    {
        InclusiveScan(value, inclusive, op);
        total = Broadcast(inclusive, Threads - 1);
    }

    /* The first lane's exclusive result is undefined without an initial value. */
    template <class Op>
    void Scan(T value, T &inclusive, T &exclusive, Op op)
    {
        InclusiveScan(value, inclusive, op);
        exclusive = below(1, inclusive);
    }

    template <class Op>
    void Scan(T value, T &inclusive, T &exclusive, T initial, Op op)
    {
        Scan(Warp::rank() ? value : T(op(initial, value)), inclusive, exclusive, op);
        if (!Warp::rank())
            exclusive = initial;
    }

    template <class Op>
    void ExclusiveScan(T value, T &exclusive, Op op)
    {
        Scan(value, value, exclusive, op);
    }
    template <class Op>
    void ExclusiveScan(T value, T &exclusive, T initial, Op op)
    {
        Scan(value, value, exclusive, initial, op);
    }

    template <class Op>
    void ExclusiveScan(T value, T &exclusive, Op op, T &total)
    {
        Scan(value, value, exclusive, op);
        total = Broadcast(value, Threads - 1);
    }

    template <class Op>
    void ExclusiveScan(T value, T &exclusive, T initial, Op op, T &total)
    {
        ExclusiveScan(value, exclusive, op, total);
        exclusive = Warp::rank() ? T(op(initial, exclusive)) : initial;
    }

    void InclusiveSum(T value, T &inclusive) { InclusiveScan(value, inclusive, Sum()); }
    void InclusiveSum(T value, T &inclusive, T &total)
    {
        InclusiveScan(value, inclusive, Sum(), total);
    }
    void ExclusiveSum(T value, T &exclusive) { ExclusiveScan(value, exclusive, T(), Sum()); }
    void ExclusiveSum(T value, T &exclusive, T &total)
    {
        ExclusiveScan(value, exclusive, T(), Sum(), total);
    }

private:
    static T below(int delta, T value)
    {
        return Warp::from(Warp::rank() - (Warp::rank() >= delta ? delta : 0), value);
    }
};

} // namespace cub
