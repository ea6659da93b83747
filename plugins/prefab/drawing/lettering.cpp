#include "lettering.hpp"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <bit>

namespace diorama::prefab {
namespace {

// Pixels of texture for each of the screen's, so that text stays crisp when the viewport magnifies it.
constexpr double oversampling = 2;
constexpr int paragraph_side_limit = 4096;
constexpr std::size_t character_limit = 10000;

class Typesetter {
public:
    Typesetter(FT_Face face, double size) : face_(face) {
        FT_Size_RequestRec request{FT_SIZE_REQUEST_TYPE_REAL_DIM, 0, std::lround(size * oversampling * 64), 0, 0};
        FT_Request_Size(face, &request);
    }

    // Breaks at line ends, and at spaces to stay within `room`.
    void lay_out(std::u32string_view text, double room) {
        std::size_t start = 0;
        std::size_t space = 0;
        double width = 0;
        double width_at_space = 0;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (text[at] == ' ' || text[at] == '\n') {
                space = at;
                width_at_space = width;
            }
            width += advance(text[at]);
            if (text[at] != '\n' && (width <= room * oversampling || space <= start)) continue;
            lines_.push_back({text.substr(start, space - start), width_at_space});
            start = space + 1;
            at = space;
            width = 0;
        }
        lines_.push_back({text.substr(start), width});
    }

    Vec2 size() const {
        const double width = std::ranges::max(lines_, {}, &Line::width).width;
        return Vec2{std::ceil(width + 1), std::ceil(line_height() * static_cast<double>(lines_.size()))} / oversampling;
    }

    Bitmap draw(double alignment) const {
        const auto side = [](double length) {
            return static_cast<int>(std::clamp<double>(length * oversampling, 1, paragraph_side_limit));
        };
        Bitmap bitmap(side(size().x), side(size().y), 0x00FFFFFF);
        Vec2 pen{0, static_cast<double>(face_->size->metrics.ascender) / 64};
        for (const Line& line : lines_) {
            pen.x = (bitmap.width - line.width) * alignment;
            for (const char32_t character : line.text) {
                if (character >= ' ' && pen.y < bitmap.height + line_height()) stamp(bitmap, character, pen);
                pen.x += advance(character);
            }
            pen.y += line_height();
        }
        return bitmap;
    }

private:
    struct Line {
        std::u32string_view text;
        double width;
    };

    double line_height() const { return static_cast<double>(face_->size->metrics.height) / 64; }
    double advance(char32_t character) const {
        if (character < ' ' || FT_Load_Char(face_, character, FT_LOAD_NO_HINTING) != 0) return 0;
        return static_cast<double>(face_->glyph->advance.x) / 64;
    }
    void stamp(Bitmap& bitmap, char32_t character, Vec2 pen) const {
        if (FT_Load_Char(face_, character, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0) return;
        const FT_Bitmap& glyph = face_->glyph->bitmap;
        const int left = static_cast<int>(std::lround(pen.x)) + face_->glyph->bitmap_left;
        const int top = static_cast<int>(std::lround(pen.y)) - face_->glyph->bitmap_top;
        for (int y = std::max(0, top); y < std::min(bitmap.height, top + static_cast<int>(glyph.rows)); ++y) {
            for (int x = std::max(0, left); x < std::min(bitmap.width, left + static_cast<int>(glyph.width)); ++x) {
                const Colour ink = rgba(255, 255, 255, glyph.buffer[(y - top) * glyph.pitch + x - left]);
                bitmap.at(x, y) = std::max(bitmap.at(x, y), ink);
            }
        }
    }

    FT_Face face_;
    std::vector<Line> lines_;
};

} // namespace

struct Lettering::Fonts {
    FT_Library library = nullptr;
    std::map<Path, FT_Face> faces;

    Fonts() { FT_Init_FreeType(&library); }
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts() { FT_Done_FreeType(library); }

    FT_Face face(const Path& path) {
        const auto [entry, is_new] = faces.emplace(path, nullptr);
        std::error_code absent;
        if (is_new && std::filesystem::is_regular_file(path, absent))
            FT_New_Face(library, path.string().c_str(), 0, &entry->second);
        return entry->second;
    }
};

Lettering::Lettering(Path assets) : assets_(std::move(assets)) {}
Lettering::~Lettering() = default;

std::shared_ptr<const Paragraph> Lettering::set(const Json& properties, Vec2 box) {
    const std::string_view words = text_at(properties, "text");
    if (words.empty()) return nullptr;
    const std::string key = fmt::format("{} {} {}", box.x, box.y, to_json(properties));
    if (auto known = in_use_[key].lock()) return known;

    if (!fonts_) fonts_ = std::make_unique<Fonts>();
    FT_Face face = fonts_->face(assets_ / text_at(properties, "fontPath"));
    if (!face) face = fonts_->face(PREFAB_PLAIN_FONT);
    if (!face) return nullptr;

    std::u32string text = boost::locale::conv::utf_to_utf<char32_t>(words.data(), words.data() + words.size());
    text.resize(std::min(text.size(), character_limit));
    const auto size_at = [&](std::string_view name) { return std::clamp(whole_at(properties, name, 20), 1, 512); };
    const bool fits_itself = flag_at(properties, "autoFit");
    const int least = size_at(fits_itself ? "minFontSize" : "fontSize");
    for (int size = size_at(fits_itself ? "maxFontSize" : "fontSize");; size -= 1 + size / 16) {
        Typesetter setter(face, size);
        setter.lay_out(text, flag_at(properties, "wordWrap") ? box.x : paragraph_side_limit / oversampling);
        if (size > least && (setter.size().x > box.x || setter.size().y > box.y)) continue;

        Texture texture{setter.draw(alignment_at(properties, "horizontalAlignment")), true};
        const Vec2 shown = texture.size() / oversampling;
        auto paragraph = std::make_shared<const Paragraph>(Paragraph{std::move(texture), shown});
        // Sweeping only as the count doubles keeps the cost of each new text constant.
        if (std::has_single_bit(in_use_.size()))
            std::erase_if(in_use_, [](const auto& entry) { return entry.second.expired(); });
        in_use_[key] = paragraph;
        return paragraph;
    }
}

double alignment_at(const Json& properties, std::string_view key) {
    const std::string_view word = text_at(properties, key);
    if (word == "CENTER" || word == "MIDDLE") return 0.5;
    return word == "RIGHT" || word == "BOTTOM" ? 1 : 0;
}

} // namespace diorama::prefab
