#include "rules/rule_set.h"

#include <algorithm>
#include <string>
#include <utility>

#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 10> aliases{{
    {"korean", "japanese"},
    {"jp", "japanese"},
    {"japan", "japanese"},
    {"cn", "chinese"},
    {"chinese-kgs", "chinese"},
    {"chinese-ogs", "chinese"},
    {"bga", "aga"},
    {"nz", "new-zealand"},
    {"newzealand", "new-zealand"},
    {"tromptaylor", "tromp-taylor"},
}};

}  // namespace

constexpr std::array<RuleSet, 5> rule_sets{{
    {"japanese", "Japanese", ScoringRule::territory, KoRule::simple_ko, Compensation::none, false,
     true, 6.5},
    {"chinese", "Chinese", ScoringRule::area, KoRule::positional_superko, Compensation::n, false,
     true, 7.5},
    {"aga", "AGA", ScoringRule::area, KoRule::situational_superko, Compensation::n_minus_one, false,
     true, 7.5},
    {"new-zealand", "NZ", ScoringRule::area, KoRule::situational_superko, Compensation::none, true,
     true, 7},
    {"tromp-taylor", "Tromp-Taylor", ScoringRule::area, KoRule::positional_superko,
     Compensation::none, true, false, 7.5},
}};

int RuleSet::handicap_points(int stones) const {
  if (compensation == Compensation::none) return 0;
  return compensation == Compensation::n ? stones : std::max(0, stones - 1);
}

std::optional<RuleSet> find_rule_set(std::string_view name) {
  std::string wanted = lower_case(trimmed(name));
  std::replace_if(
      wanted.begin(), wanted.end(), [](char letter) { return letter == '_' || letter == ' '; },
      '-');
  for (const auto& [alias, meaning] : aliases) {
    if (wanted == alias) wanted = meaning;
  }
  for (const RuleSet& rules : rule_sets) {
    if (rules.name == wanted) return rules;
  }
  return std::nullopt;
}

RuleSet parse_rule_set(std::string_view name) {
  if (const auto rules = find_rule_set(name)) return *rules;
  throw Refusal("unknown rule set " + quote(name) +
                ": use japanese, korean, chinese, aga, new-zealand or tromp-taylor");
}

}  // namespace fafnir
