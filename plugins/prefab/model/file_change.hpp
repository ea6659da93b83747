// A change to a file's records. Reading it is the slow part, and changes nothing; making it cannot fail.
#pragma once

#include "change_steps.hpp"
#include "scene_file.hpp"

#include <diorama/kit/json_excerpt.hpp>

namespace diorama::prefab {

class FileChange {
public:
    // A change to a long text that leaves most of it where it is.
    struct InPlace {
        JsonExcerpt before, after;
        JsonRewrite rewrite;
        bool is_among_children = false; // it keeps within "childOverrides"
    };
    struct Rewrite {
        Record* record; // in the file; it keeps its address and its links
        Record* other;  // what it is to hold, or of a change in place only the excerpt
    };
    struct Entry {
        Record* record;
        std::uint32_t position;
        bool legacy;
    };

    // Throws an Error if the bytes do not fit the file, or Cancelled.
    FileChange(SceneFile& file, std::string_view bytes);
    FileChange(const FileChange&) = delete;
    FileChange& operator=(const FileChange&) = delete;
    ~FileChange();

    // Makes the change, and becomes its own inverse.
    void flip();
    bool is_made() const { return is_made_; }

    // Of a record, or with null of the shell. Null unless it is changed in place.
    const InPlace* in_place(const Record* record) const;

    std::optional<JsonText> shell; // of a change in place only the excerpt
    std::vector<Rewrite> rewritten;
    std::vector<Entry> removed;  // by position before the change, ascending
    std::vector<Entry> inserted; // by position after it, ascending

private:
    explicit FileChange(SceneFile& file) : file_(file) {}
    Record* keep(Record&& record);
    void check_shell(JsonNode top) const;
    bool plan_in_place(Record* record, std::string_view change);
    void flip_in_place(Record* record);
    void take_out_removed();
    void put_in_inserted();
    void rank_inserted();

    SceneFile& file_;
    std::map<const Record*, InPlace> in_place_;
    std::shared_ptr<TextLog> shell_log_;
    bool is_made_ = false;
};

using VisitRecord = std::function<void(const Record& after, const Record* before)>;
// Lends each record that a change would rewrite or insert, with the one that it would take the place of, or null.
void visit_changed_records(const SceneFile& file, std::string_view change, const VisitRecord& visit);
// It does that with only an excerpt of a long record, if this returns true for the splices.
bool visit_changed_excerpt(const Record& record, std::string_view change, const VisitRecord& visit);

} // namespace diorama::prefab
