#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace fafnir::system {

/// An open file or pipe, for the other files of this folder. What fails sets `errno`.
class Descriptor {
 public:
  enum class Use {
    reading,
    /// It must not be there yet.
    creating,
    /// By this process alone. If another has it, the error is EWOULDBLOCK.
    appending,
  };

  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const std::filesystem::path& path, Use use);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  /// Closes the one that it held.
  void reset(int number = -1);
  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

  bool flush_to_disk() const;
  bool cut_to(std::size_t bytes) const;

 private:
  int number_;
};

/// After a failed call. A client may hand us pipes that do not block.
bool should_retry();
bool write_all(int descriptor, std::string_view text);
/// Returns the number of bytes, zero at the end, or -1.
std::ptrdiff_t read_some(int descriptor, std::string& buffer);

}  // namespace fafnir::system
