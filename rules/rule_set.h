#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace fafnir {

enum class ScoringRule { territory, area };
enum class KoRule { simple_ko, positional_superko, situational_superko };
/// What White gets for Black's N handicap stones.
enum class Compensation { none, n, n_minus_one };

struct RuleSet {
  std::string_view name;
  std::string_view sgf_name;
  ScoringRule scoring;
  KoRule ko_rule;
  Compensation compensation;
  bool allows_suicide;  ///< Of several stones; a single stone may never kill itself.
  bool removes_dead_stones;
  double komi;  ///< In an even game of Go.

  int handicap_points(int stones) const;
  bool operator==(const RuleSet&) const = default;
};

extern const std::array<RuleSet, 5> rule_sets;

/// Knows aliases and the spellings of servers and SGF editors.
std::optional<RuleSet> find_rule_set(std::string_view name);
RuleSet parse_rule_set(std::string_view name);

}  // namespace fafnir
