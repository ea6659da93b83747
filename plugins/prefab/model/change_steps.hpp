// The bytes of a change to a scene or prefab: a list of steps. Journals keep them, so the numbers never change.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace diorama::prefab {

enum class Step : std::uint8_t { edit_shell, edit_record, remove_record, insert_record, insert_legacy_record, packed };

// Packs runs of steps. Records are so alike that history and the journal then hold a twentieth as much.
class StepWriter {
public:
    void add(Step step, std::size_t position, std::string_view bytes = {});
    std::string finish() { return std::move(change_ += run_); }

private:
    void pack_run();

    std::string change_;
    std::string run_;
};

// Unpacks as it goes, so `visit` is given no packed step. Throws an Error if the change is damaged, or Cancelled.
void for_each_step(std::string_view change,
                   const std::function<void(Step step, std::size_t position, std::string_view bytes)>& visit);

} // namespace diorama::prefab
