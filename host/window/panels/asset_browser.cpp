#include "core/host.hpp"
#include "window/panels/panels.hpp"

#include <diorama/diorama.hpp>
#include <diorama/kit/selecting.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

// The project's files that some plugin knows, as a tree.
class AssetBrowser {
public:
    explicit AssetBrowser(Dialogs& dialogs) : dialogs_(dialogs) {}

    void draw() {
        if (const Path project = the().assets.project(); project != folder_ && !stays_above(project)) follow(project);
        if (folder_.empty()) {
            ui::placeholder("folder-open-o", "No project",
                            "Open a folder to see the files that your plugins can edit.");
            const auto margin = ui::child("Actions", {0, 44}, true);
            return ui::command_button("view.open-folder", DIORAMA_BUTTON_WIDE);
        }
        if (stale_ && !scan_) rescan();
        if (const auto bar = ui::toolbar()) {
            ui::next_width(-66);
            if (ui::search(query_, "Search " + folder_.filename().string())) arrange();
            if (ui::icon_button("New File", "plus")) ui::open_popup("New File");
            if (const auto menu = ui::popup("New File")) draw_new_items(dialogs_, folder_);
            stale_ |= ui::icon_button("Refresh", "refresh");
        }
        const auto tree = ui::child("Files");
        if (lines_.empty() && !scan_)
            ui::placeholder("folder-open-o", "No files",
                            query_.empty() ? "Make one with the + above." : "None matches the search.");
        bool toggled = ui::frame().focused && follow_keys();
        ui::list(lines_.size(), [&](std::size_t index) { toggled |= draw_line(lines_[index]); });
        if (toggled) arrange();
    }

    void note_change() { stale_ = true; }
    void forget_folder() { follow({}); }

private:
    struct File {
        std::string relative;
        std::string kind;
    };

    struct Line {
        std::string_view relative;
        const File* file; // null for a folder
        std::uint32_t depth;
    };

    static std::vector<File> files_below(const Path& folder) {
        std::vector<File> files;
        for (Asset& asset : scan_assets(folder))
            files.push_back({asset.path.lexically_relative(folder).string(), std::move(asset.kind)});
        return files;
    }

    // A step from an open file to one in a folder below must not take the first and its neighbours off the list.
    bool stays_above(const Path& project) const {
        if (std::mismatch(folder_.begin(), folder_.end(), project.begin(), project.end()).first != folder_.end())
            return false;
        return std::ranges::any_of(the().documents.handles(), [&](diorama_document handle) {
            return Path(the().documents.get(handle).path).parent_path() == folder_;
        });
    }

    void follow(const Path& project) {
        folder_ = project;
        scan_ = {};
        files_.clear();
        arrange();
        watch_ = project.empty() ? Owned() : watch_folder(project);
        stale_ = true;
    }

    void rescan() {
        stale_ = false;
        const auto found = std::make_shared<std::vector<File>>();
        scan_ = Owned(
            start_job({.flags = DIORAMA_JOB_QUIET,
                       .work = [found, folder = folder_](Progress) { return *found = files_below(folder), Json(); },
                       .done =
                           [this, found] {
                               files_ = std::move(*found);
                               kinds_ = the().assets.kinds();
                               scan_ = {};
                               arrange();
                           }}));
    }

    void arrange() {
        lines_.clear();
        // Sorted, a folder's files follow one another.
        std::string_view previous;
        for (const File& file : files_) {
            const std::string_view relative = file.relative;
            if (!matches_search(relative, query_)) continue;
            std::uint32_t depth = 0;
            bool hidden = false;
            for (std::size_t slash = 0; !hidden && (slash = relative.find('/', slash)) != std::string::npos;
                 ++slash, ++depth) {
                const std::string_view folder = relative.substr(0, slash);
                if (!previous.starts_with(relative.substr(0, slash + 1))) lines_.push_back({folder, nullptr, depth});
                hidden = query_.empty() && collapsed_.contains(folder);
            }
            if (!hidden) lines_.push_back({relative, &file, depth});
            previous = relative;
        }
    }

    static bool is_document(const Line& line) { return line.file && the().documents.kinds().find(line.file->kind); }

    void open(const Line& line) const { post_command("file.open", {}, {{"path", (folder_ / line.relative).string()}}); }

    void toggle(const Line& line) {
        if (collapsed_.erase(std::string(line.relative)) == 0) collapsed_.emplace(line.relative);
    }

