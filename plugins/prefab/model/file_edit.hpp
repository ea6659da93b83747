// Edits to a file's records, made on values and turned into the smallest change of text.
#pragma once

#include "draft.hpp"
#include "scene_file.hpp"
#include "text_store.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <set>

namespace diorama::prefab {

class FileEdit {
public:
    explicit FileEdit(const SceneFile& file);

    // A member of the file itself, such as "camera" or "collisionData". Null removes it.
    void set_top(std::string_view key, const Json& value);
    // The record as it will be. References stay valid until settle_drafts().
    JsonObject& draft(const Record& record);
    // The same, but a long record is read only as far as it is edited.
    Draft partial_draft(const Record& record);
    bool has_draft(const Record& record) const;
    // Call it between records. Once there are many drafts it turns them into changes, which are far smaller.
    void settle_drafts();
    void remove(const Record& record);
    // Before the record that is now at `position`, or at the end.
    JsonObject& insert(JsonObject record, std::size_t position = SIZE_MAX) {
        return insert_value(std::move(record), position).get_object();
    }
    Json& insert_value(JsonObject record, std::size_t position);
    // The same for a record that is finished, and so is kept only as text. Its "components" may be given as text too.
    void insert_finished(const JsonObject& record, std::size_t position, std::string_view components = {});
    std::string components_text(const Json& components) const;
    // Keeps its text and its draft.
    void relocate(const Record& record, std::size_t position);

    TextChange change() const;
    // The same, and it is spent afterwards, so that applying the change can use its memory.
    TextChange take_change();
    // The text that the file would have.
    std::string result() const;

private:
    struct Insertion {
        std::size_t position = 0;
        std::string_view text;
        const JsonObject* value = nullptr; // either of these stands in place of the text
        const Record* moved = nullptr;
    };
    // The blanks round the records of a list.
    struct Layout {
        Layout(const SceneFile& file, std::size_t first, std::size_t end);
        std::string lead, usual, trail;
        std::string member_indent;
        bool one_line = false;
    };
    struct Settled {
        std::string_view forward, inverse;
    };
    struct Edits {
        std::map<std::size_t, Json> drafts;                      // by position
        boost::unordered_flat_map<std::size_t, Settled> settled; // the drafts that are now changes of their text
        std::map<std::size_t, Draft::Unread> partial;            // the rest of those drafts that are not read whole
        std::vector<std::size_t> unsettled; // a draft that is taken up again stays a value, so none is settled twice
        std::vector<std::size_t> removed;   // in any order, with repeats
        std::deque<Insertion> inserted;
        std::deque<Json> values;
        TextStore texts;
    };
    struct Plan;

    Json& whole_draft(const Record& record);
    TextChange change_of_partial_draft(std::size_t position) const;
    std::vector<Splice> splices_to(const JsonText& parsed, const Json& value) const;
    TextChange change_of_draft(std::size_t position) const;
    std::string drafted_text(std::size_t position) const;
    void write_new(std::string& text, const JsonObject& record, std::string_view components = {}) const;

    const SceneFile& file_;
    JsonEdit shell_;
    Layout layout_; // of the list that new records join
    Edits edits_;
    std::string room_;
};

// The change that splices a long text, such as a tile layer's, at no more cost than the splices' own size.
// The text is a value in `record`, or else in the file's top, and what is inserted needs no escapes. It takes shifts.
TextChange text_change(const SceneFile& file, const Record* record, JsonNode text, std::vector<Splice> splices);
// The change that makes one file the other.
TextChange replacement(const SceneFile& from, const SceneFile& to);

// The member, which is made an object or a list if it is not one.
JsonObject& object_in(JsonObject& object, std::string_view key);
JsonArray& array_in(JsonObject& object, std::string_view key);

} // namespace diorama::prefab
