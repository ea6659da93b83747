// libFuzzer's entry points. DIORAMA_FUZZ_TARGET names the target; without it, the names are listed.
// With DIORAMA_FUZZ_FOLDER, seeds/ and a dictionary are first written there.
#include "mutations.hpp"

#include <cstdlib>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t limit);

namespace diorama::fuzz {
namespace {

Target chosen;
std::optional<TextMutator> text_mutator;

Target target_from_environment() {
    const char* name = std::getenv("DIORAMA_FUZZ_TARGET");
    for (const Target& target : all_targets())
        if (name && target.name == name) return target;
    if (name) fmt::print(stderr, "There is no target \"{}\". There are:\n", name);
    for (const Target& target : all_targets()) fmt::print("{}\n", target.name);
    std::exit(name ? 2 : 0);
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***) {
    chosen = target_from_environment();
    Inputs seeds = chosen.seeds();
    for (const Path& file : kept_inputs(chosen)) seeds.push_back(read_file(file));
    text_mutator.emplace(seeds);
    if (const auto folder = test::path_from_environment("DIORAMA_FUZZ_FOLDER")) {
        for (std::size_t index = 0; index < seeds.size(); ++index)
            test::write_bytes(*folder / "seeds" / std::to_string(index), seeds[index]);
        test::write_bytes(*folder / "dictionary", dictionary_of(seeds));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    chosen.run({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t limit, unsigned seed) {
    Random random(seed);
    std::string input(data, data + size);
    if (chosen.mutate) chosen.mutate(input, random);
    else if (random() % 3 == 0 || !text_mutator->mutate(input, random)) return LLVMFuzzerMutate(data, size, limit);
    if (input.size() > limit) return LLVMFuzzerMutate(data, size, limit);
    return std::ranges::copy(input, data).out - data;
}

} // namespace diorama::fuzz
