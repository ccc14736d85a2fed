#include "engine/system/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "engine/system/posix/readiness.h"

namespace fafnir::system {

Descriptor::Descriptor(const std::filesystem::path& path, Use use) {
  constexpr std::array flags{O_RDONLY | O_NONBLOCK, O_WRONLY | O_CREAT | O_EXCL,
                             O_WRONLY | O_CREAT | O_APPEND};
  number_ = open(path.c_str(), flags[static_cast<std::size_t>(use)] | O_CLOEXEC, 0666);
  // Some network file systems have no locks, which is no reason to refuse them.
  if (is_open() && use == Use::appending && flock(number_, LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK) {
    reset();
    errno = EWOULDBLOCK;
  }
}

void Descriptor::reset(int number) {
  if (is_open()) close(number_);
  number_ = number;
}

bool Descriptor::flush_to_disk() const { return fsync(number_) == 0; }

bool Descriptor::cut_to(std::size_t bytes) const {
  return ftruncate(number_, static_cast<off_t>(bytes)) == 0;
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
