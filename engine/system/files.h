#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/system/descriptor.h"
#include "engine/system/path.h"

// Where these fail, they throw a Refusal that names the file and the cause.

namespace fafnir::system {

/// Refuses anything but a regular file of at most `largest` bytes, without reading it.
std::string read_file(const Path& path, std::size_t largest);
/// The file holds either what it held before or all of `contents`, whatever happens.
void replace_file(const Path& path, std::string_view contents);
/// Unless it is not there.
void remove_file(const Path& path);
/// The names in a folder, in order; none if there is no such folder.
std::vector<std::string> list_folder(const Path& path);
bool exists(const Path& path);
std::string absolute_path(const Path& path);
/// With its parents, unless it is there.
void make_folder(const Path& path);

/// A file that only grows, and that one process at a time may write.
class Journal {
 public:
  explicit Journal(const Path& path);

  /// Drops the end, such as half a line that a killed writer left.
  void cut_to(std::size_t bytes);
  /// On return the text is on the disk; on failure none of it is.
  void append(std::string_view text);

 private:
  Path path_;
  Descriptor file_;
};

}  // namespace fafnir::system
