// A shared library in memory.
#pragma once

#include <diorama/kit/read_file.hpp>

#include <memory>
#include <vector>

namespace boost::dll {
class shared_library;
}

namespace diorama::platform {

class Library {
public:
    // Throws an Error with the reason.
    explicit Library(const Path& file);
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();

    // Null if it is not exported.
    const void* data_symbol(const char* name) const;
    // False if the system kept it in memory.
    bool unload();
    void keep_until_exit() const;

private:
    Path file_;
    std::unique_ptr<boost::dll::shared_library> library_;
};

// Few libraries free what they hold when unloaded, so all that are in memory now, other than plugins, stay.
void keep_other_libraries();

std::vector<std::string> exported_symbols(const Path& file);

} // namespace diorama::platform
