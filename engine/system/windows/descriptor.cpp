#include "engine/system/descriptor.h"

#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>
#include <cerrno>

namespace fafnir::system {

Descriptor::Descriptor(const std::filesystem::path& path, Use use) {
  constexpr std::array flags{_O_RDONLY, _O_WRONLY | _O_CREAT | _O_EXCL,
                             _O_WRONLY | _O_CREAT | _O_APPEND};
  number_ = _wsopen(path.c_str(), flags[static_cast<std::size_t>(use)] | _O_BINARY | _O_NOINHERIT,
                    use == Use::appending ? _SH_DENYWR : _SH_DENYNO, _S_IREAD | _S_IWRITE);
  if (!is_open() && GetLastError() == ERROR_SHARING_VIOLATION) errno = EWOULDBLOCK;
}

void Descriptor::reset(int number) {
  if (is_open()) _close(number_);
  number_ = number;
}

bool Descriptor::flush_to_disk() const { return _commit(number_) == 0; }

bool Descriptor::cut_to(std::size_t bytes) const {
  return _chsize(number_, static_cast<long>(bytes)) == 0;
}

bool should_retry() { return false; }

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const int written = _write(descriptor, text.data(), static_cast<unsigned>(text.size()));
    if (written <= 0) return false;
    text.remove_prefix(written);
  }
  return true;
}

std::ptrdiff_t read_some(int descriptor, std::string& buffer) {
  std::array<char, 1 << 16> chunk;
  const int got = _read(descriptor, chunk.data(), chunk.size());
  if (got > 0) buffer.append(chunk.data(), got);
  return got;
}

}  // namespace fafnir::system
