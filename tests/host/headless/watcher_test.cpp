#include "platform/file.hpp"
#include "platform/watcher.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

#include <future>

namespace diorama::test {
namespace {

TEST(Watcher, ReportsWhatChangedBetweenTheWishAndTheWatch) {
    const TempFolder folder;
    for (const char* name : {"same.notes", "rewritten.notes", "below/gone.notes", "quiet/same.notes"})
        folder.write(name, "start");
    std::int64_t since = platform::file_time_now();
    while (platform::changed_since(folder / "quiet/same.notes", since)) since = platform::file_time_now();
    folder.write("rewritten.notes", "other");
    std::filesystem::remove(folder / "below/gone.notes");

    std::promise<std::set<Path>> reported;
    platform::Watcher watcher([&](std::set<Path> paths) {
        if (!paths.empty()) reported.set_value(std::move(paths));
    });
    watcher.watch_only({{folder.path(), true}}, since);
    auto paths = reported.get_future();
    ASSERT_EQ(paths.wait_for(std::chrono::seconds(30)), std::future_status::ready);
    EXPECT_THAT(paths.get(), testing::ElementsAre(Path(folder / "below"), Path(folder / "rewritten.notes")));
}

} // namespace
} // namespace diorama::test
