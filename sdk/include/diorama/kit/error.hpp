// Failures whose text is meant for the user.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace diorama {

struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The arguments were wrong, not the document: the command line exits 2.
struct UsageError : Error {
    using Error::Error;
};

template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> format, Values&&... values) {
    throw Error(fmt::format(format, std::forward<Values>(values)...));
}

template <class... Values>
[[noreturn]] void fail_usage(fmt::format_string<Values...> format, Values&&... values) {
    throw UsageError(fmt::format(format, std::forward<Values>(values)...));
}

} // namespace diorama
