// Mutations that leave text well formed, so that they reach past a reader's first checks.
#pragma once

#include "target.hpp"

#include <diorama/kit/json_text.hpp>

namespace diorama::fuzz {

class TextMutator {
public:
    // Their values are grafted into other inputs.
    explicit TextMutator(const Inputs& seeds);

    // Changes a value of JSON, or a number in other text. False if there is neither.
    bool mutate(std::string& text, Random& random) const;

private:
    void mutate_json(const JsonText& json, std::string& text, Random& random) const;

    std::vector<JsonText> seeds_;
    std::vector<JsonNode> grafts_;
};

// The seeds' words, as a libFuzzer dictionary.
std::string dictionary_of(const Inputs& seeds);

} // namespace diorama::fuzz
