#include "rules/sgf/twogtp.h"

#include <map>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

using CommandOptions = std::map<std::string, std::string>;

CommandOptions options_in(std::string_view command) {
  CommandOptions options;
  std::string* value = nullptr;
  for (const std::string_view word : split(command, " \t=\"'")) {
    if (word.starts_with("--")) {
      value = &options[std::string(word.substr(2))];
    } else if (value != nullptr) {
      value->append(value->empty() ? "" : " ").append(word);
    }
  }
  return options;
}

GameSpec game_of(const CommandOptions& options) {
  const auto with = [&](const std::string& name, auto action) {
    if (options.contains(name)) action(options.at(name));
  };
  GameSpec spec;
  with("variant", [&](const auto& name) { spec.set_variant(name); });
  with("rules", [&](const auto& name) { spec.rules = parse_rule_set(name); });
  with("treasures", [&](const auto& choice) { spec.set_treasures(choice); });
  with("eggs", [&](const auto& numbers) { spec.set_eggs(numbers); });
  for (const Color color : both_colors) {
    for (const std::string& name : {std::string("nests"), to_string(color) + "-nests"}) {
      with(name, [&](const auto& choice) { spec.set_nests(color, choice); });
    }
  }
  return spec;
}

}  // namespace

std::optional<GameSpec> game_in_twogtps_comment(const Node& root) try {
  const Property* comment = root.find("C");
  const std::string text = comment != nullptr ? read_text(comment->values.front()) : "";
  for (const std::string_view line : split(text, "\n")) {
    if (!line.starts_with("Black command:") && !line.starts_with("White command:")) continue;
    if (const CommandOptions options = options_in(line); options.contains("variant"))
      return game_of(options);
  }
  return std::nullopt;
} catch (const Refusal&) {
  return std::nullopt;
}

}  // namespace fafnir::sgf
