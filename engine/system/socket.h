#pragma once

#include <cstdint>

namespace fafnir::system {

/// Lets a server take its port again at once after a restart, but never share it with another.
void reuse_address(std::uintptr_t socket);
/// Whether that is why the last call on a socket failed.
bool address_was_in_use();

}  // namespace fafnir::system
