#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fafnir::sgf {

inline constexpr std::size_t largest_file = std::size_t{16} << 20;
inline constexpr int deepest_nesting = 10'000;

/// One value of a property. A list of values makes several of these.
struct Property {
  std::string_view name;   ///< As written, which in old files includes small letters.
  std::string_view value;  ///< With its escapes.
  int node;
  int line;

  /// Whether the name is `id`, once the small letters of "AddBlack" are dropped.
  bool is(std::string_view id) const;
};

struct MainLine {
  std::vector<Property> properties;
  /// The faults of the file that could be got round.
  std::vector<std::string> warnings;
};

/// The properties along the main line of the first game; they point into `text`, which is UTF-8.
/// Throws a Refusal that gives the line.
MainLine parse_main_line(std::string_view text);

/// Text as a property value, brackets included.
std::string bracketed(std::string_view text);

}  // namespace fafnir::sgf
