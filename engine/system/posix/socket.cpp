#include "engine/system/socket.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <cerrno>

namespace fafnir::system {

void reuse_address(std::uintptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  // A browser that we start would otherwise hold the port after we have gone.
  fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC);
}

bool address_was_in_use() { return errno == EADDRINUSE; }

}  // namespace fafnir::system
