// The text of a scene or prefab, cut into one record for each stored entity so that an edit costs only its own size.
#pragma once

#include "text_mark.hpp"
#include "values.hpp"

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <deque>
#include <functional>

namespace diorama::prefab {

using Entity = std::uint32_t;
inline constexpr Entity no_entity = UINT32_MAX;
inline constexpr int newest_version = 4;
inline constexpr std::string_view tilemap_type = "TilemapRenderer";
inline constexpr std::size_t long_text_size = 1 << 13;

// Text that is not the file's, shared by the records that were read together.
struct EditedText : boost::intrusive_ref_counter<EditedText, boost::thread_unsafe_counter> {
    explicit EditedText(std::string bytes) : json(JsonText::owning(std::move(bytes))) {}
    JsonText json;
    std::shared_ptr<TextLog> log; // of its tile layer, once that is asked for
};

struct Record {
    std::string_view text;               // all that lies between two commas of the list
    [[no_unique_address]] JsonNode node; // so that its padding holds the order: a file has very many records
    int order = 0;
    boost::intrusive_ptr<EditedText> edited;
    std::string_view id, parent_id, prefab_id, node_id;
    std::uint64_t rank = 0; // grows along the file

    // The scene's links. An instance's root lists the records of its expanded children.
    struct Links {
        Record* root = nullptr;
        Record* next_child = nullptr;
        Entity entity = no_entity;
        std::uint32_t entity_count = 0;
        bool is_loose = false; // it has its parts, but hangs nowhere
        bool is_removed = false;
        bool visited = false;
        bool has_repeated_child = false; // perhaps, among its "childOverrides"
        bool is_indexed = false;         // its parts need not be a run
    };
    [[no_unique_address]] Links links;
    bool has_prefab_path = false;
    bool has_child_overrides = false;
    std::uint32_t loaded_at = UINT32_MAX; // its position in the file as it was opened

    bool uses_prefab() const { return !prefab_id.empty() || has_prefab_path; }
    bool is_instance_root() const { return uses_prefab() && node_id.empty(); }
    bool is_expanded_child() const { return uses_prefab() && !node_id.empty(); }
    std::string_view prefab_path() const { return has_prefab_path ? node["prefab"].text() : std::string_view(); }
};

// Fills in all but the text, the rank, the links and `loaded_at`. Throws an Error that gives the place of a fault.
void read_record(Record& record, JsonNode node, bool checks_shapes = true);
// Absent unless it has a tile layer that is stored as text.
JsonNode layer_text_in(JsonNode record);

class SceneFile {
public:
    struct Loaded {
        std::string_view text;
        JsonNode node;
    };

    // The records that show how its instances are stored.
    struct Census {
        std::ptrdiff_t expanded_children = 0, roots_with_overrides = 0, roots_with_path = 0;

        void count(const Record& record, int times);
        friend bool operator==(const Census&, const Census&) = default;
    };

    // Throws an Error that gives the place of a fault.
    explicit SceneFile(JsonText text);

    const std::vector<Record*>& records() const { return records_; }
    const Census& census() const { return census_; }
    std::size_t position(const Record& record) const;
    // The record that was at a position when the file was opened, if any was.
    std::optional<Loaded> loaded(std::size_t position) const;
    // Records from here on are in the "entities" list of versions before 4.
    std::size_t legacy_start() const { return legacy_start_; }
    // The file with no entities in its lists: "name", "camera", "collisionData", "displayName" and the rest.
    JsonNode top() const { return shell_.root(); }
    const JsonText& shell() const { return shell_; }
    const JsonStyle& style() const { return style_; }
    static JsonNode list_in(JsonNode top, bool legacy);

    // Of a record's tile layer, or with null of the collision.
    TextMark mark_of(const Record* record) const;

    // Whether that is its text.
    bool holds(std::string_view bytes) const;
    std::string write() const;
    void write(const std::function<void(std::string_view piece)>& out) const;
    // Puts `count` records' texts into a shell's lists.
    static void write_lists(const JsonText& shell, std::size_t legacy_start, std::size_t count,
                            const std::function<std::string_view(std::size_t position)>& text_of_record,
                            const std::function<void(std::string_view piece)>& out);

private:
    friend class FileChange;
    static void check_top(JsonNode top);
    static constexpr std::uint64_t rank_gap = std::uint64_t{1} << 32;

    JsonText original_;
    JsonText shell_;
    JsonStyle style_;
    std::deque<Record> pool_;
    std::vector<Record*> unused_; // of the pool
    std::vector<Record*> records_;
    Census census_;
    std::string spare_; // the memory of the last huge text that was replaced
    std::deque<JsonNode> loaded_;
    mutable std::shared_ptr<TextLog> shell_log_;
    mutable std::map<std::uint32_t, std::shared_ptr<TextLog>> loaded_logs_; // which stay empty
    std::size_t legacy_start_ = 0;
};

} // namespace diorama::prefab