    // True if a folder was folded or unfolded.
    bool follow_keys() {
        const auto arrows = ListArrows::pressed();
        const bool entered = ui::key_pressed("Enter");
        const bool deleted = ui::key_pressed("Delete");
        const bool renamed = ui::key_pressed("F2");
        if (!arrows && !entered && !deleted && !renamed) return false;
        const auto line = std::ranges::find(lines_, selected_, &Line::relative);
        if (line == lines_.end()) {
            if (arrows.step != 0 && !lines_.empty()) selected_ = lines_.front().relative;
            return false;
        }
        if (const auto next = arrows.row_after(line - lines_.begin(), lines_.size())) {
            selected_ = lines_[*next].relative;
            ui::scroll_to_row(*next);
        }
        if (line->file && entered) open(*line);
        if (line->file && deleted) trash(*line);
        if (is_document(*line) && renamed) rename(*line);
        const bool toggles = !line->file && (entered || arrows.fold == (collapsed_.contains(line->relative) ? 1 : -1));
        if (toggles) toggle(*line);
        return toggles;
    }

    void rename(const Line& line) const {
        const Path path = folder_ / line.relative;
        std::string name = path.filename().string();
        if (const AssetKind* kind = kind_of_file(kinds_, path))
            name.resize(name.size() - extension_of(*kind, path).size());
        dialogs_.typed_for("file.rename")["name"] = name;
        post_command("file.rename", {}, {{"path", path.string()}});
    }

    void trash(const Line& line) const {
        post_command("file.trash", {}, {{"path", (folder_ / line.relative).string()}});
    }

    void draw_menu(const Line& line, bool opens) const {
        const auto menu = ui::context_menu();
        if (!menu) return;
        const Path path = folder_ / line.relative;
        if (line.file && ui::menu_item(opens ? "Open" : "Import", "folder-open")) open(line);
        if (const auto kinds = ui::submenu("New", "file-o"))
            draw_new_items(dialogs_, line.file ? path.parent_path() : path);
        if (ui::menu_item("Copy Path", "clipboard")) set_clipboard(path.string());
        if (opens && ui::menu_item("Rename…", "i-cursor")) rename(line);
        if (line.file && ui::menu_item("Move to Trash", "trash-o")) trash(line);
    }

    bool draw_line(const Line& line) {
        const std::string name = Path(line.relative).filename().string();
        if (!line.file) {
            const auto events =
                ui::row({.label = name,
                         .icon = "folder",
                         .depth = line.depth,
                         .flags = collapsed_.contains(line.relative) ? DIORAMA_ROW_COLLAPSED : DIORAMA_ROW_EXPANDED,
                         .icon_colour = rgb(0xD9AE62),
                         .selected = line.relative == selected_});
            if (events.pressed()) selected_ = line.relative;
            draw_menu(line, false);
            const bool toggled = events.toggled() || events.clicked();
            if (toggled) toggle(line);
            return toggled;
        }
        const std::string path = (folder_ / line.relative).string();
        const AssetKind* kind = kind_of_file(kinds_, name);
        const bool opens = is_document(line);
        const bool active = the().documents.active() && the().documents.active()->path == path;
        const auto events = ui::row({.label = name,
                                     .icon = kind ? std::string_view(kind->icon) : "file-o",
                                     .depth = line.depth,
                                     .flags = DIORAMA_ROW_IN_TREE,
                                     .style = active ? std::uint32_t{DIORAMA_TEXT_BOLD} : 0U,
                                     .selected = line.relative == selected_});
        if (events.pressed() || events.right_clicked()) selected_ = line.relative;
        if (events.hovered())
            ui::status(opens ? "Double-click to open it, or drag it into a viewport"
                             : "Double-click to import it, or drag it into a viewport");
        ui::drag_source("file", path, name);
        draw_menu(line, opens);
        if (events.double_clicked()) open(line);
        return false;
    }

    Dialogs& dialogs_;
    Path folder_;
    std::vector<File> files_;
    std::vector<AssetKind> kinds_;
    std::vector<Line> lines_;
    std::set<std::string, std::less<>> collapsed_;
    std::string query_;
    std::string selected_;
    bool stale_ = false;
    Owned watch_;
    Owned scan_;
};

} // namespace

void add_asset_browser(Dialogs& dialogs) {
    const auto browser = std::make_shared<AssetBrowser>(dialogs);
    subscribe("assets.changed", [browser](std::string_view, const Json&) { browser->note_change(); });
    subscribe("project.opened", [browser](std::string_view, const Json&) { browser->forget_folder(); });
    add_panel({.id = "diorama.assets",
               .title = "Assets",
               .icon = "folder",
               .place = DIORAMA_PLACE_LEFT,
               .flags = DIORAMA_PANEL_BARE,
               .draw = [browser](Document) { browser->draw(); }});
}

} // namespace diorama::host
