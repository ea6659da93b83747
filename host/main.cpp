#include "cli/command_line.hpp"
#include "platform/memory.hpp"

int main(int count, char** arguments) {
    diorama::platform::return_large_blocks_when_freed();
    return diorama::host::run_command_line({arguments + 1, arguments + count});
}
