#include "stage_text.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/progress.hpp>

#include <unordered_set>

namespace diorama::sandbox {
namespace {

std::size_t point_count(const SlotList<Terrain>& terrain) {
    std::size_t points = 0;
    for (const Terrain& piece : terrain) points += piece.points.size();
    return points;
}

std::ptrdiff_t growth_of(const ListChange& change) {
    return std::ssize(change.added) - static_cast<std::ptrdiff_t>(change.removed);
}

} // namespace

// Reads the things that a change adds, and then puts them in place of those that it removes.
class StageText::Follower {
public:
    Follower(StageText& owner, ListChanges changes)
        : owner_(owner), stage_(owner.stage_), changes_(std::move(changes)) {}

    // False if the rest of the stage would have to be read too.
    bool read() try {
        return !changes_.empty() && std::ranges::all_of(changes_, [&](const ListChange& one) { return read(one); }) &&
               ids_are_free() && keeps_to_limits();
    } catch (const Error&) {
        return false;
    }

    Touched apply() {
        Touched touched;
        for (const Place place : leaving_) {
            const std::string& id = touched.emplace_back(place.kind, stage_.id_at(place)).second;
            if (owner_.references_)
                for (const auto& reference : owner_.references_of(place)) owner_.references_->erase(reference);
            owner_.implied_.places.erase(place);
            stage_.places.remove(id);
        }
        std::array<std::size_t, all_kinds.size()> moved_in{};
        std::array<std::ptrdiff_t, all_kinds.size()> growth{};
        for (const ListChange& change : changes_) {
            const auto kind = static_cast<Kind>(change.list);
            const std::size_t first = change.first + growth[change.list], end = first + change.removed;
            if (growth_of(change) != 0 && end < stage_.count(kind)) stage_.places.shift({kind, end}, growth_of(change));
            for_lists([&](Kind listed, auto list) {
                const auto next = (added_.*list).begin();
                if (listed == kind)
                    (stage_.*list).replace(first, change.removed, next + moved_in[change.list], change.added.size());
            });
            moved_in[change.list] += change.added.size();
            growth[change.list] += growth_of(change);
        }
        owner_.text_.apply(std::move(changes_));
        for (const Place place : arriving_) {
            stage_.places.add(touched.emplace_back(place.kind, stage_.id_at(place)).second, place);
            if (owner_.references_) owner_.references_->merge(owner_.references_of(place));
        }
        owner_.implied_.places.merge(implied_);
        owner_.forget_doubts(has_doubts_);
        return touched;
    }

private:
    bool read(const ListChange& change) {
        if (!change.owner.empty()) return false;
        const auto kind = static_cast<Kind>(change.list);
        std::ptrdiff_t& growth = growth_[change.list];
        // What lies between the last change and this one has moved by that much.
        if (renames_any({kind, reached_[change.list]}, change.first)) return false;
        reached_[change.list] = change.first + change.removed;
        for (std::size_t index = change.first; index < reached_[change.list]; ++index)
            leaving_.push_back({kind, index});

        Fields::Notes notes;
        for (std::size_t done = 0; done < change.added.size(); ++done) {
            const Place place{kind, change.first + growth + done};
            std::string& id = read_thing(kind, {change.added[done].object(), notes}, added_);
            if (id.empty()) id = implied_id(*implied_.insert(place).first);
            if (!added_.places.add(id, place)) return false;
            arriving_.push_back(place);
        }
        has_doubts_ = has_doubts_ || !notes.empty();
        growth += growth_of(change);
        return true;
    }

    // Whether a thing from `first` up to `end` has its id from a position that changes.
    bool renames_any(Place first, std::size_t end) const {
        const auto next = owner_.implied_.places.lower_bound(first);
        return growth_[static_cast<std::size_t>(first.kind)] != 0 && next != owner_.implied_.places.end() &&
               *next < Place{first.kind, end};
    }

