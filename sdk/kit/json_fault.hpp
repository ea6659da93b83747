#pragma once

#include <boost/json/error.hpp>

#include <string_view>

namespace diorama {

// Throws the Error for a parser that stopped at `offset`, with the place and, for the usual slips, the cause.
[[noreturn]] void fail_json(std::string_view text, std::size_t offset, boost::json::error_code failure);

} // namespace diorama
