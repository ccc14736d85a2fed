#pragma once

#include <string>
#include <vector>

namespace fafnir {

struct Setting {
  std::string name;
  std::string value;
  /// The file and line, for messages.
  std::string place;
};

/// Lines of `name = value`, in any of the encodings and line ends that Windows saves. Throws a
/// Refusal that gives the place.
std::vector<Setting> read_config_file(const std::string& path);

}  // namespace fafnir
