#include "core/model.hpp"

#include "core/host.hpp"

#include <xxhash.h>

namespace diorama::host {
namespace {

std::string reason_or_default(const std::string& error) { return error.empty() ? "its plugin gave no reason" : error; }

} // namespace

KindEntry::KindEntry(Owner& owner, const diorama_document_kind& kind)
    : Entry(owner, kind.context), id(optional_text(kind.id)), title(optional_text(kind.title)),
      icon(optional_text(kind.icon)), extensions(parse_extensions(optional_text(kind.extensions))), table(kind) {}

std::uint64_t Content::hash() const {
    if (!hash_) hash_ = XXH3_64bits(bytes.data(), bytes.size());
    return *hash_;
}

Model::Model(const std::shared_ptr<KindEntry>& kind, diorama_document document, const std::string& path,
             const std::shared_ptr<const Content>& content)
    : opened_(nullptr, {kind, content}) {
    std::string error;
    opened_.reset(call_cancellably(kind->owner, [&] {
        return kind->table.open(kind->context.data, document, abi::str(path), abi::str(content->bytes),
                                abi::sink(error));
    }));
    the().foreground.stop_if_cancelled();
    if (!opened_) fail("Cannot open {}: {}", path, reason_or_default(error));
}

void Model::Closer::operator()(void* model) const {
    the().log_failure([&] { call_plugin(kind->owner, [&] { kind->table.close(kind->context.data, model); }); });
}

void Model::apply(std::string_view change) {
    std::string error;
    const auto call = [&] {
        return kind().table.apply(kind().context.data, get(), abi::str(change), abi::sink(error));
    };
    const bool may_stop = (kind().table.flags & DIORAMA_KIND_APPLY_CANCELLABLE) != 0;
    if (may_stop ? call_cancellably(kind().owner, call) : call_plugin(kind().owner, call)) return;
    the().foreground.stop_if_cancelled();
    fail("{}", reason_or_default(error));
}

bool Model::apply_joined(const std::vector<diorama_str>& changes) {
    if (!kind().join || changes.size() < 2) return false;
    std::string joined;
    const auto join = [&] {
        return kind().join(kind().context.data, changes.data(), changes.size(), abi::sink(joined));
    };
    if (!call_plugin(kind().owner, join)) return false;
    try {
        apply(joined);
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::string Model::write(const Path& target, std::string& bytes) const {
    std::string report;
    std::string error;
    const bool written = call_cancellably(kind().owner, [&] {
        return kind().table.write(kind().context.data, get(), abi::str(target.string()), abi::sink(bytes),
                                  abi::sink(report), abi::sink(error));
    });
    the().foreground.stop_if_cancelled();
    if (!written) fail("{}", reason_or_default(error));
    return report;
}

} // namespace diorama::host
