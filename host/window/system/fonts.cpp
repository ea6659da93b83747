#include "window/system/fonts.hpp"

#include "platform/folders.hpp"

#include <diorama/canvas.h>
#include <diorama/kit/error.hpp>

#include <algorithm>
#include <utility>

namespace diorama::host {
namespace {

struct NamedIcon {
    std::string_view name;
    ImWchar glyph;
};

constexpr NamedIcon named_icons[] = {
#include "icon_names.inc"
};

constexpr std::string_view bold_file = "opentype/inter/Inter-SemiBold.otf";
constexpr std::string_view mono_file = "truetype/jetbrains-mono/JetBrainsMono-Regular.ttf";
constexpr std::string_view icon_file = "truetype/fork-awesome/forkawesome-webfont.ttf";
constexpr std::array fallback_files{"truetype/dejavu/DejaVuSans.ttf", "truetype/droid/DroidSansFallbackFull.ttf",
                                    "opentype/noto/NotoSansCJK-Regular.ttc"};

constexpr std::array<ImWchar, 3> all_icons{0xF000, 0xF3FF, 0};
constexpr std::u16string_view usual_signs = u"°·×²–—‘’“”•…‹›←↑→↓−";
constexpr ImWchar end_of_inter_alphabets = 0x500;
constexpr float large_icon_size = 40;

std::vector<ImWchar> as_ranges(std::vector<ImWchar> ranges, const std::set<ImWchar>& glyphs) {
    for (const ImWchar glyph : glyphs) ranges.insert(ranges.end(), {glyph, glyph});
    ranges.push_back(0);
    return ranges;
}

bool is_beyond_inter(ImWchar letter) { return letter >= end_of_inter_alphabets; }

} // namespace

ImWchar icon_named(std::string_view name) {
    const auto* found =
        std::lower_bound(std::begin(named_icons), std::end(named_icons), name,
                         [](const NamedIcon& icon, std::string_view wanted) { return icon.name < wanted; });
    return found != std::end(named_icons) && found->name == name ? found->glyph : 0;
}

ImFont* Fonts::add(std::string_view file, float size, const ImWchar* ranges, bool merged) {
    auto loaded = files_.find(file);
    if (loaded == files_.end()) {
        const Path path = platform::find_font(file);
        if (path.empty() && merged) return nullptr;
        if (path.empty()) fail("The font {} is not installed", Path(file).filename().string());
        loaded = files_.emplace(file, read_file(path)).first;
    }
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merged;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(loaded->second.data(), static_cast<int>(loaded->second.size()),
                                                      size, &config, imgui_bakes_fonts ? ranges : nullptr);
}

void Fonts::add_text_face(Index index, std::string_view file, float size) {
    // Each new letter has all of them drawn again, so a list of Chinese names must not pile them up.
    constexpr std::size_t most_kept = 200;
    auto& [last_frames, ranges] = letters_.at(index);
    if (last_frames.size() > most_kept)
        std::erase_if(last_frames, [](const auto& letter) { return letter.second < ImGui::GetFrameCount(); });
    std::set<ImWchar> letters(usual_signs.begin(), usual_signs.end());
    for (const auto& [letter, frame] : last_frames) letters.insert(letter);
    ranges = as_ranges({' ', '~'}, letters);
    faces_.at(index) = {add(file, size, ranges.data(), false), size};
    if (imgui_bakes_fonts ? !last_frames.empty() && is_beyond_inter(last_frames.rbegin()->first) : beyond_inter_)
        for (const char* fallback : fallback_files) add(fallback, size, ranges.data(), true);
}

bool Fonts::build(float scale) {
    if (!stale_ && scale == scale_) return false;
    stale_ = false;
    scale_ = scale;
    large_icon_ranges_ = as_ranges({all_icons[0], all_icons[0]}, large_icons_);
    ImGui::GetIO().Fonts->Clear();
    add_text_face(regular, regular_font, 16);
    add_text_face(bold, bold_file, 16);
    add_text_face(small, regular_font, 14);
    add_text_face(small_bold, bold_file, 14);
    add_text_face(mono, mono_file, 16);
    add_text_face(title, bold_file, 22);
    faces_[icons] = {add(icon_file, 14, all_icons.data(), false), 14};
    faces_[large_icons] = {add(icon_file, large_icon_size, large_icon_ranges_.data(), false), large_icon_size};
    imgui::bake_fonts(scale);
    return true;
}

Face Fonts::face(std::uint32_t style, float size, std::string_view text) {
    const auto has = [&](std::uint32_t bit) { return (style & bit) != 0; };
    Index index = has(DIORAMA_TEXT_BOLD) ? bold : regular;
    if (has(DIORAMA_TEXT_SMALL) || (size > 0 && size < 15)) index = has(DIORAMA_TEXT_BOLD) ? small_bold : small;
    if (has(DIORAMA_TEXT_TITLE) || size > 20) index = title;
    const Index drawn = has(DIORAMA_TEXT_MONO) ? mono : index;
    need(letters_.at(drawn), text);
    return {faces_.at(drawn).font, size > 0 ? size : faces_.at(index).size};
}

Face Fonts::icon_face(ImWchar icon, float size) {
    if (!(size > 17)) return {faces_[icons].font, size > 0 ? size : faces_[icons].size};
    stale_ |= large_icons_.insert(icon).second && imgui_bakes_fonts;
    // Until it is baked, the large font would show another icon in its place.
    return {faces_[stale_ && imgui_bakes_fonts ? icons : large_icons].font, size};
}

void Fonts::need(Letters& letters, std::string_view text) {
    const char* end = text.data() + text.size();
    for (const char* at = text.data(); at < end;) {
        if (static_cast<unsigned char>(*at) < 0x80) {
            ++at;
            continue;
        }
        unsigned letter = 0;
        at += std::max(1, ImTextCharFromUtf8(&letter, at, end));
        const auto glyph = static_cast<ImWchar>(letter);
        if (glyph == 0 || glyph != letter || usual_signs.find(glyph) != std::u16string_view::npos) continue;
        if (imgui_bakes_fonts) stale_ |= letters.last_frames.insert_or_assign(glyph, ImGui::GetFrameCount()).second;
        else if (is_beyond_inter(glyph)) stale_ |= !std::exchange(beyond_inter_, true);
    }
}

} // namespace diorama::host
