#pragma once

#include "rules/base/random.h"
#include "search/network/inference.h"

namespace fafnir::selfplay {

/// Sizes with their weights, such as "9:3,13:1".
std::vector<BoardSize> parse_sizes(std::string_view text);
std::vector<Variant> parse_variants(std::string_view text);

/// What self-play keeps to. All else varies, so that one network learns every kind of game.
struct GameMix {
  /// Its komi holds if one was agreed, and its other parts if they are marked as fixed.
  GameSpec game;
  bool fixes_variant = false;
  bool fixes_rules = false;
  bool fixes_treasures = false;
  bool fixes_eggs = false;
  ByColor<bool> fixes_nests;
  std::optional<int> handicap;
  /// Fights round a treasure are the hardest to learn, and dragons alone the easiest.
  std::vector<Variant> variants = parse_variants("go:3,treasure:4,balaur:2,hoard:3");
  /// Each as often as its weight. Small boards teach the most for their cost.
  std::vector<BoardSize> sizes =
      parse_sizes("7:4,8:1,9:55,9x12:1,10:2,11:5,13:22,15:3,16x13:1,19:6");
};

/// Draws the games that self-play starts from.
class GameInitializer {
 public:
  /// Refuses a size for which no game can be set up.
  explicit GameInitializer(GameMix mix);

  /// Some start with a handicap, or with fights set up.
  Game draw(Random& random) const;
  /// Mostly near the one that the network thinks fair for the position in hand.
  void draw_komi(Game& game, Random& random, Inference& inference) const;

 private:
  Game draw_game(BoardSize size, Random& random) const;
  void draw_treasures(GameSpec& spec, Random& random) const;
  void draw_dragons(GameSpec& spec, Random& random) const;
  int draw_handicap(const GameSpec& spec, Random& random) const;

  GameMix mix_;
};

}  // namespace fafnir::selfplay
