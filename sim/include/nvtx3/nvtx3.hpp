/* NVTX's C++ interface. There is no profiler to receive the ranges, so its objects hold nothing. */
#pragma once
#define NVTX3_CPP_VERSION_MAJOR 1
#define NVTX3_CPP_VERSION_MINOR 0

#include "../nvToolsExt.h"

#include <cstddef>
#include <memory>
#include <string>

namespace nvtx3
{
inline namespace v1
{

/* Takes any arguments. Its constructor is not trivial, so an unused range gets no warning. */
template <class Tag>
struct ignored {
    template <class... Arguments>
    ignored(const Arguments &...) noexcept
    {
    }
};

/* Of something that a program defines once, and then gets by a tag type. */
template <class Self>
struct registered : ignored<Self> {
    using ignored<Self>::ignored;
    template <class Tag = void>
    static const Self &get() noexcept
    {
        static const Self only(0);
        return only;
    }
};

struct domain : registered<domain> {
    struct global {
    };
    using registered::registered;
    operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

template <class Domain = domain::global>
struct registered_string_in : registered<registered_string_in<Domain>> {
    using registered<registered_string_in>::registered;
    nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};

template <class Domain = domain::global>
struct named_category_in : registered<named_category_in<Domain>> {
    using registered<named_category_in>::registered;
};

struct event_attributes : ignored<event_attributes> {
    using value_type = nvtxEventAttributes_t;
    using ignored::ignored;
    const value_type *get() const noexcept
    {
        static const value_type none = {};
        return &none;
    }
};

using rgb = ignored<struct rgb_tag>;
using argb = ignored<struct argb_tag>;
using color = ignored<struct color_tag>;
using category = ignored<struct category_tag>;
using message = ignored<struct message_tag>;
using payload = ignored<struct payload_tag>;
using range_handle = ignored<struct range_tag>;
using registered_string = registered_string_in<>;
using named_category = named_category_in<>;

template <class Domain = domain::global>
using scoped_range_in = ignored<Domain>;
template <class Domain = domain::global>
using unique_range_in = ignored<Domain *>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

#define GT_SIM_NVTX_FUNCTION(Result, name)                                                         \
    template <class Domain = domain::global, class... Arguments>                                   \
    Result name(const Arguments &...) noexcept                                                     \
    {                                                                                              \
        return Result();                                                                           \
    }
GT_SIM_NVTX_FUNCTION(range_handle, start_range_in)
GT_SIM_NVTX_FUNCTION(range_handle, start_range)
GT_SIM_NVTX_FUNCTION(void, end_range_in)
GT_SIM_NVTX_FUNCTION(void, end_range)
GT_SIM_NVTX_FUNCTION(void, mark_in)
GT_SIM_NVTX_FUNCTION(void, mark)

} // namespace v1
} // namespace nvtx3

#define NVTX3_FUNC_RANGE() ((void)0);
#define NVTX3_FUNC_RANGE_IN(Domain) ((void)0);
#define NVTX3_FUNC_RANGE_IF(condition) ((void)(condition));
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) ((void)(condition));
