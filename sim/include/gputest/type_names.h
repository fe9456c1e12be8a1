/* nvrtcGetTypeName, which spells a type of the host's code for use in a name expression. */
#pragma once

#include <cxxabi.h>
#include <string>
#include <typeinfo>

inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name)
{
    char *spelled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    if (!spelled)
        return NVRTC_ERROR_INTERNAL_ERROR;
    *name = spelled;
    free(spelled);
    return NVRTC_SUCCESS;
}

template <class T>
struct gt_sim_type {
};

/* typeid drops const and references, except from a template's arguments. */
template <class T>
nvrtcResult nvrtcGetTypeName(std::string *name)
{
    const nvrtcResult result = nvrtcGetTypeName(typeid(gt_sim_type<T>), name);
    if (result == NVRTC_SUCCESS) {
        name->erase(name->find_last_not_of(' ', name->size() - 2) + 1);
        name->erase(0, name->find('<') + 1);
    }
    return result;
}
