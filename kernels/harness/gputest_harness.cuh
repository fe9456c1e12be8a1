// A typed C++ layer over gputest_harness.h, for the program generated from a kernel suite.
// nvcc and gputest-nvcc compile the same text.
//
// A case can be left by longjmp, so nothing here may have a destructor. The user's -D flags are in
// force, so no name here is a single capital.
#pragma once

#include "gputest_expressions.cuh"
#include "gputest_signature.cuh"

namespace gt_harness
{

template <class Type>
struct Buffer {
    gt_harness_buffer *gt_buffer;

    // An element as it was before the launch.
    template <class Index>
    GT_HARNESS_INLINE Seen<Type> operator[](Index index) const
    {
        static_assert(!std::is_floating_point<Index>::value, "an index must be an integer");
        const void *element = gt_harness_element(gt_buffer, static_cast<long long>(index));
        if (!element)
            return Element<Type>::untouched(gt_buffer);
        return Element<Type>::see(*static_cast<const Type *>(element));
    }

    operator Type *() const { return static_cast<Type *>(gt_harness_pointer(gt_buffer)); }
};

// Results of expressions.

template <class Value, If<Number<Value>::known> = 0>
GT_HARNESS_INLINE gt_harness_number number(const Value &value)
{
    const bool is_real = Number<Value>::format <= GT_HARNESS_DOUBLE;
    return {gt_harness::cast<double>(value), is_real ? 0 : gt_harness::cast<uint64_t>(value),
            is_real};
}

GT_HARNESS_INLINE gt_harness_number number(long double value)
{
    return {static_cast<double>(value), 0, true};
}

template <int Count>
struct List {
    gt_harness_number gt_numbers[Count];
};

template <class... Values>
GT_HARNESS_INLINE List<sizeof...(Values)> list(const Values &...values)
{
    return {{gt_harness::number(values)...}};
}

template <class Type>
struct Put {
    template <class Value, If<Number<Value>::known || std::is_floating_point<Value>::value> = 0>
    GT_HARNESS_INLINE static void into(gt_harness_sink *sink, const Value &value)
    {
        const gt_harness_number one = gt_harness::number(value);
        gt_harness_put(sink, &one, 1);
    }

    template <int Count>
    GT_HARNESS_INLINE static void into(gt_harness_sink *sink, const List<Count> &values)
    {
        gt_harness_put(sink, values.gt_numbers, Count);
    }

    template <class Lane, int Count>
    GT_HARNESS_INLINE static void into(gt_harness_sink *sink, const Vector<Lane, Count> &value)
    {
        static_assert(Count == Native<Type>::lanes,
                      "this is a vector, and the buffer's elements are not vectors of its length");
        List<Count> lanes;
        for (int k = 0; k < Count; k++)
            lanes.gt_numbers[k] = gt_harness::number(value[k]);
        into(sink, lanes);
    }

    template <class Value, If<(Native<Value>::lanes > 0)> = 0>
    GT_HARNESS_INLINE static void into(gt_harness_sink *sink, const Value &value)
    {
        into(sink, gt_harness::see(value));
    }

    template <class Value, If<!Number<Value>::known && !std::is_floating_point<Value>::value &&
                              Native<Value>::lanes == 0> = 0>
    GT_HARNESS_INLINE static void into(gt_harness_sink *sink, const Value &value)
    {
        static_assert(std::is_convertible<Value, Type>::value,
                      "this must give one element of the buffer, such as x[i]");
        const Type element = value;
        gt_harness_put_element(sink, &element);
    }
};

template <class Type, class Rule>
GT_HARNESS_INLINE void apply(const void *rule, long long index, gt_harness_sink *sink)
{
    Put<Type>::into(sink, (*static_cast<const Rule *>(rule))(index));
}

template <class Type, class Rule>
void fill_by(const Buffer<Type> &buffer, const Rule &rule)
{
    gt_harness_fill(buffer.gt_buffer, apply<Type, Rule>, &rule);
}

template <class Type, class Rule>
void expect_by(const Buffer<Type> &buffer, const Rule &rule)
{
    gt_harness_expect(buffer.gt_buffer, apply<Type, Rule>, &rule);
}

// Arguments that are not buffers.

// A struct's member may be an array, which a function cannot return.
template <class Type>
struct Array {
    Type elements;
};
template <class Type>
using Held = Choose<std::is_array<Type>::value, Array<Type>, Type>;

template <class Type, class = int>
struct Make {
    static Type from(const Type &value) { return value; }
};

template <class Type>
struct Make<Type, If<Number<Type>::known>> {
    template <class Value>
    static Type from(const Value &value)
    {
        return gt_harness::cast<Type>(value);
    }
};

template <class Member, class Value>
void set_member(Member &member, const Value &value)
{
    member = (Member)value;
}

template <class Member, class Type>
void set_member(Member &member, const Buffer<Type> &buffer)
{
    member = (Member)gt_harness_pointer(buffer.gt_buffer);
}

template <class Type>
void set_member(Type &member, const Array<Type> &value)
{
    __builtin_memcpy(&member, &value, sizeof member);
}

template <class Type>
const Type &see(const Array<Type> &value)
{
    return value.elements;
}

// A struct or a pointer is made again for each view of the buffers, since it may point into them.
template <class Type, class Maker, If<!Number<Type>::known && Native<Type>::lanes == 0> = 0>
void renew(Type &value, const Maker &make)
{
    ::new (static_cast<void *>(&value)) Type(make());
}

template <class Type, class Maker, If<Number<Type>::known || (Native<Type>::lanes > 0)> = 0>
void renew(Type &, const Maker &)
{
}

// The launch.

// `(call, Outcome())` holds the cudaError_t that the call returned, if it returned one.
struct Outcome {
    int gt_status = 0;
};

template <class Result>
Outcome operator,(const Result &, Outcome outcome)
{
    return outcome;
}

inline Outcome operator,(cudaError_t status, Outcome outcome)
{
    outcome.gt_status = status;
    return outcome;
}

inline dim3 extent_of(const unsigned (&sizes)[3])
{
    return dim3(sizes[0], sizes[1], sizes[2]);
}

// A kernel must opt in to dynamic shared memory above the default limit. If this GPU does not have
// that much, the launch fails.
template <class Later, class... Parameters>
void allow_shared(Later, void (*kernel)(Parameters...), unsigned bytes)
{
    if (bytes > 48 * 1024 &&
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes)) != cudaSuccess)
        cudaGetLastError();
}

inline int run_suite(const gt_harness_suite &suite, const char *program)
{
    static const gt_harness_runtime runtime = {
        [](void **device, size_t bytes) -> int { return cudaMalloc(device, bytes); },
        [](void *device) -> int { return cudaFree(device); },
        [](void *device, const void *host, size_t bytes) -> int {
            return cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
        },
        [](void *host, const void *device, size_t bytes) -> int {
            return cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
        },
        []() -> int { return cudaGetLastError(); },
        []() -> int { return cudaDeviceSynchronize(); },
        [](int status) { return cudaGetErrorString(static_cast<cudaError_t>(status)); },
    };
    return gt_harness_main(&runtime, &suite, program);
}

} // namespace gt_harness
