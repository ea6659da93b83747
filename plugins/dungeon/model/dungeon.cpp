#include "model/dungeon.hpp"

#include "storage/encode.hpp"
#include "storage/source.hpp"

namespace diorama::dungeon {

namespace {

// Calls `visit` with each numbered part of a change, the member of Globals that it changes, and its revision.
template <class Visit>
void visit_global_parts(Visit&& visit) {
    visit("entrance", &Change::entrances, &Globals::entrances, &Revisions::entrances);
    visit("spawn point", &Change::spawns, &Globals::spawns, &Revisions::entrances);
    visit("palette", &Change::palettes, &Globals::palettes, &Revisions::palettes);
    visit("palette set", &Change::palette_sets, &Globals::palette_sets, &Revisions::palettes);
    visit("layout", &Change::layouts, &Globals::layouts, &Revisions::layouts);
    visit("overlay", &Change::overlays, &Globals::overlays, &Revisions::layouts);
}

int existing(std::string_view noun, int id, std::ptrdiff_t count) {
    if (id < 0 || id >= count) fail("This ROM has no {} {:#x}: the last is {:#x}", noun, id, count - 1);
    return id;
}

} // namespace

// It is encoded once, since each later edit of any room tries a save.
struct Dungeon::EditedRoom {
    EditedRoom(const Room& edited, const Room& opened) : room(edited) {
        for (const Data data : room_data)
            if (Bytes bytes = encode_part(data, room); bytes != encode_part(data, opened))
                changed[static_cast<int>(data)] = std::move(bytes);
    }

    Room room;
    std::array<std::optional<Bytes>, room_data.size()> changed;
};

Dungeon::Dungeon(std::string_view file)
    : source_(std::make_shared<Source>(file)), globals_(source_, &source_->globals()) {}

const Bytes& Dungeon::rom() const { return source_->rom(); }
const Tables& Dungeon::tables() const { return source_->tables(); }
const Globals& Dungeon::opened_globals() const { return source_->globals(); }
const Room& Dungeon::opened_room(int id) const { return source_->room(existing("room", id, room_count)).room; }
const std::vector<std::string>& Dungeon::damage(int id) const { return source_->room(id).damage; }
const std::string& Dungeon::read_only(Data data) const { return tables().read_only[static_cast<int>(data)]; }

const Room& Dungeon::room(int id) const {
    return rooms_[existing("room", id, room_count)] ? rooms_[id]->room : opened_room(id);
}

const Bytes* Dungeon::changed_bytes(Data data, int id) const {
    if (!rooms_.at(id)) return nullptr;
    const std::optional<Bytes>& bytes = rooms_[id]->changed.at(static_cast<int>(data));
    return bytes ? &*bytes : nullptr;
}

Room Dungeon::room_at(Place place) const {
    if (place.type == Place::room) return room(place.number);
    Room wrapped;
    wrapped.lists[0] = (place.type == Place::layout ? globals_->layouts : globals_->overlays).at(place.number);
    return wrapped;
}

std::optional<int> Dungeon::palette_of(int palette_set) const {
    if (palette_set < 0 || palette_set >= palette_set_count) return std::nullopt;
    const int entry = tables().palette_offsets + globals_->palette_sets[palette_set].background;
    if (entry + 2 > std::ssize(rom())) return std::nullopt;
    const int offset = read_number(rom(), entry, 2);
    if (offset % palette_size != 0 || offset / palette_size >= palette_count) return std::nullopt;
    return offset / palette_size;
}

Bytes Dungeon::sheet(int id) const {
    const auto edited = sheets_.find(id);
    return edited != sheets_.end() ? edited->second->plain : source_->sheet(existing("sheet", id, sheet_count)).plain;
}

void Dungeon::apply(const Change& change) {
    Dungeon next = *this;
    const std::uint64_t revision = ++next.revisions_.any;
    for (const Room& room : change.rooms) {
        const Room& opened = opened_room(room.id);
        next.rooms_[room.id] = room == opened ? nullptr : std::make_shared<EditedRoom>(room, opened);
        next.revisions_.rooms[room.id] = revision;
    }
    std::shared_ptr<Globals> globals;
    visit_global_parts([&](std::string_view noun, auto part, auto values, auto part_revision) {
        for (const auto& [id, value] : change.*part) {
            if (!globals) next.globals_ = globals = std::make_shared<Globals>(*globals_);
            ((*globals).*values)[existing(noun, id, std::ssize((*globals).*values))] = value;
            next.revisions_.*part_revision = revision;
        }
    });
    for (const auto& [id, plain] : change.sheets) {
        const Bytes opened = source_->sheet(existing("sheet", id, sheet_count)).plain;
        if (plain.size() != opened.size())
            fail("Sheet 0x{:02X} must stay {} bytes long, not {}", id, opened.size(), plain.size());
        if (plain == opened) next.sheets_.erase(id);
        else
            next.sheets_[id] =
                std::make_shared<EditedSheet>(EditedSheet{plain, is_compressed_sheet(id) ? compress(plain) : plain});
        next.revisions_.sheets = revision;
    }
    *this = std::move(next);
}

Change Dungeon::present(const Change& change) const {
    Change now;
    for (const Room& changed : change.rooms) now.rooms.push_back(room(changed.id));
    visit_global_parts([&](std::string_view noun, auto part, auto values, auto) {
        const auto& all = (*globals_).*values;
        for (const auto& entry : change.*part)
            (now.*part)[entry.first] = all[existing(noun, entry.first, std::ssize(all))];
    });
    for (const auto& entry : change.sheets) now.sheets[entry.first] = sheet(entry.first);
    return now;
}

Change Dungeon::trim_and_invert(Change& change) const {
    std::erase_if(change.rooms, [&](const Room& changed) { return changed == room(changed.id); });
    Change inverse = present(change);
    const auto trim = [](auto& forward, auto& backward) {
        std::erase_if(forward, [&](const auto& entry) { return entry.second == backward.at(entry.first); });
        std::erase_if(backward, [&](const auto& entry) { return !forward.contains(entry.first); });
    };
    visit_global_parts([&](std::string_view, auto part, auto, auto) { trim(change.*part, inverse.*part); });
    trim(change.sheets, inverse.sheets);
    return inverse;
}

Dungeon Dungeon::without_room_edits() const {
    Dungeon copy = *this;
    copy.rooms_ = {};
    return copy;
}

Change change_at(Place place, Room room) {
    Change change;
    if (place.type == Place::room) {
        room.id = place.number;
        change.rooms.push_back(std::move(room));
        return change;
    }
    ObjectList objects = std::exchange(room.lists[0], {});
    if (room != Room{}) fail("{} holds nothing but objects, all in list 0", place_text(place));
    for (Object& object : objects) {
        object.chest.reset();
        if (place.type == Place::overlay && !has_size(object.id))
            fail("{} cannot hold object 0x{:03X}: its ids stop at 0x0F7", place_text(place), object.id);
    }
    (place.type == Place::layout ? change.layouts : change.overlays)[place.number] = std::move(objects);
    return change;
}

} // namespace diorama::dungeon
