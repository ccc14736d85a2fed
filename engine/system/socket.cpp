#include "engine/system/socket.h"

#include <fcntl.h>
#include <sys/socket.h>

namespace fafnir::system {

void reuse_address(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  // A browser that we start would otherwise hold the port after we have gone.
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

}  // namespace fafnir::system
