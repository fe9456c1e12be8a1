/* What the code that gputest-nvcc writes into a .cu file calls. */
#pragma once

#include "../check_calls.h"
#include "../function.h"

#ifdef __clang__
#pragma gputest clang
#endif

/* The rewriter renames the C library's functions in device code, also where they follow std::. */
namespace std
{
using ::gt_sim_clock;
using ::gt_sim_free;
using ::gt_sim_malloc;
using ::gt_sim_printf;
} // namespace std

namespace gt_sim
{

/* A kernel's arguments. As on a GPU they are copied as bytes, and never destroyed. */
template <class Body>
struct Arguments {
    alignas(Body) unsigned char bytes[sizeof(Body)];
};

/* How a kernel's body gets an argument: no constructor or destructor may run. */
template <class T, bool IsClass>
struct PassedAs {
    typedef T type;
};
template <class T>
struct PassedAs<T, true> {
    typedef T &type;
};
/* Not in the alias itself, where the test would become part of names: clang cannot mangle it. */
template <class T>
struct Passing : PassedAs<T, __is_class(T) || __is_union(T)> {
};
template <class T>
using Passed = typename Passing<T>::type;

/* The built-in variables again, as values that the compiler can keep in registers. */
struct Place {
    uint3 threadIdx, blockIdx;
    dim3 blockDim;
};

#ifdef GT_SIM_CHECKED

template <class Body>
GT_SIM_UNCOUNTED __attribute__((no_sanitize("alignment"))) void run_thread(void *body)
{
    /* Only optimised code reads its Place, so any address will do. */
    (*static_cast<Body *>(body))(*static_cast<const Place *>(body));
}

template <class Body>
GT_SIM_UNCOUNTED void run_threads(const void *arguments)
{
    gt_sim_check_threads(arguments, sizeof(Body), run_thread<Body>);
}

/* It may stand in a lambda that is also evaluated as a constant. */
GT_SIM_UNCOUNTED constexpr bool note_return() noexcept
{
    return __builtin_is_constant_evaluated() || (gt_sim_check_return(), true);
}

/* Hides from the compiler which variable is accessed. */
template <class T>
GT_SIM_UNCOUNTED constexpr T &seen(T &variable) noexcept
{
    return variable;
}

#else

/* A gt_sim_thread_loop. `Body` is the lambda that the rewriter made of the kernel's body. */
template <class Body>
GT_SIM_UNCOUNTED void run_threads(const void *arguments)
{
    Arguments<Body> given;
    __builtin_memcpy(&given, arguments, sizeof given);
    for (;;) {
        Place at = {threadIdx, blockIdx, blockDim};
        do {
            Arguments<Body> own = given;
            threadIdx.x = at.threadIdx.x;
            (*reinterpret_cast<Body *>(&own))(at);
        } while (__builtin_expect(++at.threadIdx.x < gt_sim_self.row_end, 1));
        if (gt_sim_self.thread) {
            gt_sim_thread_exit();
            continue;
        }
        threadIdx.x = 0;
        if (++threadIdx.y == blockDim.y) {
            threadIdx.y = 0;
            if (++threadIdx.z == blockDim.z)
                return;
        }
    }
}

#endif

/* The first argument of __launch_bounds__. */
template <class... Rest>
GT_SIM_UNCOUNTED constexpr int max_threads(long long threads = 0, Rest...)
{
    return static_cast<int>(threads);
}

/* Naming `added` in a kernel template makes each of its instances known before main() starts. */
template <class Pointer, Pointer function, int MaxThreads>
struct Instance {
    static const void *const added;
};
template <class Pointer, Pointer function, int MaxThreads>
const void *const Instance<Pointer, function, MaxThreads>::added = add_function(function,
                                                                                MaxThreads);

/* The static shared memory of the kernel that has the local type `Tag`. Naming the functions below
 * in a kernel has them run before main() starts: each once, whichever files hold the kernel. */
template <class Tag>
struct StaticShared {
    static size_t size;
};
template <class Tag>
size_t StaticShared<Tag>::size;

template <class Tag, int Place, size_t Size>
GT_SIM_UNCOUNTED __attribute__((constructor, used)) void count_shared()
{
    static bool counted;
    StaticShared<Tag>::size += counted ? 0 : Size;
    counted = true;
}

template <class Tag, class Pointer, Pointer function>
GT_SIM_UNCOUNTED __attribute__((constructor, used)) void announce_shared()
{
    gt_sim_add_static_shared((const void *)function, &StaticShared<Tag>::size);
}

template <class T>
struct VariableFlags {
    enum { value = 0 };
};
template <class T>
struct VariableFlags<const T> {
    enum { value = GT_SIM_READ_ONLY };
};

template <class T>
GT_SIM_INLINE T &add_variable(T &variable, unsigned flags)
{
    gt_sim_add_variable(__builtin_addressof(variable), sizeof variable,
                        flags | VariableFlags<T>::value);
    return variable;
}

/* Chooses between the two bodies of a __host__ __device__ function that tests __CUDA_ARCH__. */
GT_SIM_UNCOUNTED constexpr bool on_device() noexcept
{
    return !__builtin_is_constant_evaluated() && gt_sim_self.block != nullptr;
}

/* Called wherever a thread may be waiting for another, so that spin-waits end. */
GT_SIM_INLINE void poll(const volatile void *watched = nullptr) noexcept
{
    if (__builtin_expect(++gt_sim_self.polls % 64 == 0, 0))
        gt_sim_poll(watched);
}

/* Waits for the lanes of the warp that are on their way to the same line. */
GT_SIM_INLINE void keep_in_step(int line) noexcept
{
    if (gt_sim_self.block)
        gt_sim_warp(GT_SIM_WARP_CONVERGE, ~0U, line, 0);
}

template <class T>
GT_SIM_INLINE T in_step(T value, int line) noexcept
{
    keep_in_step(line);
    return value;
}

#ifdef __OPTIMIZE__
#define GT_SIM_OPTIMIZED true
#else
#define GT_SIM_OPTIMIZED false
#endif

/* How this file was compiled; gputest-nvcc defines the macros. */
static constexpr const char *module_code = GT_SIM_CODE;
static constexpr bool module_counted = GT_SIM_COUNTED, module_optimized = GT_SIM_OPTIMIZED;

/* Before the announcements of variables, which on Windows run from the last to the first. */
GT_SIM_UNCOUNTED __attribute__((constructor(199))) static void add_module()
{
    gt_sim_add_module(GT_SIM_ARCH);
}

} // namespace gt_sim
