#include "engine/system/checksum.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <filesystem>
#include <fstream>

namespace fafnir::system {
namespace {

/// CRC-32 alone is the same for all files that end with their own, as networks do.
class Checksum {
 public:
  void add(std::string_view bytes) {
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    crc_ = crc32_z(crc_, data, bytes.size());
    adler_ = adler32_z(adler_, data, bytes.size());
  }
  std::string digits() const { return fmt::format("{:08x}{:08x}", adler_, crc_); }

 private:
  uLong crc_ = 0;
  uLong adler_ = 1;
};

}  // namespace

std::string checksum(std::string_view bytes) {
  Checksum sum;
  sum.add(bytes);
  return sum.digits();
}

std::optional<std::string> checksum_of_file(const Path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path.c_str(), ignored)) return std::nullopt;
  std::ifstream file(path.c_str(), std::ios::binary);
  if (!file) return std::nullopt;
  Checksum sum;
  for (std::array<char, 1 << 16> chunk; file.read(chunk.data(), chunk.size()).gcount() > 0;) {
    sum.add(std::string_view(chunk.data(), file.gcount()));
  }
  return sum.digits();
}

}  // namespace fafnir::system
