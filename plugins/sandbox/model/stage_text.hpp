// A stage together with its text. A change reads again only the things that it touches.
#pragma once

#include "motion.hpp"
#include "stage_format.hpp"

#include <diorama/kit/json_parts.hpp>

namespace diorama::sandbox {

inline constexpr std::size_t stage_byte_limit = std::size_t{32} << 20;

inline PartPath path_of(Place place) { return {{static_cast<std::size_t>(place.kind), place.index}}; }

// Gives `visit` each text by which a joint or rule names a thing, with the two keys that lead to it.
template <class Visit>
void for_references(JsonNode thing, Visit visit) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 7> fields{{{"a", "object"},
                                                                                          {"b", "object"},
                                                                                          {"when", "a"},
                                                                                          {"when", "b"},
                                                                                          {"when", "zone"},
                                                                                          {"when", "object"},
                                                                                          {"then", "target"}}};
    for (const auto& [part, key] : fields)
        if (const JsonNode reference = thing[part][key]; reference.is_text()) visit(reference, part, key);
}
inline bool may_refer(Kind kind) { return kind == Kind::joint || kind == Kind::rule; }

class StageText {
public:
    // Throws an Error with the line, column and cause.
    explicit StageText(const JsonText& text) : StageText(text, {}) {}

    const Stage& stage() const { return stage_; }
    const JsonParts& text() const { return text_; }
    const Doubts& doubts() const;
    // Of the things whose id comes from their position.
    const std::set<Place>& implied_places() const { return implied_.places; }
    // The joints and rules that name it.
    std::vector<Place> referring_to(const std::string& id) const;

    // Those that a change has removed, altered or added.
    using Touched = std::vector<std::pair<Kind, std::string>>;
    // Returns nothing if it read all again. If it throws, the stage is as it was.
    std::optional<Touched> apply(std::string_view change);

private:
    class Follower;
    using References = std::set<std::pair<std::string, std::string>>; // to, from

    StageText(const JsonText& text, Fields::Notes notes);
    References references_of(Place place) const;
    bool follow(std::optional<OwnChange> change);
    void forget_doubts(bool has_new);

    ImpliedIds implied_;
    Stage stage_;
    JsonParts text_;
    // These two are found when first asked for.
    mutable std::optional<Doubts> doubts_;
    mutable std::optional<References> references_;
};

} // namespace diorama::sandbox
