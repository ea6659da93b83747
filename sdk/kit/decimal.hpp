#pragma once

#include <charconv>
#include <string_view>
#ifndef __cpp_lib_to_chars
#include <locale>
#include <sstream>
#endif

namespace diorama {

// Exact, in any locale. Unless the whole text is a number that a double can hold, it is false.
inline bool read_decimal(std::string_view text, double& number) {
#ifdef __cpp_lib_to_chars
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    return parsed.ec == std::errc() && parsed.ptr == text.data() + text.size();
#else
    // libc++ has no from_chars for doubles.
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    return stream >> number && stream.eof();
#endif
}

} // namespace diorama
