#include "engine/system/descriptor.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace fafnir::system {

void Descriptor::reset(int number) {
  if (is_open()) close(number_);
  number_ = number;
}

bool is_ready(int descriptor, short event, int milliseconds) {
  pollfd request{descriptor, event, 0};
  return poll(&request, 1, milliseconds) > 0;
}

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

std::ptrdiff_t read_some(int descriptor, std::string& buffer) {
  std::array<char, 1 << 16> chunk;
  const ssize_t got = read(descriptor, chunk.data(), chunk.size());
  if (got > 0) buffer.append(chunk.data(), got);
  return got;
}

}  // namespace fafnir::system
