#include <fcntl.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

#include <array>
#include <climits>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <system_error>

#include "engine/system/descriptor.h"
#include "engine/system/posix/readiness.h"
#include "engine/system/system.h"

namespace fafnir::system {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::string program_path() {
  std::array<char, PATH_MAX> buffer{};
  const char* started_as = buffer.data();
#if defined(__APPLE__)
  std::uint32_t size = buffer.size();
  _NSGetExecutablePath(buffer.data(), &size);
#elif defined(__linux__)
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the system gives the address as a number.
  started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
#endif
  std::error_code error;
  const auto path = std::filesystem::canonical(started_as, error);
  return error ? "fafnir" : path.string();
}

bool was_double_clicked() { return false; }

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // A file would get the number of a closed stream, and with it our messages.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

bool read_stdin(std::string& buffer, bool wait) {
  if (!is_ready(STDIN_FILENO, POLLIN, wait ? forever : 0)) return true;
  const ssize_t got = read_some(STDIN_FILENO, buffer);
  return got > 0 || (got < 0 && should_retry());
}

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

void write_stderr(std::string_view text) {
  // A slow reader gets a moment to catch up, but one who has let us down gets none.
  constexpr int patience_milliseconds = 20;
  static bool stalled = false;
  while (!text.empty()) {
    stalled = !is_ready(STDERR_FILENO, POLLOUT, stalled ? 0 : patience_milliseconds);
    if (stalled) return;
    // A pipe that is ready takes this much without blocking.
    const ssize_t written =
        write(STDERR_FILENO, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
    if (written < 0) return;
    text.remove_prefix(written);
  }
}

}  // namespace fafnir::system
