// What earlier runs left behind when they were killed or crashed.
#pragma once

#include <diorama/kit/json.hpp>
#include <diorama/kit/read_file.hpp>

#include <vector>

namespace diorama::host {

struct LostDocument {
    std::string path;
    std::size_t edits = 0;
};

struct LostRun {
    std::string id;
    std::string crashed_plugin;
    std::string trouble; // why its journal cannot be read
    std::vector<LostDocument> documents;
};

// Newest first. Removes the folders of dead runs that have nothing to offer. `running` gets the ids of live ones.
std::vector<LostRun> find_lost_runs(std::vector<std::string>* running = nullptr);
bool is_running(const std::string& id);
// Opens the run's documents and replays their edits, all but the last `leave_out`. Returns what was done.
JsonObject restore_run(const std::string& id, std::size_t leave_out);
void discard_run(const std::string& id);
// Once the user has been told.
void forget_crash(const std::string& id);

} // namespace diorama::host
