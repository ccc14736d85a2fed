#pragma once

namespace fafnir::system {

/// Lets a server take its port again at once after a restart, but never share it with another.
void reuse_address(int socket);

}  // namespace fafnir::system
