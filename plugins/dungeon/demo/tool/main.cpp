// The demo cartridge's build tool.
//   pack OUT.inc ART.txt...   turns pictures into assembly source
//   seal OUT.sfc LINKED.bin   fills in the checksum
#include "art.hpp"

#include <fstream>
#include <iostream>
#include <iterator>
#include <span>

namespace {

void pack_art(std::ostream& out, std::span<char*> files) {
    diorama::dungeon::demo::Art art;
    for (const std::string file : files) {
        std::ifstream text(file);
        if (!text) throw std::runtime_error("cannot read " + file);
        try {
            art.read(text);
        } catch (const std::exception& error) {
            throw std::runtime_error(file + ":" + error.what());
        }
    }
    art.write_assembly(out);
}

// The linked image holds FFFF and 0000 in these four bytes, which add up to the same as any checksum and complement.
void seal_image(std::ostream& out, const char* file) {
    std::ifstream linked(file, std::ios::binary);
    std::string image(std::istreambuf_iterator<char>(linked), {});
    unsigned sum = 0;
    for (const unsigned char byte : image) sum += byte;
    std::size_t at = 0x7FDC;
    for (const unsigned byte : {~sum, ~sum >> 8, sum, sum >> 8}) image.at(at++) = static_cast<char>(byte);
    out << image;
}

} // namespace

int main(int count, char** values) try {
    const std::span<char*> arguments(values, count);
    if (count < 4) throw std::runtime_error("usage: pack OUT.inc ART.txt... | seal OUT.sfc LINKED.bin");
    std::ofstream out(arguments[2], std::ios::binary);
    if (std::string(arguments[1]) == "pack") pack_art(out, arguments.subspan(3));
    else seal_image(out, arguments[3]);
    if (!out.flush()) throw std::runtime_error(std::string("cannot write ") + arguments[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
