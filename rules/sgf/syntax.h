#pragma once

#include "rules/sgf/tree.h"

// From a file's bytes to its tree, and back.

namespace fafnir::sgf {

inline constexpr std::size_t largest_file = std::size_t{16} << 20;
inline constexpr int deepest_nesting = 10'000;

struct ParsedFile {
  /// It has at least one game, and all its text is UTF-8.
  Tree tree;
  /// The faults of the file that could be got round.
  std::vector<std::string> warnings;
  /// False if a fault in a further game ended the reading.
  bool is_whole = true;
};

/// Throws a Refusal that gives the line.
ParsedFile parse(std::string_view file);

/// In UTF-8, with a line for each node.
std::string to_text(const Tree& tree);

}  // namespace fafnir::sgf
