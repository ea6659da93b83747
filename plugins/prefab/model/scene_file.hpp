// The text of a scene or prefab, cut into one record for each stored entity so that an edit costs only its own size.
#pragma once

#include "values.hpp"

#include <deque>
#include <functional>

namespace diorama::prefab {

using Entity = std::uint32_t;
inline constexpr Entity no_entity = UINT32_MAX;
inline constexpr int newest_version = 4;

struct Record {
    std::string_view text;               // all that lies between two commas of the list
    [[no_unique_address]] JsonNode node; // so that its padding holds the order: a file has very many records
    int order = 0;
    std::unique_ptr<JsonText> edited; // holds the text once it is not the file's, with that of other records
    std::string_view id, parent_id, prefab_id, node_id;
    std::uint64_t rank = 0; // grows along the file

    // The scene's links. An instance's root lists the records of its expanded children.
    struct Links {
        Record* root = nullptr;
        Record* next_child = nullptr;
        Entity entity = no_entity;
        std::uint32_t entity_count = 0;
        bool waiting = false;
        bool visited = false;
    };
    [[no_unique_address]] Links links;
    bool has_prefab_path = false;
    bool has_child_overrides = false;

    bool uses_prefab() const { return !prefab_id.empty() || has_prefab_path; }
    bool is_instance_root() const { return uses_prefab() && node_id.empty(); }
    bool is_expanded_child() const { return uses_prefab() && !node_id.empty(); }
    std::string_view prefab_path() const { return has_prefab_path ? node["prefab"].text() : std::string_view(); }
};

// A change that has been read and checked, and cannot fail.
struct FileChange {
    struct Entry {
        std::size_t position = 0;
        bool legacy = false;
        Record record;
    };
    std::optional<JsonText> shell;
    std::vector<Entry> rewritten;     // by position before the change
    std::vector<std::size_t> removed; // the same, ascending
    std::vector<Entry> inserted;      // by position after it, ascending
};

class SceneFile {
public:
    // The steps of a change, each stored as a splice: its `offset` is a position, and its `removed` one of these.
    enum Step : std::uint8_t { edit_shell, edit_record, remove_record, insert_record, insert_legacy_record };

    // Throws an Error that gives the place of a fault.
    explicit SceneFile(JsonText text);

    const std::vector<Record*>& records() const { return records_; }
    std::size_t position(const Record& record) const;
    // Records from here on are in the "entities" list of versions before 4.
    std::size_t legacy_start() const { return legacy_start_; }
    // The file with no entities in its lists: "name", "camera", "collisionData", "displayName" and the rest.
    JsonNode top() const { return shell_.root(); }
    const JsonText& shell() const { return shell_; }
    const JsonStyle& style() const { return style_; }
    static JsonNode list_in(JsonNode top, bool legacy);

    // Whether that is its text.
    bool holds(std::string_view bytes) const;
    std::string write() const;
    void write(const std::function<void(std::string_view piece)>& out) const;
    // Puts `count` records' texts into a shell's lists.
    static void write_lists(const JsonText& shell, std::size_t legacy_start, std::size_t count,
                            const std::function<std::string_view(std::size_t position)>& text_of_record,
                            const std::function<void(std::string_view piece)>& out);
    FileChange read_change(std::string_view change) const;
    // Returns the inserted records. Others keep their addresses, and rewritten ones their links.
    std::vector<Record*> apply(FileChange change);

private:
    void rank_inserted(const std::vector<FileChange::Entry>& inserted);

    JsonText original_;
    JsonText shell_;
    JsonStyle style_;
    std::deque<Record> pool_;
    std::vector<Record*> unused_;
    std::vector<Record*> records_;
    std::size_t legacy_start_ = 0;
};

} // namespace diorama::prefab