    bool ids_are_free() const {
        std::unordered_set<std::string_view> freed;
        for (const Place place : leaving_) {
            if (owner_.implied_.contested.contains(stage_.id_at(place))) return false;
            freed.insert(stage_.id_at(place));
        }
        for (const Kind kind : all_kinds) {
            if (renames_any({kind, reached_[static_cast<std::size_t>(kind)]}, stage_.count(kind))) return false;
            for (std::size_t index = 0; index < added_.count(kind); ++index)
                if (const std::string& id = added_.id_at({kind, index}); stage_.find(id) && !freed.contains(id))
                    return false;
        }
        return true;
    }

    bool keeps_to_limits() const {
        for (const Kind kind : all_kinds)
            if (stage_.count(kind) + growth_[static_cast<std::size_t>(kind)] > limit_of(kind)) return false;
        if (added_.terrain.empty()) return true;
        std::size_t points = point_count(stage_.terrain) + point_count(added_.terrain);
        for (const Place place : leaving_)
            if (place.kind == Kind::terrain) points -= stage_.terrain[place.index].points.size();
        return points <= terrain_point_limit;
    }

    StageText& owner_;
    Stage& stage_;
    ListChanges changes_;
    Stage added_;
    std::vector<Place> leaving_, arriving_; // before the change, and after it
    std::set<Place> implied_;               // among those arriving
    std::array<std::size_t, all_kinds.size()> reached_{};
    std::array<std::ptrdiff_t, all_kinds.size()> growth_{};
    bool has_doubts_ = false;
};

StageText::StageText(const JsonText& text, Fields::Notes notes)
    : stage_(read_stage(text.root(), notes, implied_)), text_(text, {list_names.begin(), list_names.end()}),
      doubts_(notes.doubts()) {}

const Doubts& StageText::doubts() const {
    if (doubts_) return *doubts_;
    const JsonText text = JsonText::owning(text_.bytes());
    Fields::Notes notes;
    ImpliedIds implied;
    read_stage(text.root(), notes, implied);
    return doubts_.emplace(notes.doubts());
}

StageText::References StageText::references_of(Place place) const {
    References references;
    if (!may_refer(place.kind)) return references;
    for_references(text_.text_at(path_of(place)).root(),
                   [&](JsonNode named, auto, auto) { references.emplace(named.text(), stage_.id_at(place)); });
    return references;
}

std::vector<Place> StageText::referring_to(const std::string& id) const {
    if (!references_) {
        References all;
        for (const Kind kind : {Kind::joint, Kind::rule})
            for (std::size_t index = 0; index < stage_.count(kind); ++index) all.merge(references_of({kind, index}));
        references_ = std::move(all);
    }
    std::vector<Place> places;
    for (auto link = references_->lower_bound({id, ""}); link != references_->end() && link->first == id; ++link)
        places.push_back(stage_.places.at(link->second));
    return places;
}

// They give lines, which may have moved.
void StageText::forget_doubts(bool has_new) {
    if (doubts_ != Doubts() || has_new) doubts_.reset();
}

bool StageText::follow(std::optional<OwnChange> change) try {
    if (!change || !change->path.empty()) return false;
    Fields::Notes notes;
    ImpliedIds implied;
    const Stage bare = read_stage(change->value, notes, implied);
    std::tie(stage_.gravity, stage_.sky, stage_.horizon) = std::tie(bare.gravity, bare.sky, bare.horizon);
    text_.apply(std::move(*change));
    forget_doubts(!notes.empty());
    return true;
} catch (const Error&) {
    return false;
}

std::optional<StageText::Touched> StageText::apply(std::string_view change) {
    if (text_.size() + change.size() <= stage_byte_limit) {
        if (Follower follower(*this, text_.list_changes(change)); follower.read()) return follower.apply();
        if (follow(text_.own_change(change))) return Touched();
    }
    const JsonText text = text_.changed(change);
    if (text.bytes().size() > stage_byte_limit) fail("a stage is at most {} MiB", stage_byte_limit >> 20);
    *this = StageText(text);
    return std::nullopt;
}

} // namespace diorama::sandbox
