// Checks a suite's arguments against the parameters of its kernel or launcher. C++ would silently
// convert most of the wrong ones.
#pragma once

#include "gputest_elements.cuh"

namespace gt_harness
{

// That of an overloaded function, or of a template whose arguments are left to be deduced. The
// compiler alone judges the call then.
struct UnknownSignature {
};
template <class... Parameters>
struct Signature {
};

// The first parameter makes the expression dependent, so that SFINAE applies.
template <class Later, class Result, class... Parameters>
Signature<Parameters...> signature_of(Later, Result (*)(Parameters...));

struct NoParameter {
};

template <class Of, int Index>
struct ParameterAt {
    using Type = Choose<std::is_same<Of, UnknownSignature>::value, UnknownSignature, NoParameter>;
};
template <class First, class... Rest, int Index>
struct ParameterAt<Signature<First, Rest...>, Index> {
    using Type =
        Choose<Index == 0, Plain<First>, typename ParameterAt<Signature<Rest...>, Index - 1>::Type>;
};
template <class Of, int Index>
using Parameter = typename ParameterAt<Of, Index>::Type;

// Two names for one kind of number, such as long and long long, are alike.
template <class Wanted, class Given, class = int>
struct Alike : std::is_same<Wanted, Given> {
};
template <class Wanted, class Given>
struct Alike<Wanted, Given, If<std::is_integral<Wanted>::value && std::is_integral<Given>::value>>
    : std::integral_constant<bool, Number<Wanted>::format == Number<Given>::format> {
};

template <class Wanted, class Given>
struct Fits
    : std::integral_constant<bool, Alike<Wanted, Given>::value ||
                                       std::is_same<Wanted, UnknownSignature>::value ||
                                       (std::is_class<Wanted>::value && !Number<Wanted>::known &&
                                        std::is_convertible<Given, Wanted>::value)> {
};
// A buffer may also be taken as rows of a fixed length.
template <class Wanted, class Given>
struct Fits<Wanted *, Given *>
    : std::integral_constant<
          bool, Alike<Plain<typename std::remove_all_extents<Wanted>::type>, Plain<Given>>::value ||
                    std::is_convertible<Given *, Wanted *>::value> {
};

template <class Of, int Index>
constexpr bool has_parameter()
{
    return !std::is_same<Parameter<Of, Index>, NoParameter>::value;
}

template <class Of, int Index, class Given>
constexpr bool fits_parameter()
{
    return !has_parameter<Of, Index>() || Fits<Parameter<Of, Index>, Given>::value;
}

template <class Wanted, class Given>
constexpr bool fits()
{
    return Fits<Wanted, Given>::value;
}

template <class Symbol, class Given>
constexpr bool fits_symbol()
{
    return Alike<Plain<typename std::remove_all_extents<Plain<Symbol>>::type>, Given>::value;
}

// An argument that does not fit keeps its type, so that the compiler goes on to name both.
template <class Of, int Index, class Given, class Wanted = Parameter<Of, Index>>
using Passed = Choose<std::is_pointer<Wanted>::value && Fits<Wanted, Given>::value, Wanted, Given>;

template <class Of, int Index, class Given>
Passed<Of, Index, Given> pass(Given value)
{
    return (Passed<Of, Index, Given>)value;
}

} // namespace gt_harness
