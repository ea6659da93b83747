// Changes to a stage's text. Each touches only the bytes that it must.
#pragma once

#include "stage_text.hpp"

#include <filesystem>
#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace diorama::sandbox {

bool is_built_in(std::string_view source, bool stickman);
// A source as the library knows it: a built-in key or an absolute path. And the way back.
std::string absolute_source(std::string_view source, bool stickman, const std::filesystem::path& folder);
std::string relative_source(std::string_view source, bool stickman, const std::filesystem::path& folder);

enum class Stacking { front, forward, backward, back };

class StageEdit {
public:
    explicit StageEdit(const StageText& text) : text_(text), stage_(text.stage()), edit_(text.text()) {}

    // Returns its id: `wanted`, or that with a number.
    std::string add(Kind kind, std::string_view wanted, const JsonObject& fields);
    // Joints go with what they hold. Rules stay, to be flagged.
    void remove(const Ids& ids);
    // Within their lists, whose ends are drawn on top. They come together, and keep their order.
    // A `limit` is the place in the list that stands for its front or back.
    void restack(const Ids& ids, Stacking stacking, std::optional<std::size_t> limit = {});
    // `field` may be dotted, as "when.seconds". Null removes it. An empty id stands for the stage.
    void set(const std::string& id, std::string_view field, const Json& value);
    void rename(const std::string& id, const std::string& name);
    // `scene` needs only the `part_of` the stage that has these things.
    void move(const Scene& scene, const Ids& ids, const Motion& motion);
    // Replaces each prop's or stickman's source for which `change` gives another. Returns how many.
    int change_sources(const std::function<std::string(std::string_view source, bool stickman)>& change);

    // The things, with the joints and rules among them, as a stage of their own whose paths are absolute.
    JsonObject copy(const Ids& ids, const std::filesystem::path& folder) const;
    Ids paste(const JsonText& copied, Vec2 offset, const std::filesystem::path& folder);

    // It is spent afterwards.
    TextChange finish();

private:
    Place place_of(const std::string& id) const;
    // In the text's order, each once.
    std::vector<Place> places_of(const Ids& ids) const;
    PartsEdit::Opened open(Place place) { return edit_.open(path_of(place)); }
    void set_at(std::optional<Place> place, std::string_view field, const Json& value);
    void restack(std::span<const Place> chosen, Stacking stacking, std::optional<std::size_t> limit);
    std::string unused_id(std::string_view wanted);
    // Writes down an id that was only implied by position, since something now refers to it.
    void pin(Place place);
    // Those from `first` up to `end`, which are about to move.
    void pin_between(Place first, std::size_t end, std::span<const Place> except);
    void pin_references(const Json& value);

    const StageText& text_;
    const Stage& stage_;
    PartsEdit edit_;
    std::array<JsonArray, all_kinds.size()> new_lists_; // for those that the text lacks
    std::array<std::size_t, all_kinds.size()> added_{};
    std::unordered_set<std::string> new_ids_;
    std::unordered_map<std::string, int> last_numbers_;
};

} // namespace diorama::sandbox
