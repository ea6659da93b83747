// Setting one field of several things, for good or as a preview.
#pragma once

#include "model/edits.hpp"

namespace diorama::sandbox {

// The arguments of sandbox.set. With no ids, the field is the stage's own.
struct FieldChange {
    Ids ids;
    std::string field;
    Json value;

    friend bool operator==(const FieldChange&, const FieldChange&) = default;
};

// "position.x" and the like set one coordinate of each object or zone, and "corners" places and sizes a zone.
// Throws for a field that a thing does not have.
void set_field(StageEdit& edit, const Stage& stage, const FieldChange& change);

// Some things as a stage of their own, so that previewing a change to them does not read the whole text again.
class Excerpt {
public:
    Excerpt(const StageText& whole, const Ids& ids, const std::filesystem::path& folder);

    // `whole` as it would be after a change to these things.
    Stage changed(Stage whole, const FieldChange& change) const;

private:
    StageText text_;
};

} // namespace diorama::sandbox
