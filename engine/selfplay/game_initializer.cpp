#include "engine/selfplay/game_initializer.h"

#include <algorithm>
#include <cmath>

#include "engine/selfplay/numbered_list.h"
#include "engine/selfplay/shapes.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/variants/star_points.h"

namespace fafnir::selfplay {
namespace {

/// About `count` points, mostly clear of the edge and often in pairs across the centre.
Bitboard scattered_points(BoardSize size, int count, Random& random) {
  const Bitboard inner = Bitboard::whole(size, random.chance(80) ? 2 : random.below(2));
  const std::vector<Point> choices = reading_order(inner.several() ? inner : Bitboard::whole(size));
  const bool in_pairs = random.chance(60);
  Bitboard points;
  for (int placed = 0; placed < count; placed += in_pairs ? 2 : 1) {
    const Point point = random.pick(choices);
    points.add(point);
    if (in_pairs) points.add(size.half_turn(point));
  }
  return points;
}

/// It is fair if the game is counted, which is all that a komi can decide.
double fair_komi(const Game& game, Inference& inference) {
  const Position& position = game.position();
  const float margin = inference.evaluate(Features(position, Utility::of(game))).margin;
  const double area = game.layout().size.area();
  return std::clamp(game.komi() + margin_for(position.to_move(), margin), -area, area);
}

/// Each item as often as its weight.
template <class Parse>
auto parse_weighted(std::string_view text, Parse parse) {
  std::vector<decltype(parse(text))> items;
  for (const auto& [name, number] : split_numbered_list(text)) {
    const int weight = number ? parse_int(*number, "a weight", 1, 1000) : 1;
    items.insert(items.end(), weight, parse(name));
  }
  return items;
}

/// A set-up that the rules refuse is left out.
void add_fights(Game& game, Random& random) {
  const int fights = 1 + random.below(1 + game.layout().size.area() / 90);
  for (int i = 0; i < fights; ++i) {
    try {
      game.set_up({{}, random_fight(game.position(), random), random.pick(both_colors)});
    } catch (const Refusal&) {
      continue;
    }
  }
}

}  // namespace

std::vector<BoardSize> parse_sizes(std::string_view text) {
  return parse_weighted(text, parse_size);
}

std::vector<Variant> parse_variants(std::string_view text) {
  return parse_weighted(text, parse_variant);
}

GameInitializer::GameInitializer(GameMix mix) : mix_(std::move(mix)) {
  Random random(0);
  for (const BoardSize size : mix_.sizes) draw_game(size, random);
}

Game GameInitializer::draw(Random& random) const {
  Game game = draw_game(random.pick(mix_.sizes), random);
  constexpr int smallest_area_for_fights = 7 * 7;
  if (game.layout().size.area() >= smallest_area_for_fights &&
      random.chance(game.layout().dragons ? 15 : 35)) {
    add_fights(game, random);
  }
  return game;
}

void GameInitializer::draw_komi(Game& game, Random& random, Inference& inference) const {
  if (mix_.game.agreed_komi) return;
  const int area = game.layout().size.area();
  const int side = static_cast<int>(std::sqrt(area));
  // Now and then a hopeless one, or the network would never learn that there are such.
  const int spread = random.chance(85) ? side : (random.chance(70) ? 6 * side : 3 * area);
  const int first_die = random.below(spread + 1);
  const int half_points = first_die - random.below(spread + 1);
  const double centre = random.chance(25) ? game.komi() : fair_komi(game, inference);
  game.set_komi(std::to_string((std::round(2 * centre) + half_points) / 2));
}

/// A draw that cannot be played, such as a nest under each treasure, is made again.
Game GameInitializer::draw_game(BoardSize size, Random& random) const {
  for (int tries_left = 100;; --tries_left) {
    GameSpec spec = mix_.game;
    spec.size = size;
    if (!mix_.fixes_variant) spec.set_variant(random.pick(mix_.variants).name);
    if (random.chance(40)) spec.rules = random.pick(rule_sets);
    if (mix_.fixes_rules) spec.rules = mix_.game.rules;
    if (spec.variant.has_treasures) draw_treasures(spec, random);
    if (spec.variant.has_dragons) draw_dragons(spec, random);
    try {
      return new_game(spec, draw_handicap(spec, random));
    } catch (const Refusal&) {
      if (tries_left == 0) throw;
    }
  }
}

void GameInitializer::draw_treasures(GameSpec& spec, Random& random) const {
  if (mix_.fixes_treasures || (has_standard_layout(spec.size) && random.chance(75))) return;
  // With dragons, numbered layouts take too long to draw.
  if (!spec.variant.has_dragons && random.chance(50)) {
    spec.random_layout = random.below(1'000'000);
  } else {
    spec.custom_treasures =
        scattered_points(spec.size, 1 + random.below(1 + spec.size.area() / 35), random);
  }
}

void GameInitializer::draw_dragons(GameSpec& spec, Random& random) const {
  const bool is_standard = has_standard_layout(spec.size) && random.chance(80);
  const int nest_count = 3 + random.below(2 + spec.size.area() / 50);
  const Bitboard shared = scattered_points(spec.size, nest_count, random);
  const bool has_own_nests = random.chance(20);
  const int eggs = random.chance(75) ? standard_eggs(spec.size) : 1 + random.below(5);
  for (const Color color : both_colors) {
    if (!is_standard && !mix_.fixes_nests[color]) {
      spec.custom_nests[color] =
          has_own_nests ? scattered_points(spec.size, nest_count, random) : shared;
    }
    if (!mix_.fixes_eggs) spec.custom_eggs[color] = eggs + static_cast<int>(random.chance(8));
  }
}

int GameInitializer::draw_handicap(const GameSpec& spec, Random& random) const {
  if (mix_.handicap) return *mix_.handicap;
  return random.chance(8) ? 2 + random.below(1 + spec.size.area() / 50) : 0;
}

}  // namespace fafnir::selfplay
