// Text faces and icons. Glyphs beyond ASCII are added when first used.
#pragma once

#include "window/system/imgui_versions.hpp"

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace diorama::host {

inline constexpr std::string_view regular_font = "opentype/inter/Inter-Regular.otf";

struct Face {
    ImFont* font = nullptr;
    float size = 0;
};

// Zero if there is no such icon.
ImWchar icon_named(std::string_view name);

class Fonts {
public:
    // Between frames. Does nothing unless the scale or the glyphs needed have changed; true if it did.
    bool build(float scale);
    bool stale() const { return stale_; }

    // For DIORAMA_TEXT_ bits, or the nearest to a non-zero size. From the next frame, it has the letters of `text`.
    Face face(std::uint32_t style, float size = 0, std::string_view text = {});
    Face icon_face(ImWchar icon, float size);

private:
    enum Index { regular, bold, small, small_bold, mono, title, icons, large_icons, count };

    struct Letters {
        std::map<ImWchar, int> last_frames; // of those beyond ASCII
        std::vector<ImWchar> ranges;
    };

    void need(Letters& letters, std::string_view text);
    void add_text_face(Index index, std::string_view file, float size);
    ImFont* add(std::string_view file, float size, const ImWchar* ranges, bool merged);

    std::array<Face, count> faces_;
    std::array<Letters, count> letters_;
    std::set<ImWchar> large_icons_;
    std::map<std::string, std::string, std::less<>> files_;
    std::vector<ImWchar> large_icon_ranges_;
    float scale_ = 0;
    bool stale_ = false;
    bool beyond_inter_ = false;
};

} // namespace diorama::host
