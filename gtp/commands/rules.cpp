// Commands that choose the rule set, in Fafnir's, KGS's and KataGo's words.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"

namespace fafnir::gtp {
namespace {

nlohmann::json in_katagos_terms(const RuleSet& rules) {
  constexpr std::array kos{"SIMPLE", "POSITIONAL", "SITUATIONAL"};
  constexpr std::array bonuses{"0", "N", "N-1"};
  const bool by_area = rules.scoring == ScoringRule::area;
  return {{"ko", kos[static_cast<int>(rules.ko_rule)]},
          {"scoring", by_area ? "AREA" : "TERRITORY"},
          {"tax", by_area ? "NONE" : "SEKI"},
          {"suicide", rules.allows_suicide},
          {"hasButton", false},
          {"whiteHandicapBonus", bonuses[static_cast<int>(rules.compensation)]},
          {"friendlyPassOk", rules.removes_dead_stones}};
}

bool fits(const RuleSet& rules, const nlohmann::json& wanted) {
  const nlohmann::json ours = in_katagos_terms(rules);
  for (const auto& [field, value] : wanted.items()) {
    // KataGo's Chinese rules have the simple ko, and its friendly pass is only advice.
    const bool is_the_same_game = (rules.name == "chinese" && field == "ko" && value == "SIMPLE") ||
                                  field == "friendlyPassOk";
    if (!is_the_same_game && ours.value(field, nlohmann::json()) != value) return false;
  }
  return true;
}

/// Fields that are left out may be anything, and the rule set in force is preferred.
RuleSet parse_katago_rules(const std::string& text, const RuleSet& in_force) {
  constexpr std::size_t longest = 1000;
  const auto wanted = nlohmann::json::parse(text.size() > longest ? "" : text, nullptr, false);
  if (!wanted.is_object()) throw Refusal(Refusal::Kind::syntax, quote(text) + " is not JSON");
  if (fits(in_force, wanted)) return in_force;
  const auto* found = std::ranges::find_if(rule_sets, [&](auto& r) { return fits(r, wanted); });
  if (found != rule_sets.end()) return *found;
  throw Refusal("those are not Japanese, Chinese, AGA, New Zealand or Tromp-Taylor rules");
}

std::string set_rules(Server& server, Arguments& arguments) {
  server.session().set_rules(parse_rule_set(arguments.word("a rule set")));
  return {};
}

std::string rules(Server& server, Arguments& arguments) {
  return arguments.empty() ? std::string(server.game().rules().name) : set_rules(server, arguments);
}

std::string set_katago_rules(Server& server, Arguments& arguments) {
  const bool is_json = arguments.peek().starts_with('{');
  const std::string text = arguments.rest();
  server.session().set_rules(is_json ? parse_katago_rules(text, server.game().rules())
                                     : parse_rule_set(text));
  return {};
}

std::string get_katago_rules(Server& server, Arguments& /*arguments*/) {
  return in_katagos_terms(server.game().rules()).dump();
}

}  // namespace

CommandGroup rules_commands() {
  return {
      {"fafnir-rules", 1, rules},
      {"kgs-rules", 1, set_rules},
      {"kata-set-rules", CommandEntry::any_number, set_katago_rules},
      {"kata-get-rules", 0, get_katago_rules},
  };
}

}  // namespace fafnir::gtp
