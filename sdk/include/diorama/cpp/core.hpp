// What the rest of the C++ wrapper stands on: the host's tables, and conversions at the boundary.
#pragma once

#include <diorama/diorama.h>
#include <diorama/kit/error.hpp>
#include <diorama/kit/json.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/read_file.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace diorama {

namespace abi {

struct Tables {
    const diorama_host* host;
    const diorama_assets* assets;
    const diorama_canvas* canvas;
    const diorama_clipboard* clipboard;
    const diorama_commands* commands;
    const diorama_documents* documents;
    const diorama_events* events;
    const diorama_extensions* extensions;
    const diorama_files* files;
    const diorama_jobs* jobs;
    const diorama_joining* joining;
    const diorama_limits* limits;
    const diorama_log* log;
    const diorama_panels* panels;
    const diorama_settings* settings;
    const diorama_widgets* widgets;
};

// One for each plugin, since a plugin exports nothing but its entry.
inline Tables tables{};

inline void connect(const diorama_host* host) {
    const auto find = [host]<class Table>(const Table*& table, const char* id) {
        table = static_cast<const Table*>(host->table(host, id));
    };
    tables.host = host;
    find(tables.assets, DIORAMA_ASSETS);
    find(tables.canvas, DIORAMA_CANVAS);
    find(tables.clipboard, DIORAMA_CLIPBOARD);
    find(tables.commands, DIORAMA_COMMANDS);
    find(tables.documents, DIORAMA_DOCUMENTS);
    find(tables.events, DIORAMA_EVENTS);
    find(tables.extensions, DIORAMA_EXTENSIONS);
    find(tables.files, DIORAMA_FILES);
    find(tables.jobs, DIORAMA_JOBS);
    find(tables.joining, DIORAMA_JOINING);
    find(tables.limits, DIORAMA_LIMITS);
    find(tables.log, DIORAMA_LOG);
    find(tables.panels, DIORAMA_PANELS);
    find(tables.settings, DIORAMA_SETTINGS);
    find(tables.widgets, DIORAMA_WIDGETS);
    progress_listener = static_cast<const diorama_progress*>(host->table(host, DIORAMA_PROGRESS))->report;
}

inline diorama_str str(std::string_view text) { return {text.data(), text.size()}; }
inline std::string_view view(diorama_str text) { return text.data ? std::string_view(text.data, text.size) : ""; }
inline void write(diorama_sink sink, std::string_view text) { sink.write(sink.context, str(text)); }

inline diorama_sink sink(std::string& out) {
    return {&out, [](void* context, diorama_str piece) { static_cast<std::string*>(context)->append(view(piece)); }};
}

// Hands a value to the host, which destroys it when the registration ends.
template <class Value>
diorama_context context(Value value) {
    return {new Value(std::move(value)), [](void* data) { delete static_cast<Value*>(data); }};
}

// Thrown to end a command or a job with a status other than failure.
struct Interruption : Error {
    diorama_status status;
    Interruption(diorama_status status, const std::string& text) : Error(text), status(status) {}
};

// Runs `body`, turning an exception into a status and a sentence.
template <class Body>
diorama_status attempt(diorama_sink error, Body&& body) noexcept {
    try {
        body();
        return DIORAMA_DONE;
    } catch (const Interruption& interruption) {
        write(error, interruption.what());
        return interruption.status;
    } catch (const Cancelled&) {
        return DIORAMA_CANCELLED;
    } catch (const UsageError& failure) {
        write(error, failure.what());
        return DIORAMA_MISUSED;
    } catch (const std::bad_alloc&) {
        write(error, "There is not enough memory");
    } catch (const std::exception& failure) {
        write(error, failure.what());
    } catch (...) {
        write(error, "an unknown exception");
    }
    return DIORAMA_FAILED;
}

// For callbacks with nobody to return a failure to: the user is told.
template <class Body>
void attempt_and_notify(Body&& body) noexcept {
    std::string error;
    if (attempt(sink(error), body) != DIORAMA_DONE) tables.log->notify(tables.host, DIORAMA_LOG_ERROR, str(error));
}

// Calls a function whose last parameter is an error sink, and throws what it wrote if it fails.
template <class Function, class... Arguments>
auto checked(Function function, Arguments... arguments) {
    std::string error;
    const auto result = function(arguments..., sink(error));
    if (result) return result;
    if (error.empty()) checkpoint(1, 1);
    throw Error(error);
}

} // namespace abi

// Registrations last until the plugin unloads. Keep a handle in one of these to end it sooner.
class Owned {
public:
    Owned() = default;
    explicit Owned(diorama_handle handle) : handle_(handle) {}
    Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, 0)) {}
    Owned& operator=(Owned other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_ != 0) abi::tables.host->release(abi::tables.host, handle_);
    }

    diorama_handle handle() const { return handle_; }
    explicit operator bool() const { return handle_ != 0; }

private:
    diorama_handle handle_ = 0;
};

// A table that another plugin published, or null. Name that plugin in your needs.
template <class Table>
const Table* find_table(const char* id) {
    return static_cast<const Table*>(abi::tables.host->table(abi::tables.host, id));
}

inline diorama_handle publish_table(const char* id, const void* table) {
    const diorama_handle handle = abi::tables.host->publish(abi::tables.host, id, table);
    if (handle == 0) fail("The table {} is already published", id);
    return handle;
}

} // namespace diorama
