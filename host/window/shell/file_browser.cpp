#include "window/shell/file_browser.hpp"

#include "commands/built_in.hpp"
#include "core/host.hpp"
#include "platform/folders.hpp"
#include "window/widgets/drawing.hpp"

#include <diorama/cpp/jobs.hpp>
#include <diorama/cpp/ui.hpp>
#include <diorama/kit/selecting.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::host {
namespace {

namespace fs = std::filesystem;

bool is_folder(const Path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool has_extension(const FileRequest& request, const std::string& name) {
    return request.extensions.empty() ||
           std::ranges::any_of(request.extensions, [lower = lower_case(name)](const std::string& extension) {
               return lower.ends_with(extension);
           });
}

struct Item {
    std::string name;
    bool folder;
    std::string icon;
    std::string lower_name = lower_case(name);
};

struct FolderListing {
    std::vector<Item> items;
    std::error_code failure;
};

FolderListing list_folder(const Path& folder, const FileRequest& request, Progress progress) {
    FolderListing listing;
    auto& [items, failure] = listing;
    const std::vector<AssetKind> kinds = the().assets.kinds();
    for (fs::directory_iterator entry(folder, failure); !failure && entry != end(entry); entry.increment(failure)) {
        progress.report(0);
        std::error_code ignored;
        const std::string name = entry->path().filename().string();
        const bool is_below = entry->is_directory(ignored);
        const bool is_wanted = is_below || (request.mode != DIORAMA_CHOOSE_FOLDER && has_extension(request, name));
        if (name.starts_with('.') || !is_wanted) continue;
        const AssetKind* kind = is_below ? nullptr : kind_of_file(kinds, name);
        items.push_back({name, is_below, is_below ? "folder" : kind ? kind->icon : "file-o"});
    }
    std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
        return a.folder != b.folder ? a.folder : a.lower_name < b.lower_name;
    });
    return listing;
}

class FileBrowser {
public:
    explicit FileBrowser(FileRequest request) : request_(std::move(request)), name_(request_.name) {
        const auto stored = [](const std::string& key) { return Path(the().settings.read(key, text_of).value_or("")); };
        std::error_code ignored;
        const OpenDocument* active = the().documents.active();
        const std::vector<std::string> recent = recent_paths();
        for (const Path& start : {request_.folder, request_.remembered_as.empty() ? Path() : stored(folder_key()),
                                  active ? Path(active->path).parent_path() : Path(), the().assets.project(),
                                  stored(folder_key()), recent.empty() ? Path() : Path(recent.front()).parent_path(),
                                  fs::current_path(ignored), platform::home_folder()})
            if (folder_.empty() && is_folder(start)) enter(start);
    }

    bool draw() {
        draw_places();
        bool accepted = draw_listing();
        const std::string before = name_;
        const ui::Outcome typed = ui::text_field(
            "Name", name_, wants_folder() ? "This folder, or a new one in it" : "A name, or a whole path",
            std::exchange(focus_, false) ? DIORAMA_FIELD_FOCUS : 0);
        if (name_ != before) warning_.clear();
        if (typed.left() && ui::key_down("Enter")) focus_ = true; // in case the dialog stays
        if (!warning_.empty()) ui::text(warning_, DIORAMA_TEXT_WARNING);
        const bool saving = names_new_file(request_.mode);
        const bool takes_folder = name_.empty() && (wants_folder() || request_.folders_too);
        const char* verb = takes_folder                 ? "Choose Folder"
                           : !saving                    ? "Open"
                           : must_be_new()              ? "Create"
                           : warned_of_ == typed_path() ? "Replace"
                                                        : "Save";
        const int button = ui::dialog_buttons({verb, "Cancel"}, takes_folder || !name_.empty());
        accepted |= button == 0;
        return button == 1 || (accepted && accept());
    }

private:
    std::string folder_key() const {
        return "diorama.lastFolder" + (request_.remembered_as.empty() ? "" : '.' + request_.remembered_as);
    }
    bool must_be_new() const { return request_.mode == DIORAMA_CHOOSE_UNUSED_NAME; }
    bool wants_folder() const { return request_.mode == DIORAMA_CHOOSE_FOLDER; }

    // A huge folder or a slow disk must not hold the window.
    void enter(const Path& folder) {
        folder_ = real_path(folder);
        items_.clear();
        warning_.clear();
        const auto read = std::make_shared<FolderListing>();
        listing_ = Owned(start_job(
            {.flags = DIORAMA_JOB_QUIET,
             .work = [read, folder = folder_,
                      request = FileRequest{.mode = request_.mode, .extensions = request_.extensions}](
                         Progress progress) { return *read = list_folder(folder, request, progress), Json(); },
             .done =
                 [this, read] {
                     items_ = std::move(read->items);
                     if (read->failure) warning_ = "This folder cannot be read: " + read->failure.message();
                     listing_ = {};
                 }}));
    }

