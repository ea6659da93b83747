// The C tables of the core. They refuse misuse, and let no exception out.
#pragma once

#include <diorama/base.h>

namespace diorama::host {

diorama_host host_functions();
void publish_core_tables();

} // namespace diorama::host
