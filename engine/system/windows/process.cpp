#include <fcntl.h>
#include <io.h>

#include <array>
#include <bit>
#include <chrono>
#include <filesystem>
#include <future>
#include <thread>

#include "engine/system/system.h"
#include "engine/system/windows/inbox.h"

namespace fafnir::system {
namespace {

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

}  // namespace

double cpu_seconds() {
  constexpr double seconds_per_tick = 1e-7;
  FILETIME ignored;
  FILETIME in_system{};
  FILETIME in_program{};
  GetProcessTimes(GetCurrentProcess(), &ignored, &ignored, &in_system, &in_program);
  const auto ticks =
      std::bit_cast<std::uint64_t>(in_system) + std::bit_cast<std::uint64_t>(in_program);
  return seconds_per_tick * static_cast<double>(ticks);
}

std::string program_path() {
  std::array<wchar_t, 1 << 15> path{};
  GetModuleFileNameW(nullptr, path.data(), path.size());
  return std::filesystem::path(path.data()).string();
}

/// A shell would share its console, and a client would give us pipes.
bool was_double_clicked() {
  std::array<DWORD, 2> processes{};
  return is_console(STD_INPUT_HANDLE) &&
         GetConsoleProcessList(processes.data(), processes.size()) == 1;
}

/// The program's manifest makes its arguments and file names UTF-8.
void prepare_process() {
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
}

bool read_stdin(std::string& buffer, bool wait) {
  constexpr double a_long_time = 3600;
  static const auto inbox = Inbox::open(Handle(GetStdHandle(STD_INPUT_HANDLE)));
  return inbox->take(buffer, wait ? a_long_time : 0);
}

bool stderr_is_terminal() { return is_console(STD_ERROR_HANDLE); }

/// Only the write itself can tell whether a pipe is full, so a thread risks it.
void write_stderr(std::string_view text) {
  using namespace std::chrono_literals;
  static std::future<void> last_write;
  if (last_write.valid() && last_write.wait_for(0s) != std::future_status::ready) return;
  std::packaged_task<void()> write([copy = std::string(text)] {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), copy.data(), static_cast<DWORD>(copy.size()),
              &written, nullptr);
  });
  if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_PIPE) return write();
  last_write = write.get_future();
  std::thread(std::move(write)).detach();
  last_write.wait_for(200ms);
}

}  // namespace fafnir::system
