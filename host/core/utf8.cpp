#include "core/utf8.hpp"

#include <diorama/kit/error.hpp>

#include <boost/locale/utf.hpp>

namespace diorama::host {

bool is_utf8(std::string_view text) {
    namespace utf = boost::locale::utf;
    for (const char *at = text.data(), *end = at + text.size(); at != end;)
        if (const utf::code_point letter = utf::utf_traits<char>::decode(at, end); !utf::is_valid_codepoint(letter))
            return false;
    return true;
}

void require_utf8_name(const Path& path) {
    Path folder;
    for (const Path& part : path) {
        std::string name = part.string();
        if (!is_utf8(name)) {
            for (char& byte : name) byte = static_cast<unsigned char>(byte) < 0x80 ? byte : '?';
            fail("The name {} in {} is in an old encoding, not UTF-8. Rename it", name, folder.string());
        }
        folder /= part;
    }
}

} // namespace diorama::host
