#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// POSIX file descriptors, for the other files of this folder.

namespace fafnir::system {

inline constexpr int forever = -1;

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  /// Closes the one that it held.
  void reset(int number = -1);
  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

bool is_ready(int descriptor, short event, int milliseconds);
/// After a failed call. A client may hand us pipes that do not block.
bool should_retry();
bool write_all(int descriptor, std::string_view text);
/// Returns the number of bytes, zero at the end, or -1.
std::ptrdiff_t read_some(int descriptor, std::string& buffer);

}  // namespace fafnir::system
