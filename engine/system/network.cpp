#include "engine/system/network.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

extern "C" char** environ;

namespace fafnir::system {

void reuse_address(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  // A browser that we start would otherwise hold the port after we have gone.
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

bool open_in_browser(std::string url) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  // In a process group of its own, so that the Ctrl-C that stops us leaves the browser open.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> words{opener.data(), url.data(), nullptr};
  pid_t process = 0;
  const int error = posix_spawnp(&process, words[0], nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  return error == 0;
}

}  // namespace fafnir::system
