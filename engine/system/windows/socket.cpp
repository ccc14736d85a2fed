#include "engine/system/socket.h"

#include <winsock2.h>

namespace fafnir::system {

/// Windows frees a port at once anyway, and its SO_REUSEADDR would share one.
void reuse_address(std::uintptr_t socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes),
             sizeof yes);
}

bool address_was_in_use() { return WSAGetLastError() == WSAEADDRINUSE; }

}  // namespace fafnir::system
