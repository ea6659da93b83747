// A kind of document, and what its plugin makes of a file's bytes.
#pragma once

#include "core/registry.hpp"

#include <diorama/kit/read_file.hpp>

namespace diorama::host {

struct KindEntry : Entry {
    KindEntry(Owner& owner, const diorama_document_kind& kind);

    std::string id;
    std::string title;
    std::string icon;
    std::vector<std::string> extensions;
    diorama_document_kind table; // its texts are not kept
    std::uintmax_t size_limit = file_size_limit;
    diorama_join join = nullptr;
};

// A file's bytes at one moment.
struct Content {
    explicit Content(std::string bytes) : bytes(std::move(bytes)) {}
    std::uint64_t hash() const;

    const std::string bytes;

private:
    mutable std::optional<std::uint64_t> hash_;
};

// Its functions throw an Error with the plugin's reason, or Cancelled.
class Model {
public:
    Model() = default;
    Model(const std::shared_ptr<KindEntry>& kind, diorama_document document, const std::string& path,
          const std::shared_ptr<const Content>& content);

    explicit operator bool() const { return opened_ != nullptr; }
    void* get() const { return opened_.get(); }
    void apply(std::string_view change);
    // Several as one, if the kind can join them and takes the result. Otherwise false, and nothing has changed.
    bool apply_joined(const std::vector<diorama_str>& changes);
    // Appends to `bytes`, and returns the plugin's report.
    std::string write(const Path& target, std::string& bytes) const;

private:
    struct Closer {
        std::shared_ptr<KindEntry> kind;
        std::shared_ptr<const Content> lent;
        void operator()(void* model) const;
    };
    const KindEntry& kind() const { return *opened_.get_deleter().kind; }

    std::unique_ptr<void, Closer> opened_;
};

} // namespace diorama::host
