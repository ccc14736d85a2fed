#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "rules/game.h"
#include "search/tree/edge_view.h"
#include "search/tree/superko.h"
#include "search/utility.h"

namespace fafnir {

/// Points on which a player may not play in the first plies of the tree.
struct Ban {
  Color color;
  Bitboard points;
  int plies;
};

/// What to search, and the asker's views on the first move.
struct Question {
  /// Every legal move is open, and none is preferred.
  Question(const Game& game, Color mover)
      : layout(game.shared_layout()),
        position(game.position().with_turn(mover)),
        utility(Utility::of(game)),
        superko(game) {
    bar(position.playable() - game.legal_points(mover));
  }

  void bar(Move move) { penalty[move.point()] = EdgeView::barred; }
  void bar(const Bitboard& points) {
    for (const Point point : points) bar(point);
  }
  void impose(const Ban& ban) {
    if (ban.color == position.to_move()) bar(ban.points);
    if (ban.plies > 1) deep_bans.push_back(ban);
  }
  bool allows(Move move) const { return penalty[move.point()] < EdgeView::barred; }
  Bitboard allowed_points() const {
    Bitboard points = position.playable();
    for (const Point point : points) {
      if (!allows(point)) points.remove(point);
    }
    return points;
  }

  /// Keeps the position's layout alive for as long as a tree refers to it.
  std::shared_ptr<const Layout> layout;
  Position position;
  Utility utility;
  Superko superko;
  /// By how much utility a first move must beat the others to be chosen.
  PointMap<float> penalty;
  /// A tree that was grown under these serves no other search.
  std::vector<Ban> deep_bans;
  /// Black's margin, if a pass should be taken to end the game with it.
  std::optional<double> margin_after_pass;
  /// Whether passes are worth trying all through the tree.
  bool endgame = false;
  /// Whether to read treasures out beyond five plies.
  bool reads_deeply = true;
  std::int64_t playouts = std::numeric_limits<std::int64_t>::max();
  int most_threads = std::numeric_limits<int>::max();
};

}  // namespace fafnir
