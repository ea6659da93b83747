// Adds to the dungeon editor: names the sprites on the canvas, and warns of crowded rooms.
#include <diorama/diorama.hpp>

#include <map>

namespace {

using namespace diorama;

constexpr int room_count = 296;
constexpr std::size_t most_sprites = 10;

struct Label {
    Vec2 at; // in the room's pixels
    std::string text;
};

// What the dungeon's commands said, kept until the document changes: an overlay draws in every frame.
class Labels {
public:
    const std::vector<Label>& in(Document document, std::int64_t room) {
        if (document != document_ || document.revision() != revision_) {
            document_ = document;
            revision_ = document.revision();
            rooms_.clear();
            names_.clear();
            const Json answer = run_command("dungeon.names", document, {{"group", "sprites"}});
            for (const Json& entry : answer.at("names").as_array())
                names_[std::string(text_at(entry, "id"))] = text_at(entry, "name");
        }
        if (!rooms_.contains(room)) rooms_[room] = read(room);
        return rooms_[room];
    }

private:
    std::vector<Label> read(std::int64_t room) {
        std::vector<Label> labels;
        const Json answer = run_command("dungeon.room", document_, {{"room", room}});
        for (const Json& sprite : answer.at("sprites").as_array())
            labels.push_back(
                {{number_of(sprite.at("x")) * 16, number_of(sprite.at("y")) * 16 + 16},
                 sprite.as_object().contains("overlord") ? "Overlord" : names_[std::string(text_at(sprite, "id"))]});
        return labels;
    }

    Document document_;
    std::uint64_t revision_ = 0;
    std::map<std::string, std::string> names_;
    std::map<std::int64_t, std::vector<Label>> rooms_;
};

struct Plugin {
    Labels labels;

    void draw(Document document, const View& view, const Json& subject) {
        // Not on the maps, nor while a layout or an overlay is edited.
        const JsonObject& shown = subject.as_object();
        if (text_at(subject, "view") != "room" || shown.contains("layout") || shown.contains("overlay")) return;
        for (const Label& label : labels.in(document, integer_of(shown.at("room")))) {
            const Vec2 at = view.to_screen(label.at);
            canvas::fill({at, at + canvas::measure(label.text)}, canvas::theme(DIORAMA_COLOUR_PANEL));
            canvas::text(at, label.text, canvas::theme(DIORAMA_COLOUR_TEXT));
        }
    }

    JsonArray check(Document document) {
        JsonArray problems;
        for (int room = 0; room < room_count; ++room) {
            const std::size_t count = labels.in(document, room).size();
            if (count <= most_sprites) continue;
            const JsonObject place{{"room", room}, {"thing", fmt::format("sprite:{}", count - 1)}};
            problems.push_back(JsonObject{{"severity", "warning"},
                                          {"where", fmt::format("Room {:03X}", room)},
                                          {"message", fmt::format("{} sprites may slow the game", count)},
                                          {"go", JsonObject{{"command", "dungeon.show"}, {"args", place}}}});
        }
        return problems;
    }

    Plugin() {
        add_overlay({"Sprite Names", "dungeon", std::bind_front(&Plugin::draw, this)});
        add_check({"Crowds", "dungeon", [this](Document document, bool) { return check(document); }});
    }
};

} // namespace

DIORAMA_PLUGIN(Plugin, "sample", "Sample", "0.1.0", "Names sprites and finds crowded rooms.", "dungeon");
