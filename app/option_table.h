#pragma once

#include <algorithm>
#include <limits>

#include "app/command_line.h"
#include "rules/base/text.h"

namespace fafnir {

/// Options that fill in a `Target`. A row is all that there is to an option: its name, its help and
/// how to read it.
template <class Target>
struct OptionTable {
  struct Row {
    OptionHelp help;
    /// Throws a Refusal for a wrong value.
    void (*read)(Target& target, const std::string& value);
  };

  std::string title;
  /// Read in this order.
  std::vector<Row> rows;

  /// For a command line: all of the options, or those that are named.
  OptionGroup group(const std::vector<std::string_view>& names = {}) const {
    OptionGroup group{title, {}};
    for (const Row& row : rows) {
      if (names.empty() || std::ranges::count(names, row.help.name) > 0)
        group.options.push_back(row.help);
    }
    return group;
  }

  Target read(const CommandLine& line, Target target = {}) const {
    for (const Row& row : rows) {
      line.with(row.help.name, [&](const std::string& value) { row.read(target, value); });
    }
    return target;
  }
};

inline int int_option(std::string_view value, int least, int most) {
  return parse_int(value, "the value", least, most);
}

inline std::int64_t long_option(std::string_view value, std::int64_t least) {
  return parse_long(value, "the value", least, std::numeric_limits<std::int64_t>::max());
}

inline double number_option(std::string_view value, double least, double most) {
  return parse_number(value, "the value", least, most);
}

}  // namespace fafnir
