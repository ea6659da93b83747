#include <diorama/kit/arguments.hpp>

#include <diorama/kit/text.hpp>

namespace diorama {

std::string item_text(const Json& item) { return item.is_string() ? std::string(text_of(item)) : to_json(item); }

double number_argument(const Call& call, std::string_view name, double min, double max) {
    const double value = call.number(name);
    if (!(value >= min && value <= max)) fail_usage("--{} must be from {} to {}, not {}", name, min, max, value);
    return value;
}

std::vector<double> numbers_argument(const Call& call, std::string_view name, std::size_t count) {
    std::vector<double> numbers;
    for (const Json& item : call.list(name)) {
        const auto number = parse_number(item_text(item));
        if (!number) fail_usage("--{} takes numbers, not {}", name, to_json(item));
        numbers.push_back(*number);
    }
    if (numbers.size() != count) fail_usage("--{} takes {} numbers, separated by commas", name, count);
    return numbers;
}

Vec2 pair_argument(const Call& call, std::string_view name) {
    const std::vector<double> numbers = numbers_argument(call, name, 2);
    return {numbers[0], numbers[1]};
}

Path out_argument(const Call& call, std::vector<Path> inputs) {
    Path out = call.path("out");
    if (call.document().handle() != 0) inputs.push_back(call.document().path());
    std::error_code absent;
    for (const Path& input : inputs)
        if (std::filesystem::equivalent(out, input, absent))
            fail_usage("The result would overwrite {}, which it is made from. Choose another name",
                       input.filename().string());
    return out;
}

} // namespace diorama
