#include "rules/game_spec.h"

#include <fmt/format.h>

#include <limits>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"
#include "rules/variants/fair_komi.h"
#include "rules/variants/random_layout.h"
#include "rules/variants/star_points.h"

namespace fafnir {
namespace {

void require_dragons(const Variant& variant, std::string_view things) {
  if (variant.has_dragons) return;
  throw Refusal(fmt::format("{} has no {}: use the variant balaur or hoard", variant.name, things));
}

std::optional<Bitboard> parse_custom_points(std::string_view choice) {
  if (lower_case(trimmed(choice)) == "standard") return std::nullopt;
  const Bitboard points = parse_points(choice);
  if (points.none()) throw Refusal("give at least one vertex, or 'standard'");
  return points;
}

Bitboard on_board(const Bitboard& points, BoardSize size, std::string_view thing) {
  const Bitboard outside = points - Bitboard::whole(size);
  if (outside.none()) return points;
  throw Refusal(fmt::format("the {} {} is off the {} board", thing, to_string(outside.first()),
                            to_string(size)));
}

/// `bare` is the layout without its treasures.
Bitboard treasures_of(const GameSpec& spec, const Layout& bare) {
  if (const auto number = spec.random_layout) {
    return bare.dragons ? random_treasures_for_dragons(bare, *number)
                        : random_treasures(spec.size, *number);
  }
  if (spec.custom_treasures) return on_board(*spec.custom_treasures, spec.size, "treasure");
  return standard_treasures(spec.size, bare.dragons);
}

void add_dragons(const GameSpec& spec, Layout& layout) {
  layout.dragons = true;
  for (const Color color : both_colors) {
    const auto& custom = spec.custom_nests[color];
    layout.nests[color] = custom ? on_board(*custom, spec.size, "nest") : standard_nests(spec.size);
    layout.eggs[color] = spec.custom_eggs[color].value_or(standard_eggs(spec.size));
  }
}

}  // namespace

bool GameSpec::is_standard() const {
  GameSpec plain = *this;
  plain.prefer_standard();
  const auto is_custom = [&](Color color) {
    return plain.custom_nests[color] || plain.custom_eggs[color];
  };
  return !plain.custom_treasures && !random_layout && !is_custom(black) && !is_custom(white);
}

double GameSpec::komi(int handicap) const {
  if (agreed_komi) return *agreed_komi;
  if (handicap > 0) return handicap_komi;
  const std::optional<double> fair = fair_komi(variant, size, rules.scoring);
  return fair && is_standard() ? *fair : rules.komi;
}

void GameSpec::set_variant(std::string_view name) {
  GameSpec standard;
  standard.variant = parse_variant(name);
  standard.rules = parse_rule_set(standard.variant.default_rules);
  standard.size = size;
  standard.agreed_komi = agreed_komi;
  *this = standard;
}

void GameSpec::set_komi(std::string_view number) {
  // Adding zero turns -0 into 0.
  agreed_komi = parse_number(number, "komi", -most_komi, most_komi) + 0.0;
}

void GameSpec::set_treasures(std::string_view choice) {
  if (!variant.has_treasures) {
    throw Refusal(
        fmt::format("{} has no treasures: use the variant treasure or hoard", variant.name));
  }
  constexpr std::string_view random_prefix = "random:";
  if (lower_case(choice).starts_with(random_prefix)) {
    random_layout = parse_long(choice.substr(random_prefix.size()), "the layout number", 0,
                               std::numeric_limits<std::uint32_t>::max());
    custom_treasures.reset();
  } else {
    custom_treasures = parse_custom_points(choice);
    random_layout.reset();
  }
}

void GameSpec::set_nests(Color color, std::string_view choice) {
  require_dragons(variant, "nests");
  custom_nests[color] = parse_custom_points(choice);
}

void GameSpec::set_eggs(Color color, std::string_view number) {
  require_dragons(variant, "eggs");
  custom_eggs[color] = parse_int(number, "the number of eggs", 0, most_eggs);
}

void GameSpec::set_eggs(std::string_view numbers) {
  const std::size_t comma = numbers.find_first_of(",:");
  set_eggs(black, trimmed(numbers.substr(0, comma)));
  set_eggs(white, trimmed(comma == std::string_view::npos ? numbers : numbers.substr(comma + 1)));
}

void GameSpec::prefer_standard() {
  if (!has_standard_layout(size)) return;
  if (custom_treasures == standard_treasures(size, variant.has_dragons)) custom_treasures.reset();
  for (const Color color : both_colors) {
    if (custom_nests[color] == standard_nests(size)) custom_nests[color].reset();
    if (custom_eggs[color] == standard_eggs(size)) custom_eggs[color].reset();
  }
}

Layout GameSpec::layout() const {
  Layout layout;
  layout.size = size;
  layout.open = Bitboard::whole(size);
  if (variant.has_dragons) add_dragons(*this, layout);
  if (variant.has_treasures) layout.place_treasures(treasures_of(*this, layout));
  if (const Bitboard walled_in = layout.treasures_surrounded_by({}); walled_in.any()) {
    throw Refusal("the treasure " + to_string(walled_in.first()) + " has no neighbour to play on");
  }
  for (const Color color : both_colors) {
    if (layout.nests_are_taken(color, {})) {
      throw Refusal(player_name(color) + " would have no free nest");
    }
  }
  return layout;
}

}  // namespace fafnir
