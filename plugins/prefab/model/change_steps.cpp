// A step is stored as a splice, whose `offset` is its position and whose `removed` is its kind.
#include "change_steps.hpp"

#include <diorama/kit/error.hpp>
#include <diorama/kit/json_text.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/splice_view.hpp>

#include <libdeflate.h>

namespace diorama::prefab {
namespace {

constexpr std::size_t run_size = 1 << 18;

// In place of a position, a packed step has the size of its run.
std::string unpacked_run(SpliceView step) {
    if (step.offset > 3 * run_size) fail("The change is damaged");
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> unpacker(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!unpacker) throw std::bad_alloc();
    std::string run(step.offset, '\0');
    if (libdeflate_deflate_decompress(unpacker.get(), step.inserted.data(), step.inserted.size(), run.data(),
                                      run.size(), nullptr) != LIBDEFLATE_SUCCESS)
        fail("The change is damaged");
    return run;
}

} // namespace

void StepWriter::add(Step step, std::size_t position, std::string_view bytes) {
    // One huge step, such as a tile layer, could not be cancelled while it was packed.
    const bool is_huge = bytes.size() > run_size;
    if (is_huge) change_ += std::exchange(run_, {});
    append_splice(is_huge ? change_ : run_, position, static_cast<std::size_t>(step), bytes);
    if (run_.size() >= run_size) pack_run();
}

void StepWriter::pack_run() {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> packer(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!packer) throw std::bad_alloc();
    std::string packed(libdeflate_deflate_compress_bound(packer.get(), run_.size()), '\0');
    packed.resize(libdeflate_deflate_compress(packer.get(), run_.data(), run_.size(), packed.data(), packed.size()));
    append_splice(change_, run_.size(), static_cast<std::size_t>(Step::packed), packed);
    run_.clear();
}

void for_each_step(std::string_view change, const std::function<void(Step, std::size_t, std::string_view)>& visit) {
    constexpr auto packed = static_cast<std::size_t>(Step::packed);
    const auto visit_plain = [&](SpliceView step) {
        if (step.removed >= packed) fail("The change is damaged");
        visit(static_cast<Step>(step.removed), step.offset, step.inserted);
    };
    for (std::string_view rest = change; !rest.empty();) {
        const SpliceView step = take_splice(rest);
        if (step.removed == packed || step.inserted.size() > run_size)
            checkpoint(change.size() - rest.size(), change.size());
        if (step.removed != packed) {
            visit_plain(step);
            continue;
        }
        const std::string run = unpacked_run(step);
        for (std::string_view steps = run; !steps.empty();) visit_plain(take_splice(steps));
    }
}

} // namespace diorama::prefab
