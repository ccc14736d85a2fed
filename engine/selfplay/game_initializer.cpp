#include "engine/selfplay/game_initializer.h"

#include <cmath>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/variants/star_points.h"

namespace fafnir::selfplay {
namespace {

/// Fights round a treasure are the hardest to learn, and dragons alone the easiest.
constexpr std::array variant_shares{"go",       "go",       "go",       "treasure",
                                    "treasure", "treasure", "treasure", "balaur",
                                    "balaur",   "hoard",    "hoard",    "hoard"};

bool chance(Random& random, int percent) { return random.below(100) < percent; }

/// About `count` points, mostly clear of the edge and often in pairs across the centre.
Bitboard scattered_points(BoardSize size, int count, Random& random) {
  const Bitboard inner = Bitboard::whole(size, chance(random, 80) ? 2 : random.below(2));
  const std::vector<Point> choices = reading_order(inner.several() ? inner : Bitboard::whole(size));
  const bool in_pairs = chance(random, 60);
  Bitboard points;
  for (int placed = 0; placed < count; placed += in_pairs ? 2 : 1) {
    const Point point = random.pick(choices);
    points.add(point);
    if (in_pairs) points.add(size.half_turn(point));
  }
  return points;
}

/// By bisection. Where a treasure decides the game whatever the komi, it ends at a limit.
double fair_komi(const Game& game, Inference& inference) {
  const double area = game.layout().size.area();
  double low = -area / 4;
  double high = area / 4 + (game.handicap() > 0 ? area / 3 : 0);
  while (high - low > 1) {
    const double komi = (low + high) / 2;
    const Utility utility{game.rules(), komi + game.rules().handicap_points(game.handicap())};
    const float win = inference.evaluate(Features(game.position(), utility)).win;
    const bool favours_black = (win > 0.5F) == (game.position().to_move() == black);
    (favours_black ? low : high) = komi;
  }
  return (low + high) / 2;
}

double draw_komi(const Game& game, Random& random, Inference& inference) {
  const int side = static_cast<int>(std::sqrt(game.layout().size.area()));
  const int spread = chance(random, 10) ? 4 * side : side * 2 / 3;
  const int first_die = random.below(spread + 1);
  const int half_points = first_die - random.below(spread + 1);
  const double centre = chance(random, 15) ? game.komi() : fair_komi(game, inference);
  return (std::round(2 * centre) + half_points) / 2;
}

}  // namespace

std::vector<BoardSize> parse_sizes(std::string_view text) {
  std::vector<BoardSize> sizes;
  for (const std::string_view item : split(text, ", ")) {
    const std::size_t colon = item.find(':');
    const bool is_weighted = colon != std::string_view::npos;
    const int weight = is_weighted ? parse_int(item.substr(colon + 1), "a weight", 1, 1000) : 1;
    sizes.insert(sizes.end(), weight, parse_size(item.substr(0, colon)));
  }
  if (sizes.empty()) throw Refusal("give at least one size");
  return sizes;
}

GameInitializer::GameInitializer(GameMix mix) : mix_(std::move(mix)) {
  Random random(0);
  for (const BoardSize size : mix_.sizes) draw_game(size, random);
}

Game GameInitializer::draw(Random& random, Inference& inference) const {
  Game game = draw_game(random.pick(mix_.sizes), random);
  if (!mix_.game.agreed_komi) game.set_komi(std::to_string(draw_komi(game, random, inference)));
  return game;
}

/// A draw that cannot be played, such as a nest under each treasure, is made again.
Game GameInitializer::draw_game(BoardSize size, Random& random) const {
  for (int tries_left = 100;; --tries_left) {
    GameSpec spec = mix_.game;
    spec.size = size;
    if (!mix_.fixes_variant) spec.set_variant(random.pick(variant_shares));
    if (chance(random, 40)) spec.rules = random.pick(rule_sets);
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
  if (mix_.fixes_treasures || (has_standard_layout(spec.size) && chance(random, 60))) return;
  if (chance(random, 50)) {
    spec.random_layout = random.below(1'000'000);
  } else {
    spec.custom_treasures =
        scattered_points(spec.size, 1 + random.below(1 + spec.size.area() / 35), random);
  }
}

void GameInitializer::draw_dragons(GameSpec& spec, Random& random) const {
  const bool is_standard = has_standard_layout(spec.size) && chance(random, 80);
  const int nest_count = 3 + random.below(2 + spec.size.area() / 50);
  const Bitboard shared = scattered_points(spec.size, nest_count, random);
  const bool has_own_nests = chance(random, 20);
  const int eggs = chance(random, 75) ? standard_eggs(spec.size) : 1 + random.below(5);
  for (const Color color : both_colors) {
    if (!is_standard && !mix_.fixes_nests[color]) {
      spec.custom_nests[color] =
          has_own_nests ? scattered_points(spec.size, nest_count, random) : shared;
    }
    if (!mix_.fixes_eggs) spec.custom_eggs[color] = eggs + static_cast<int>(chance(random, 8));
  }
}

int GameInitializer::draw_handicap(const GameSpec& spec, Random& random) const {
  if (mix_.handicap) return *mix_.handicap;
  return chance(random, 8) ? 2 + random.below(1 + spec.size.area() / 50) : 0;
}

}  // namespace fafnir::selfplay
