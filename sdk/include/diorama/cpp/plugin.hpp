// A plugin's entry point in C++.
#pragma once

#include <diorama/cpp/core.hpp>

namespace diorama::abi {

template <class Plugin>
struct Lifetime {
    static inline Plugin* instance = nullptr;

    static bool load(const diorama_host* host, diorama_sink error) {
        connect(host);
        return attempt(error, [] { instance = new Plugin(); }) == DIORAMA_DONE;
    }
    static void unload() { delete std::exchange(instance, nullptr); }
};

} // namespace diorama::abi

// `Type` is constructed on load, where it registers things, and destroyed on unload. Keep state in it, not in statics.
#define DIORAMA_PLUGIN(Type, id, name, version, description, needs)                                                    \
    DIORAMA_ENTRY = {DIORAMA_ABI,                                                                                      \
                     id,                                                                                               \
                     name,                                                                                             \
                     version,                                                                                          \
                     description,                                                                                      \
                     needs,                                                                                            \
                     ::diorama::abi::Lifetime<Type>::load,                                                             \
                     ::diorama::abi::Lifetime<Type>::unload}
