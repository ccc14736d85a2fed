#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fafnir {

struct Conversion {
  std::string text;
  /// False if something was skipped.
  bool is_whole = true;
};

/// Into UTF-8, by the system's own converters; nothing if they do not know the encoding. `unit` is
/// the size of the shortest character, by which a wrong one is skipped.
std::optional<Conversion> decode(std::string_view bytes, const std::string& from,
                                 std::size_t unit = 1);

}  // namespace fafnir
