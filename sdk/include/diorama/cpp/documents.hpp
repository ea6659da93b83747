// Documents and undo. The contracts are in diorama/documents.h.
#pragma once

#include <diorama/cpp/core.hpp>

#include <algorithm>

namespace diorama {

// What a plugin keeps for an open document: its model, and the selection and cameras that go with it.
class Editor {
public:
    Editor() = default;
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    virtual ~Editor() = default;

    // Applies a change whole, or throws and changes nothing.
    virtual void apply(std::string_view change) = 0;
    // The file's bytes as they should be at `path`.
    virtual std::string write(const Path& path, JsonObject& report) = 0;
    // The same in pieces, which spares a copy of a large file.
    virtual void write_pieces(const Path& path, JsonObject& report, const std::function<void(std::string_view)>& out) {
        out(write(path, report));
    }
    virtual Json selection() const { return JsonArray(); }
};

class Document {
public:
    Document() = default;
    explicit Document(diorama_document handle) : handle_(handle) {}

    static Document open(const Path& path) {
        return Document(abi::checked(abi::tables.documents->open, abi::str(path.string())));
    }
    static Document find(const Path& path) { return Document(abi::tables.documents->find(abi::str(path.string()))); }
    static Document active() { return Document(abi::tables.documents->active()); }
    // The one that an event's payload names.
    static Document of_event(const Json& payload) { return Document(integer_of(payload.at("document"))); }
    static std::vector<Document> all() {
        std::vector<diorama_document> handles(abi::tables.documents->list(nullptr, 0));
        abi::tables.documents->list(handles.data(), handles.size());
        return {handles.begin(), handles.end()};
    }

    diorama_document handle() const { return handle_; }
    explicit operator bool() const { return info().kind.size != 0; }
    friend bool operator==(Document, Document) = default;

    Path path() const { return abi::view(info().path); }
    std::string kind() const { return std::string(abi::view(info().kind)); }
    std::uint64_t revision() const { return info().revision; }
    bool modified() const { return info().modified; }

    // Null if the document is closed, another plugin's, or of another type.
    template <class Type>
    Type* find_editor() const {
        return dynamic_cast<Type*>(static_cast<Editor*>(abi::tables.documents->model(abi::tables.host, handle_)));
    }
    template <class Type>
    Type& editor() const {
        if (auto* found = find_editor<Type>()) return *found;
        fail("The document is closed, or of another kind");
    }

    // Only inside a command. Calls the editor's `apply` with `forward`, and records both for undo and recovery.
    void edit(std::string_view forward, std::string_view inverse) const {
        abi::checked(abi::tables.documents->edit, handle_, abi::str(forward), abi::str(inverse));
    }

    Json selection() const {
        std::string json;
        return abi::tables.documents->selection(handle_, abi::sink(json)) ? parse_json(json) : Json();
    }
    void announce_selection() const {
        abi::tables.events->post(abi::str("selection.changed"), abi::str(to_json(JsonObject{{"document", handle_}})));
    }

private:
    diorama_document_info info() const {
        diorama_document_info info{};
        abi::tables.documents->info(handle_, &info);
        return info;
    }

    diorama_document handle_ = 0;
};

struct DocumentKind {
    std::string id;
    std::string title;
    std::string icon;
    std::string extensions;
    std::uint32_t flags = 0;
    std::uintmax_t size_limit = file_size_limit; // whole MiB
    // `bytes` outlive the editor. The host puts the file's name before the text of an exception.
    std::function<std::unique_ptr<Editor>(Document document, const Path& path, std::string_view bytes)> open;
    std::function<std::string(std::string_view name)> blank;
    // Optional. One change that does what several do in turn, such as `join_splices`.
    std::function<std::string(const std::vector<std::string_view>& changes)> join;
};

inline diorama_handle add_document_kind(const DocumentKind& kind) {
    diorama_document_kind table{kind.id.c_str(),         kind.title.c_str(), kind.icon.c_str(),
                                kind.extensions.c_str(), kind.flags,         abi::context(kind)};
    table.open = [](void* data, diorama_document document, diorama_str path, diorama_str bytes, diorama_sink error) {
        Editor* editor = nullptr;
        abi::attempt(error, [&] {
            editor =
                static_cast<DocumentKind*>(data)->open(Document(document), abi::view(path), abi::view(bytes)).release();
        });
        return static_cast<void*>(editor);
    };
    table.close = [](void*, void* model) { delete static_cast<Editor*>(model); };
    table.apply = [](void*, void* model, diorama_str change, diorama_sink error) {
        return abi::attempt(error, [&] { static_cast<Editor*>(model)->apply(abi::view(change)); }) == DIORAMA_DONE;
    };
    table.write = [](void*, void* model, diorama_str path, diorama_sink bytes, diorama_sink report,
                     diorama_sink error) {
        const auto write = [&] {
            JsonObject notes;
            static_cast<Editor*>(model)->write_pieces(abi::view(path), notes,
                                                      [&](std::string_view piece) { abi::write(bytes, piece); });
            abi::write(report, to_json(notes));
        };
        return abi::attempt(error, write) == DIORAMA_DONE;
    };
    table.selection = [](void*, void* model, diorama_sink json) {
        abi::attempt_and_notify([&] { abi::write(json, to_json(static_cast<Editor*>(model)->selection())); });
    };
    if (kind.blank) {
        table.blank = [](void* data, diorama_str name, diorama_sink bytes) {
            abi::attempt_and_notify(
                [&] { abi::write(bytes, static_cast<DocumentKind*>(data)->blank(abi::view(name))); });
        };
    }
    const diorama_handle handle = abi::checked(abi::tables.documents->add_kind, abi::tables.host, &table);
    abi::tables.limits->file_size(abi::tables.host, table.id, static_cast<std::uint32_t>(kind.size_limit >> 20));
    if (!kind.join) return handle;
    const auto join = [](void* data, const diorama_str* changes, std::size_t count, diorama_sink joined) {
        std::vector<std::string_view> views(count);
        std::transform(changes, changes + count, views.begin(), abi::view);
        std::string error; // the change at fault gives its own
        const auto write = [&] { abi::write(joined, static_cast<DocumentKind*>(data)->join(views)); };
        return abi::attempt(abi::sink(error), write) == DIORAMA_DONE;
    };
    abi::tables.joining->offer(abi::tables.host, table.id, join);
    return handle;
}

} // namespace diorama
