#include "support/app.hpp"

#include <diorama/kit/text.hpp>

#include <gmock/gmock.h>

namespace diorama::test {
namespace {

std::vector<Path> manual_pages() {
    std::vector<Path> pages{source_folder() / "README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "docs"))
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    return pages;
}

} // namespace

// A page's commands run in order, in a copy of the examples of the plugin that its name begins with.
TEST(Docs, TheirCommandsWork) {
    int commands_run = 0;
    for (const Path& page : manual_pages()) {
        const TempFolder folder;
        const std::string plugin = split(page.stem().string(), '-').front();
        const std::string examples =
            folder.copy(examples_of(std::filesystem::exists(examples_of(plugin)) ? plugin : "props"));
        const Arguments environment{"DIORAMA_HOME=" + folder / "home",
                                    "DISPLAY=", "PATH=" + host_program().parent_path().string() + ":/usr/bin:/bin"};
        bool in_block = false;
        for (const std::string& line : split(read_file(page), '\n')) {
            if (line.starts_with("```")) in_block = line == "```sh";
            if (!in_block || !line.starts_with("diorama ")) continue;
            const Finished run = run_program({"sh", "-c", "cd \"$0\" && " + line, examples}, {}, environment);
            EXPECT_EQ(run.status, 0) << page.filename() << ": " << line << '\n' << run.errors;
            ++commands_run;
        }
    }
    EXPECT_GT(commands_run, 30);
}

TEST(Docs, TheirLinksLeadSomewhere) {
    for (const Path& page : manual_pages()) {
        const std::string text = read_file(page);
        for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
            const std::string target = text.substr(at + 2, text.find_first_of(")#", at) - at - 2);
            if (!target.ends_with(".md") && !target.ends_with(".png")) continue;
            EXPECT_TRUE(std::filesystem::exists(page.parent_path() / target)) << page.filename() << ": " << target;
        }
    }
}

} // namespace diorama::test
