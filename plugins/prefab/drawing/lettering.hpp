// The text of UIText components, set in the project's fonts.
#pragma once

#include "draw_list.hpp"

#include <diorama/kit/read_file.hpp>

#include <map>

namespace diorama::prefab {

// White lines of text, one above the other.
struct Paragraph {
    Texture texture;
    Vec2 size; // in the screen's pixels; the texture has more
};

class Lettering {
public:
    explicit Lettering(Path assets);
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;
    ~Lettering();

    // Sets a UIText's words for a box of this size. Null if there are none. A missing font gives way to a plain one.
    std::shared_ptr<const Paragraph> set(const Json& properties, Vec2 box);

private:
    struct Fonts;

    Path assets_;
    std::unique_ptr<Fonts> fonts_;
    std::map<std::string, std::weak_ptr<const Paragraph>> in_use_;
};

// 0 for LEFT or TOP, a half for CENTER or MIDDLE, and 1 for RIGHT or BOTTOM.
double alignment_at(const Json& properties, std::string_view key);

} // namespace diorama::prefab
