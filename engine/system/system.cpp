#include "engine/system/system.h"

#include <cerrno>
#include <chrono>
#include <system_error>

#include "engine/system/descriptor.h"
#include "engine/system/subprocess.h"

namespace fafnir::system {

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool write_stdout(std::string_view text) { return write_all(1, text); }

void print(std::string_view text) {
  if (write_stdout(text)) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to stdout");
}

void Subprocess::await_end() {
  constexpr double grace = 0.2;
  const double deadline = steady_seconds() + grace;
  for (std::string ignored; steady_seconds() < deadline; ignored.clear()) {
    if (read(ignored, deadline - steady_seconds()) == Heard::end) break;
  }
}

}  // namespace fafnir::system
