#include "engine/system/system.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <system_error>

#include "engine/system/descriptor.h"

namespace fafnir::system {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::string program_path() {
  std::error_code error;
  const auto path = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? "fafnir" : path.string();
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free number.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

bool read_stdin(std::string& buffer, bool wait) {
  if (!is_ready(STDIN_FILENO, POLLIN, wait ? forever : 0)) return true;
  const ssize_t got = read_some(STDIN_FILENO, buffer);
  return got > 0 || (got < 0 && should_retry());
}

bool write_stdout(std::string_view text) { return write_all(STDOUT_FILENO, text); }

void print(std::string_view text) {
  if (write_stdout(text)) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to stdout");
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
