// Usage: proven_problems COUNT
// Prints scripts/training/proven.txt: so many problems of life and death, and half as many of
// treasures. Each answer is proven by trying every line.

#include <fmt/ranges.h>

#include <iostream>
#include <unordered_map>

#include "engine/selfplay/shapes.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"
#include "rules/sgf/sgf.h"
#include "search/tactics/treasure_solver.h"

namespace fafnir {
namespace {

/// Reads a group's fate within its eye space. One side wins every ko and every endless fight.
class LifeProver {
 public:
  LifeProver(const Bitboard& zone, Point stone, Color owner, Color favoured)
      : zone_(zone), stone_(stone), owner_(owner), favoured_(favoured) {}

  bool lives(const Position& position, int plies = 40) {
    if (!position.stones(owner_).contains(stone_) || position.winner()) return false;
    // The attacker has nothing left to try: it is a seki, or there are two eyes.
    if (position.passes() >= 2) return true;
    if (plies == 0) return favoured_ == owner_;
    const Color mover = position.to_move();
    const std::uint64_t key = position.hash_of_stones() + 7 * position.ko().hash() + 4 * plies +
                              2 * position.passes() + static_cast<int>(mover == black);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const bool wanted = mover == owner_;
    bool is_found = false;
    for (const Point point :
         (mover == favoured_ ? position.without_history() : position).playable() & zone_) {
      is_found = is_found || lives(position.after(point), plies - 1) == wanted;
    }
    is_found = is_found || lives(position.after(Move::pass()), plies - 1) == wanted;
    return known_[key] = is_found == wanted;
  }

 private:
  Bitboard zone_;
  Point stone_;
  Color owner_;
  Color favoured_;
  std::unordered_map<std::uint64_t, bool> known_;
};

std::string with_commas(const Bitboard& points) {
  return fmt::format("{}", fmt::join(split(to_string(points)), ","));
}

/// Without the line breaks, and the root's properties that say nothing of the game.
std::string line_for(const std::string& answer, const Game& game) {
  std::string text = sgf::write(game);
  std::erase(text, '\n');
  text.erase(2, text.find("SZ[") - 2);
  return answer + ' ' + text;
}

Game empty_game(int side, std::string_view variant) {
  GameSpec spec;
  spec.size = {side, side};
  spec.set_variant(variant);
  return Game(spec);
}

/// The moves that kill or live whoever wins the kos, if there are few and all others fail likewise.
Bitboard vital_points(const Position& position, const selfplay::EyeShape& shape, Color owner) {
  const Color mover = position.to_move();
  const Point stone = shape.stones[owner].first();
  LifeProver pessimist(shape.eye_space, stone, owner, opponent(mover));
  LifeProver optimist(shape.eye_space, stone, owner, mover);
  const bool wanted = mover == owner;
  if (optimist.lives(position.after(Move::pass())) == wanted) return {};
  Bitboard vital;
  for (const Point point : position.playable() & shape.eye_space) {
    const bool works = pessimist.lives(position.after(point)) == wanted;
    if (works != (optimist.lives(position.after(point)) == wanted)) return {};
    if (works) vital.add(point);
  }
  return 3 * vital.count() <= (position.playable() & shape.eye_space).count() ? vital : Bitboard{};
}

std::optional<std::string> life_problem(Random& random) {
  Game game = empty_game(random.pick(std::array{9, 13, 19}), random.chance(60) ? "go" : "treasure");
  const Layout& layout = game.layout();
  const Color owner = random.pick(both_colors);
  const Bitboard edge = layout.open - Bitboard::whole(layout.size, 1);
  const Point site = random.pick(reading_order(random.chance(60) ? edge : layout.open));
  const auto shape = selfplay::eye_shape(layout, site, 4 + random.below(5), owner, random);
  // The walls must be beyond doubt, since only the eye space is read.
  const Bitboard wall = shape.stones[opponent(owner)];
  if (components(shape.stones[owner]).size() != 1 || components(wall).size() != 1) return {};
  ByColor<Bitboard> stones = shape.stones;
  for (const Point point : shape.eye_space) {
    if (random.chance(15)) stones[opponent(owner)].add(point);
  }
  const Color mover = random.pick(both_colors);
  game.set_up({{}, stones, mover});
  const Position& position = game.position();
  const Position turned = position.with_turn(opponent(mover));
  if (position.liberties(wall).count() < 8 ||
      find_forced_capture(position, position.playable(), 5) ||
      find_forced_capture(turned, turned.playable(), 5)) {
    return {};
  }
  const Bitboard vital = vital_points(position, shape, owner);
  if (vital.none()) return {};
  return line_for(fmt::format("{}:{}:{}", with_commas(vital), to_string(mover),
                              with_commas(position.playable() & shape.eye_space)),
                  game);
}

/// All but a few moves lose a treasure by force, and not just to the next move.
std::optional<std::string> treasure_problem(Random& random) {
  Game game = empty_game(random.pick(std::array{9, 13}), "treasure");
  const Bitboard near = (game.layout().treasures.block() & game.layout().open).block();
  for (int moves = 6 + random.below(24); moves > 0 && !game.is_over(); --moves) {
    const Color mover = game.position().to_move();
    game.play(mover, random.pick(reading_order(game.legal_points(mover) & near)));
  }
  const Position& position = game.position();
  const auto loses = [](const Position& next, int plies) {
    return find_forced_capture(next, next.playable(), plies).has_value();
  };
  const Position neglected = position.after(Move::pass());
  if (game.is_over() || loses(position, 5) || loses(neglected, 3) || !loses(neglected, 5))
    return {};
  Bitboard defences;
  for (const Point point : position.playable()) {
    if (!loses(position.after(point), 5)) defences.add(point);
  }
  if (defences.none() || defences.count() > 4) return {};
  return line_for(with_commas(defences), game);
}

std::string find_problem(std::optional<std::string> (*draw)(Random&), Random& random) {
  for (;;) {
    try {
      if (const auto line = draw(random)) return *line;
    } catch (const Refusal&) {
      continue;
    }
  }
}

}  // namespace
}  // namespace fafnir

int main(int /*argc*/, char** argv) try {
  using namespace fafnir;
  std::cout
      << "# Made by tests/training/proven_problems.cpp. Every other move is proven to fail.\n";
  Random random(1);
  for (int i = 0; i < std::stoi(argv[1]); ++i) {
    std::cout << find_problem(life_problem, random) << '\n';
    if (i % 2 == 1) std::cout << find_problem(treasure_problem, random) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
