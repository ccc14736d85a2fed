#include "rules/sgf/game_info.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rules/base/text.h"
#include "rules/notation.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text = fmt::format("{}{}{}", text.substr(0, at), to, text.substr(at + from.size()));
  }
}

/// The number that a value starts with, in any local spelling: "6,5", "6.5 points", "6½", "６目半",
/// "3 3/4", "3又3/4子". Empty for a word such as "none", or a dash.
std::string leading_number(std::string_view value) {
  constexpr std::size_t longest = 100;
  std::string text = compact(value).substr(0, longest);
  constexpr std::array full_width{"０", "１", "２", "３", "４", "５", "６", "７", "８", "９"};
  for (int digit = 0; digit < 10; ++digit)
    replace_all(text, full_width[digit], std::to_string(digit));
  constexpr std::array<std::array<std::string_view, 2>, 12> spellings{{{",", "."},
                                                                       {"．", "."},
                                                                       {"－", "-"},
                                                                       {"−", "-"},
                                                                       {"目", ""},
                                                                       {"又", ""},
                                                                       {"半", ".5"},
                                                                       {"½", ".5"},
                                                                       {"1/2", ".5"},
                                                                       {"1/4", ".25"},
                                                                       {"3/4", ".75"},
                                                                       {"¾", ".75"}}};
  for (const auto& [from, to] : spellings) replace_all(text, from, to);
  text.resize(std::min(text.size(), text.find_first_not_of("+-.0123456789")));
  return text.find_first_of("0123456789") == std::string::npos ? "" : text;
}

class InfoReader {
 public:
  InfoReader(const Tree& tree, std::span<const NodeId> line, const GameSpec& in_force)
      : tree_(tree), line_(line), info_{in_force} {}

  GameInfo read() {
    GameSpec& spec = info_.spec;
    spec.size = {};
    each("GM", [](std::string_view value) {
      if (compact(value) != "1") throw Refusal("this is not a game of Go");
    });
    each("SZ", [&](std::string_view value) { spec.size = parse_size(compact(value)); });
    each("XV", [&](std::string_view /*variant*/) { names_variant_ = true; });
    each("XF", [&](std::string_view value) { read_version(value); });
    if (info_.has_variant) read_variant();
    info_.is_ours = info_.has_variant;
    each("XO", [&](std::string_view /*value*/) { info_.is_ours = false; });
    each("RU", [&](std::string_view value) { read_rules(value); });
    each("AP", [&](std::string_view value) {
      is_from_fox_ = is_from_fox_ || lower_case(value).find("foxwq") != std::string::npos;
    });
    each("KM", [&](std::string_view value) { read_komi(value); });
    each("HA", [&](std::string_view value) {
      if (leading_number(value).empty()) return;
      const int stones = parse_int(leading_number(value), "the handicap", -1, spec.size.area());
      info_.handicap = stones >= 2 ? stones : 0;
      // A handicap of one is the first move with no komi to pay for it.
      if (stones == 1 && !spec.agreed_komi) spec.agreed_komi = GameSpec::handicap_komi;
    });
    return info_;
  }

 private:
  /// An empty value says nothing.
  template <class Action>
  void each(std::string_view id, Action action) const {
    for (const NodeId node : line_) {
      for (const Property& property : tree_[node].properties) {
        if (!property.is(id)) continue;
        for (const std::string& value : property.values) {
          if (!trimmed(value).empty()) at_property(property, [&] { action(value); });
        }
      }
    }
  }

  /// Another program may use XF for something else; ours always comes with XV.
  void read_version(std::string_view value) {
    info_.has_variant = names_variant_;
    if (info_.has_variant) require_version(compact(value), "the format version", format_version);
  }

  std::string points(std::string_view id) const {
    Bitboard all;
    each(id, [&](std::string_view value) { all |= read_points(value, info_.spec.size); });
    return to_string(all);
  }

  void read_variant() {
    GameSpec& spec = info_.spec;
    each("XV", [&](std::string_view value) { spec.set_variant(compact(value)); });
    if (const std::string list = points("XT"); !list.empty()) spec.set_treasures(list);
    if (const std::string list = points("XB"); !list.empty()) spec.set_nests(black, list);
    if (const std::string list = points("XW"); !list.empty()) spec.set_nests(white, list);
    each("XE", [&](std::string_view value) { spec.set_eggs(compact(value)); });
    spec.prefer_standard();
  }

  /// A rule set that Fafnir does not have leaves the one in force.
  void read_rules(std::string_view value) {
    const auto words = split(value, " \t\r\n(,");
    auto rules = find_rule_set(value);
    if (!rules && !words.empty()) rules = find_rule_set(words.front());
    // Ing's rules count by area and allow suicide.
    const std::string name = lower_case(trimmed(value));
    if (name == "goe" || name == "ing") rules = find_rule_set("new-zealand");
    if (!rules) return;
    info_.spec.rules = *rules;
    names_rules_ = true;
  }

  /// Chinese sources give komi in stones of two points each, which shows as a quarter: 3.75.
  /// Fox does so always, and in hundredths.
  void read_komi(std::string_view value) {
    if (info_.is_ours) return info_.spec.set_komi(compact(value));
    if (lower_case(compact(value)) == "none") return info_.spec.set_komi("0");
    if (leading_number(value).empty()) return;
    constexpr double most = 100 * GameSpec::most_komi;
    double komi = parse_number(leading_number(value), "komi", -most, most);
    const bool in_hundredths = is_from_fox_ && std::abs(komi) >= 25 && std::fmod(komi, 1) == 0;
    if (in_hundredths) komi /= 100;
    const bool has_quarter = std::abs(std::fmod(komi, 0.5)) == 0.25;
    const bool is_chinese = names_rules_ ? info_.spec.rules.name == "chinese" : has_quarter;
    if (is_chinese && (has_quarter || in_hundredths)) komi *= 2;
    info_.spec.set_komi(fmt::format("{}", komi));
  }

  const Tree& tree_;
  std::span<const NodeId> line_;
  GameInfo info_;
  bool names_variant_ = false;
  bool is_from_fox_ = false;
  bool names_rules_ = false;
};

}  // namespace

GameInfo read_game_info(const Tree& tree, std::span<const NodeId> line, const GameSpec& in_force) {
  return InfoReader(tree, line, in_force).read();
}

}  // namespace fafnir::sgf
