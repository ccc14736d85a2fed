#include "engine/system/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <mutex>
#include <system_error>

#include "engine/system/system.h"

extern "C" char** environ;

namespace fafnir::system {
namespace {

/// Sets the ends of a pipe that no program inherits.
void open_pipe(Descriptor& reading, Descriptor& writing) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  reading.reset(ends[0]);
  writing.reset(ends[1]);
}

/// In a process group of its own, so that a Ctrl-C meant for us does not look like its crash.
int spawn_shell(std::string command, const Descriptor& input, const Descriptor& output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::string shell = "/bin/sh";
  std::string flag = "-c";
  const std::array<char*, 4> words{shell.data(), flag.data(), command.data(), nullptr};
  pid_t process = 0;
  const int error = posix_spawn(&process, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a shell");
  return process;
}

}  // namespace

Child::Child(const std::string& command) {
  // Another thread's child would inherit a pipe that is not yet marked to close.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  Descriptor its_input;
  Descriptor its_output;
  open_pipe(its_input, input_);
  open_pipe(output_, its_output);
  fcntl(input_.number(), F_SETFL, O_NONBLOCK);
  process_ = spawn_shell(command, its_input, its_output);
}

Child::~Child() {
  constexpr double grace = 0.2;
  input_.reset();
  const double deadline = steady_seconds() + grace;
  for (std::string ignored; steady_seconds() < deadline; ignored.clear()) {
    if (read(ignored, deadline - steady_seconds()) == Heard::end) break;
  }
  kill(-process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
}

bool Child::write(std::string_view text) {
  return ::write(input_.number(), text.data(), text.size()) == std::ssize(text);
}

Child::Heard Child::read(std::string& buffer, double seconds) {
  constexpr double longest_wait = 3600;
  const auto milliseconds = std::ceil(1000 * std::clamp(seconds, 0.0, longest_wait));
  if (!is_ready(output_.number(), POLLIN, static_cast<int>(milliseconds))) return Heard::nothing;
  if (const auto got = read_some(output_.number(), buffer); got >= 0) {
    return got > 0 ? Heard::something : Heard::end;
  }
  return should_retry() ? Heard::nothing : Heard::end;
}

}  // namespace fafnir::system