    void draw_new_folder(Path& wished) {
        const bool opened = ui::icon_button("New Folder", "folder-o");
        if (opened) ui::open_popup("New Folder");
        const auto popup = ui::popup("New Folder", 300);
        std::string name;
        if (!popup || !ui::text_field("Folder", name, "Type a name, then Enter", opened ? DIORAMA_FIELD_FOCUS : 0))
            return;
        ui::close_popup();
        focus_ = true;
        std::error_code failure;
        fs::create_directories(folder_ / name, failure);
        if (failure) warning_ = "The folder cannot be made: " + failure.message();
        else wished = folder_ / name;
    }

    void draw_places() {
        const auto row = ui::flow();
        Path wished;
        if (ui::icon_button("Parent Folder", "arrow-up")) wished = folder_.parent_path();
        if (ui::icon_button("Home", "home")) wished = platform::home_folder();
        if (request_.mode != DIORAMA_CHOOSE_FILE) draw_new_folder(wished);
        ui::separator();
        const std::vector<Path> parts(folder_.begin(), folder_.end());
        Path walked;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            walked /= parts[index];
            if (index + 5 >= parts.size() &&
                ui::button(parts[index].string(), {},
                           DIORAMA_BUTTON_FLAT | (walked == folder_ ? DIORAMA_BUTTON_SELECTED : 0)))
                wished = walked;
        }
        if (!wished.empty()) enter(wished);
    }

    // They work while the name is being typed, so the keys are read directly.
    void follow_arrows() {
        const ListArrows arrows{drawing().input.step()};
        if (!arrows || items_.empty()) return;
        const std::size_t at = std::ranges::find(items_, name_, &Item::name) - items_.begin();
        const auto next = at == items_.size() ? 0 : arrows.row_after(at, items_.size()).value_or(at);
        name_ = items_[next].name;
        ui::scroll_to_row(next);
        // The field starts afresh with that name.
        drawing().edit = {};
        ImGui::ClearActiveID();
        focus_ = true;
    }

    bool draw_listing() {
        ui::separator();
        std::optional<Item> opened;
        if (const auto listing = ui::child("Files", {0, 300})) {
            if (items_.empty() && !listing_)
                ui::placeholder("folder-open-o", "Nothing here",
                                wants_folder() ? "This folder holds no others."
                                               : "This folder holds no files of the right kind.");
            follow_arrows();
            ui::list(items_.size(), [&](std::size_t index) {
                const Item& item = items_[index];
                const auto events = ui::row({.label = item.name,
                                             .icon = item.icon,
                                             .icon_colour = item.folder ? rgb(0xD9AE62) : 0,
                                             .selected = item.name == name_});
                if (events.pressed() && (!item.folder || !names_new_file(request_.mode))) name_ = item.name;
                if (events.double_clicked()) opened = item;
            });
        }
        ui::separator();
        if (!opened || !opened->folder) return opened.has_value();
        if (name_ == opened->name) name_.clear();
        enter(folder_ / opened->name);
        return false;
    }

    Path typed_path() const {
        Path path = folder_ / expanded_path(name_);
        if (names_new_file(request_.mode) && !has_extension(request_, name_) && !is_folder(path))
            path += request_.extensions.front();
        return path.lexically_normal();
    }

    bool accept() {
        const Path path = typed_path();
        std::error_code ignored;
        const bool exists = fs::exists(path, ignored);
        focus_ = true;
        if (is_folder(path) && !name_.empty() && !wants_folder()) {
            name_ = request_.name;
            return enter(path), false;
        }
        if (!exists && request_.mode == DIORAMA_CHOOSE_FILE) return warning_ = "There is no such file.", false;
        if (exists && names_new_file(request_.mode) && (must_be_new() || std::exchange(warned_of_, path) != path))
            return warning_ = fmt::format("{} already exists.{}", path.filename().string(),
                                          must_be_new() ? " Choose another name." : " Replace it?"),
                   false;
        the().settings.set(folder_key(), Json(path.parent_path().string()));
        the().jobs.on_main(request_.owner ? owner_of(request_.owner) : the().self(),
                           [chosen = request_.chosen, path] { chosen(path); });
        return true;
    }

    FileRequest request_;
    Path folder_;
    std::vector<Item> items_;
    std::string name_;
    std::string warning_;
    Path warned_of_;
    bool focus_ = true;
    Owned listing_;
};

} // namespace

void browse(Dialogs& dialogs, FileRequest request) {
    std::string title = request.title;
    if (title.ends_with("…")) title.resize(title.size() - std::string_view("…").size());
    const Owner* owner = request.owner;
    dialogs.open({std::move(title), 620,
                  [browser = std::make_shared<FileBrowser>(std::move(request))] { return browser->draw(); }, owner});
}

Path expanded_path(const std::string& text) {
    return text == "~" || text.starts_with("~/") ? platform::home_folder().string() + text.substr(1) : text;
}

std::string shortened_path(const Path& path) {
    const std::string home = platform::home_folder().string();
    const std::string text = path.string();
    return text == home || text.starts_with(home + '/') ? '~' + text.substr(home.size()) : text;
}

} // namespace diorama::host
