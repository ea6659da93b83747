// Arguments of commands that read a prop or a folder without editing it.
#pragma once

#include "model/catalogue.hpp"

#include <diorama/cpp/commands.hpp>

namespace diorama::props {

Parameter prop_parameter();
// A built-in, a file, or the active prop. An open prop is taken with its unsaved edits.
SharedEntry prop_argument(const Call& call);
// The id of the built-in or file that --from names.
std::string from_argument(const Call& call);
// Refuses any other extension, so that a slip cannot overwrite a prop with a picture.
Path output_argument(const Call& call, std::string_view extension);

} // namespace diorama::props
