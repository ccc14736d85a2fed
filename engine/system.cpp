#include "engine/system.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <thread>

#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir::system {
namespace {

constexpr int forever = -1;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

[[noreturn]] void fail(std::string_view verb, const std::string& path, std::string_view cause) {
  throw Refusal(fmt::format("cannot {} {}: {}", verb, quote(path), cause));
}

std::string last_error() { return std::generic_category().message(errno); }

bool is_ready(int descriptor, short event, int milliseconds) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

/// A client may hand us pipes that do not block.
bool should_retry() { return errno == EINTR || errno == EAGAIN; }

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (should_retry()) {
      is_ready(descriptor, POLLOUT, forever);
    } else {
      return false;
    }
  }
  return true;
}

/// Returns the number of bytes, zero at the end, or -1.
ssize_t read_some(int descriptor, std::string& buffer) {
  std::array<char, 1 << 16> chunk;
  const ssize_t got = read(descriptor, chunk.data(), chunk.size());
  if (got > 0) buffer.append(chunk.data(), got);
  return got;
}

}  // namespace

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

int processor_count() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::string program_path() {
  std::error_code error;
  const auto path = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? "fafnir" : path.string();
}

std::string read_file(const std::string& path, std::size_t largest) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail("read", path, last_error());
  if (!S_ISREG(status.st_mode)) fail("read", path, "it is not a regular file");
  std::string contents;
  for (ssize_t got = 1; got != 0;) {
    if (std::max<std::size_t>(status.st_size, contents.size()) > largest) {
      fail("read", path, fmt::format("it is larger than {} MB", largest >> 20));
    }
    got = read_some(file.number(), contents);
    if (got < 0 && !should_retry()) fail("read", path, last_error());
  }
  return contents;
}

void replace_file(const std::string& path, std::string_view contents) {
  // Through a symbolic link, it is the target that is replaced.
  std::error_code error;
  const std::string target = std::filesystem::weakly_canonical(path, error).string();
  if (error) fail("write", path, error.message());
  struct stat old {};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) fail("write", path, "it is not a regular file");
  if (exists && access(target.c_str(), W_OK) != 0) fail("write", path, last_error());

  const std::string draft = std::filesystem::path(target).replace_filename(
      fmt::format(".fafnir-{}-{}.tmp", getpid(), steady_seconds()));
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.is_open()) fail("write", path, last_error());
  if (exists) fchmod(file.number(), old.st_mode & 0777);
  if (!write_all(file.number(), contents) || fsync(file.number()) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string cause = last_error();
    unlink(draft.c_str());
    fail("write", path, cause);
  }
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool read_stdin(std::string& buffer, bool wait) {
  if (!is_ready(STDIN_FILENO, POLLIN, wait ? forever : 0)) return true;
  const ssize_t got = read_some(STDIN_FILENO, buffer);
  return got > 0 || (got < 0 && should_retry());
}

bool write_stdout(std::string_view text) { return write_all(STDOUT_FILENO, text); }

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
