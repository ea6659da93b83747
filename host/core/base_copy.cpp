#include "core/base_copy.hpp"

#include "core/host.hpp"
#include "platform/staged_file.hpp"

namespace diorama::host {

BaseCopy::BaseCopy(std::shared_ptr<const Content> content, Path path) : path_(std::move(path)) {
    constexpr std::size_t quick_to_write = 256 << 10;
    constexpr std::size_t worth_sparing = 4 << 20;
    const std::size_t size = content->bytes.size();
    const std::chrono::milliseconds delay(size > worth_sparing ? 500 : 0);
    auto copy = [this, held = std::move(content), wanted = wanted_.get_future(), delay]() mutable {
        const auto taken = std::move(held); // the future outlives the work
        if (wanted.wait_for(delay) == std::future_status::ready && !wanted.get()) return;
        the().log_failure([&] { platform::replace_file(path_, taken->bytes, false); });
    };
    if (size <= quick_to_write) copy();
    else copying_ = std::async(std::launch::async, std::move(copy));
}

void BaseCopy::decide(bool wanted) {
    if (!copying_.valid()) return;
    wanted_.set_value(wanted);
    copying_.get();
}

void BaseCopy::discard() {
    decide(false);
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

} // namespace diorama::host
