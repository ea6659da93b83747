#include "running_host.hpp"

#include "commands/built_in.hpp"
#include "core/examples.hpp"
#include "window/shell/dock_layout.hpp"
#include "window/widgets/shortcuts.hpp"

#include <boost/endian/conversion.hpp>
#include <link.h>
#include <xxhash.h>

namespace diorama::fuzz {
namespace {

// Gives each record the hash of what it now holds.
std::string with_sound_hashes(std::string journal) {
    auto* bytes = reinterpret_cast<unsigned char*>(journal.data());
    for (std::size_t at = host::journal_signature.size(); at + 16 <= journal.size();) {
        const std::uint64_t size = boost::endian::load_little_u64(bytes + at + 8);
        if (size > journal.size() - at - 16) break;
        boost::endian::store_little_u64(bytes + at, XXH3_64bits(bytes + at + 16, size));
        at += 16 + size;
    }
    return journal;
}

void read_journal(std::string_view input) {
    for (const std::string& bytes : {std::string(input), with_sound_hashes(std::string(input))}) {
        const auto content = unless_refused([&] { return host::read_records(bytes); });
        if (!content || content->whole_bytes == 0) continue;
        std::string written(host::journal_signature);
        for (const host::JournalRecord& record : content->records) append_record(written, record);
        require(written == bytes.substr(0, content->whole_bytes), "the records are all that the whole bytes hold");
        if (content->records.empty()) continue;
        written.pop_back();
        require(host::read_records(written).records.size() == content->records.size() - 1,
                "a torn record costs no other");
    }
}

Inputs journal_seeds() {
    using Type = host::JournalRecord::Type;
    std::string journal(host::journal_signature);
    host::append_record(journal, {Type::base, 1, 99, "/a.prop", "prop"});
    host::append_record(journal, {.text = "Move", .changes = {{1, "there", "back"}, {2, "", "x"}}});
    host::append_record(journal, {Type::saving, 1, 7});
    host::append_record(journal, {Type::drop, 1});
    return {journal};
}

void rearrange(host::DockLayout& layout) {
    for (int place = 0; place < 5; ++place) layout.open(fmt::format("panel {}", place), place);
    layout.move("panel 0", *layout.leaf_of("panel 1"), host::DockSide::below);
    layout.close("panel 2", true);
}

void read_dock_layout(std::string_view input) {
    auto layout = unless_refused([&] { return host::DockLayout::from_json(parse_json(input)); });
    if (!layout) return;
    require(host::DockLayout::from_json(layout->to_json()).to_json() == layout->to_json(), "a layout reads back");
    rearrange(*layout);
}

Inputs dock_layout_seeds() {
    host::DockLayout layout;
    rearrange(layout);
    return {to_json(layout.to_json())};
}

void read_chord(std::string_view input) {
    if (const auto chord = host::parse_chord(input))
        require(host::parse_chord(chord_name(*chord)) == chord, "a chord reads back");
}

void read_settings(std::string_view input) {
    const std::string file = scratch().write("home/config/settings.json", input);
    host::Settings& settings = running_host().settings = {};
    host::recent_paths();
    running_host().plugins.is_enabled("props");
    settings.read("diorama.layout.prop", host::DockLayout::from_json);
    const auto save = running_host().commands.all().find("file.save");
    host::first_shortcut_of(*save);
    host::parse_chord(host::shortcuts_of(*save));
    settings.set("changed", settings.get("changed") != true);
    settings.save();

    const Json saved = parse_json(read_file(file));
    const auto stored = unless_refused([&] { return parse_json(input); });
    if (stored && stored->is_object()) {
        for (const auto& [key, value] : stored->get_object())
            require(key == "changed" || saved.at(key) == value, "other settings are kept");
    } else {
        require(read_file(file + ".broken") == input, "settings that cannot be read are set aside");
        std::filesystem::remove(file + ".broken");
    }
}

Inputs settings_seeds() {
    running_host();
    return {
        fmt::format(R"({{"diorama.recent": ["a.prop", "b"], "diorama.disabledPlugins": ["props"], "diorama.scale": 2,
        "diorama.shortcut.file.save": "Ctrl+S F2", "diorama.layout.prop": {}}})",
                    dock_layout_seeds()[0])};
}

void list_examples(std::string_view input) {
    static const test::TempFolder folder;
    folder.write("examples.json", input);
    accepted([] {
        for (const host::Example& example : host::read_examples("any", folder.path()))
            for (const Path& path : {example.path, example.picture})
                require((folder.path() / path).lexically_normal().string().starts_with(folder.path().string()),
                        "an example lies in its folder");
    });
}

// The library is read, never loaded.
void list_symbols(std::string_view input) {
    static const test::TempFolder folder;
    const std::string file = folder.write("any.so", input);
    accepted([&] { platform::exported_symbols(file); });
}

Inputs library_seeds() {
    struct Library {
        ElfW(Ehdr) header;
        std::array<ElfW(Shdr), 2> sections;
        ElfW(Sym) symbol;
        std::array<char, 8> names;
    };
    const Library library{
        {.e_ident = ELFMAG, .e_shoff = offsetof(Library, sections), .e_shentsize = sizeof(ElfW(Shdr)), .e_shnum = 2},
        {{{.sh_type = SHT_DYNSYM, .sh_offset = offsetof(Library, symbol), .sh_size = sizeof(ElfW(Sym)), .sh_link = 1},
          {.sh_offset = offsetof(Library, names)}}},
        {.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), .st_shndx = 1},
        {"entry"}};
    return {std::string(reinterpret_cast<const char*>(&library), sizeof library)};
}

} // namespace

Targets host_targets() {
    return {{"journal", read_journal, journal_seeds},
            {"settings", read_settings, settings_seeds},
            {"examples_list", list_examples, [] { return examples("sandbox", "examples.json"); }},
            {"plugin_symbols", list_symbols, library_seeds},
            {"dock_layout", read_dock_layout, dock_layout_seeds},
            {"chord", read_chord, [] {
                 return Inputs{"Ctrl+Shift+P", "alt+f12", "Ctrl++", "Space"};
             }}};
}

} // namespace diorama::fuzz
