#include "core/log.hpp"

#include <diorama/log.h>

#include <spdlog/details/os.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

namespace diorama::host {
namespace {

constexpr std::size_t kept_messages = 2000;
constexpr std::size_t kept_notices = 8;

spdlog::level::level_enum console_level(std::uint32_t level) {
    static constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                       spdlog::level::err};
    return levels.at(std::min<std::uint32_t>(level, DIORAMA_LOG_ERROR));
}

} // namespace

Log::Log() : console_(std::make_unique<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_color_sink_mt>())) {
    console_->set_pattern("%^%l%$: %v");
}

Log::~Log() = default;

void Log::write(std::uint32_t level, std::string_view source, std::string_view text, bool notice) {
    console_->log(console_level(level), spdlog::string_view_t(text.data(), text.size()));
    const std::tm now = spdlog::details::os::localtime();
    const std::scoped_lock hold(lock_);
    messages_.push_back({std::min<std::uint32_t>(level, DIORAMA_LOG_ERROR), std::string(source), std::string(text),
                         fmt::format("{:02}:{:02}:{:02}", now.tm_hour, now.tm_min, now.tm_sec)});
    if (notice) notices_.push_back(messages_.back());
    if (messages_.size() > kept_messages) messages_.pop_front();
    if (notices_.size() > kept_notices) notices_.pop_front();
    ++revision_;
}

void Log::show_on_stderr_from(std::uint32_t level) { console_->set_level(console_level(level)); }

std::uint64_t Log::revision() const {
    const std::scoped_lock hold(lock_);
    return revision_;
}

std::vector<Message> Log::messages() const {
    const std::scoped_lock hold(lock_);
    return {messages_.begin(), messages_.end()};
}

std::vector<Message> Log::take_notices() {
    const std::scoped_lock hold(lock_);
    std::vector<Message> taken(notices_.begin(), notices_.end());
    notices_.clear();
    return taken;
}

void Log::clear() {
    const std::scoped_lock hold(lock_);
    messages_.clear();
    ++revision_;
}

} // namespace diorama::host
