#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/rule_set.h"
#include "rules/variants/layout.h"
#include "rules/variants/variant.h"

namespace fafnir {

/// What the players agreed on. Whatever is left empty is standard, and follows the board size.
/// The setters read the text of commands, options and SGF alike, and refuse what is wrong.
struct GameSpec {
  static constexpr int most_eggs = max_board_side * max_board_side;
  static constexpr double most_komi = 1000;
  static constexpr double handicap_komi = 0.5;

  Variant variant = variants[0];
  BoardSize size;
  RuleSet rules = parse_rule_set(variant.default_rules);
  std::optional<double> agreed_komi;
  std::optional<Bitboard> custom_treasures;
  std::optional<std::uint32_t> random_layout;
  ByColor<std::optional<Bitboard>> custom_nests;
  ByColor<std::optional<int>> custom_eggs;

  /// Unless one was agreed: half a point with a handicap of so many stones, else the fair one where
  /// that has been measured, and otherwise the rule set's.
  double komi(int handicap) const;
  /// Whether the treasures, nests and eggs are the variant's own.
  bool is_standard() const;

  /// Also returns to the variant's standard treasures, nests, eggs and rule set.
  void set_variant(std::string_view name);
  void set_komi(std::string_view number);
  /// Vertices, "random:N" or "standard".
  void set_treasures(std::string_view choice);
  /// Vertices or "standard".
  void set_nests(Color color, std::string_view choice);
  void set_eggs(Color color, std::string_view number);
  /// One number for both sides, or Black's and White's with a comma or colon between.
  void set_eggs(std::string_view numbers);
  /// Forgets custom choices that equal the standard ones, so that they follow the size again.
  void prefer_standard();

  /// Refuses a layout that does not fit the board or cannot be played.
  Layout layout() const;
};

}  // namespace fafnir
