#include "engine/system/subprocess.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <mutex>
#include <system_error>
#include <vector>

#include "engine/system/descriptor.h"
#include "engine/system/posix/readiness.h"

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

/// In a process group of its own, which a Ctrl-C meant for us does not reach. Sets `process`, or
/// returns the error.
int spawn(std::vector<std::string> words, const posix_spawn_file_actions_t* actions,
          pid_t& process) {
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](std::string& word) { return word.data(); });
  const int error =
      posix_spawnp(&process, pointers[0], actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  return error;
}

pid_t spawn_shell(const std::string& command, const Descriptor& input, const Descriptor& output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  const int error = spawn({"/bin/sh", "-c", command}, &actions, process);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a shell");
  return process;
}

/// The children that are running, in a form that a signal handler may read. Zero is a free place.
std::array<std::atomic<pid_t>, 1024> roll;

void replace_in_roll(pid_t old_entry, pid_t new_entry) {
  for (std::atomic<pid_t>& place : roll) {
    if (pid_t expected = old_entry; place.compare_exchange_strong(expected, new_entry)) return;
  }
}

void end_with_children(int signal) {
  for (const pid_t process : roll) {
    if (process != 0) kill(-process, SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::atomic<int> ending_signal;
std::atomic<bool> is_roll_incomplete;

void on_ending_signal(int signal) {
  ending_signal = signal;
  if (!is_roll_incomplete) end_with_children(signal);
}

/// While a child is being started, our end waits, or the child would be missed and outlive us.
class EndingDeferred {
 public:
  EndingDeferred() { mark(true); }
  ~EndingDeferred() { mark(false); }
  EndingDeferred(const EndingDeferred&) = delete;
  EndingDeferred& operator=(const EndingDeferred&) = delete;

 private:
  static void mark(bool is_incomplete) {
    is_roll_incomplete = is_incomplete;
    if (ending_signal != 0) end_with_children(ending_signal);
  }
};

}  // namespace

void take_children_along() {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    if (std::signal(signal, on_ending_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool open_in_browser(const std::string& url) {
#ifdef __APPLE__
  constexpr const char* opener = "open";
#else
  constexpr const char* opener = "xdg-open";
#endif
  pid_t process = 0;
  return spawn({opener, url}, nullptr, process) == 0;
}

struct Subprocess::Child {
  Descriptor input;
  Descriptor output;
  pid_t process = 0;
};

Subprocess::Subprocess(const std::string& command) : child_(std::make_unique<Child>()) {
  // Another thread's child would inherit a pipe that is not yet marked to close.
  static std::mutex spawning;
  const std::lock_guard lock(spawning);
  Descriptor its_input;
  Descriptor its_output;
  open_pipe(its_input, child_->input);
  open_pipe(child_->output, its_output);
  fcntl(child_->input.number(), F_SETFL, O_NONBLOCK);
  const EndingDeferred deferred;
  child_->process = spawn_shell(command, its_input, its_output);
  replace_in_roll(0, child_->process);
}

Subprocess::~Subprocess() {
  child_->input.reset();
  await_end();
  kill(-child_->process, SIGKILL);
  replace_in_roll(child_->process, 0);
  while (waitpid(child_->process, nullptr, 0) < 0 && errno == EINTR) continue;
}

bool Subprocess::write(std::string_view text) {
  return ::write(child_->input.number(), text.data(), text.size()) == std::ssize(text);
}

Subprocess::Heard Subprocess::read(std::string& buffer, double seconds) {
  constexpr double longest_wait = 3600;
  const auto milliseconds = std::ceil(1000 * std::clamp(seconds, 0.0, longest_wait));
  if (!is_ready(child_->output.number(), POLLIN, static_cast<int>(milliseconds)))
    return Heard::nothing;
  if (const auto got = read_some(child_->output.number(), buffer); got >= 0) {
    return got > 0 ? Heard::something : Heard::end;
  }
  return should_retry() ? Heard::nothing : Heard::end;
}

}  // namespace fafnir::system
