#include "field_title.hpp"

namespace diorama::prefab {
namespace {

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
char capital(char letter) { return is_small_letter(letter) ? static_cast<char>(letter - 'a' + 'A') : letter; }

} // namespace

std::string field_title(std::string_view name) {
    if (name == "localPosition" || name == "localRotation" || name == "localScale") name.remove_prefix(5);
    std::string title;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool before_word = at + 1 < name.size() && is_small_letter(name[at + 1]);
        if (at > 0 && is_capital(name[at]) &&
            (is_small_letter(name[at - 1]) || (before_word && is_capital(name[at - 1]))))
            title += ' ';
        title += at == 0 ? capital(name[at]) : name[at];
    }
    return title;
}

} // namespace diorama::prefab
