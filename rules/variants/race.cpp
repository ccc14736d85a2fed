#include "rules/variants/race.h"

#include <unordered_map>

#include "rules/base/last_result.h"

namespace fafnir {
namespace {

/// Across the largest board, and round a treasure.
constexpr int longest_sprint = max_board_side + 4;

constexpr int most_forcing_moves = 8;
/// About a tenth of a second.
constexpr int positions_for_a_race = 50'000;

/// Whether the defender's captures and own treasures count as defences.
enum class Counterplay { read, ignored };

Bitboard gaps_of(const Position& position, Color color, Point treasure) {
  return position.layout().ring_of({treasure}) - position.stones(color);
}

/// A sprint that succeeds.
struct Route {
  Point first;
  int moves;
};

/// Plays the attacker's stones alone, against a defender who grows everywhere at once.
class Sprint {
 public:
  Sprint(const Position& start, Counterplay counterplay)
      : start_(start), attacker_(start.to_move()), counterplay_(counterplay) {
    arrivals_[1] = start.reachable(opponent(attacker_));
  }

  /// The defender may begin with a `head_start` of some moves.
  std::optional<Route> find(int head_start = 0) {
    for (const Point treasure : start_.layout().treasures) {
      const Bitboard gaps = gaps_of(start_, attacker_, treasure);
      if (!start_.empty().contains(gaps)) continue;
      if (const auto win = fill(start_, gaps, head_start)) return win;
    }
    return std::nullopt;
  }

 private:
  /// The points that the defender could be on within so many moves.
  const Bitboard& arrivals(int moves) {
    for (; known_ < moves; ++known_) {
      arrivals_[known_ + 1] = linked_to(arrivals_[known_]) & start_.empty();
    }
    return arrivals_[moves];
  }

  /// Each side has made `moves` moves, and the attacker goes on by a shortest way.
  std::optional<Route> fill(const Position& now, const Bitboard& gaps, int moves) {
    if (gaps.meets(arrivals(moves))) return std::nullopt;
    // A capture would open ways that the arrivals do not know.
    const Bitboard safe = now.playable() - now.capturing_points() - arrivals(moves);
    Bitboard near = gaps;
    for (int last = moves + gaps.count() - 1;; ++last, near = linked_to(near) & now.empty()) {
      if (last >= longest_sprint || arrivals(last).contains(gaps)) return std::nullopt;
      if (near.meets(safe)) break;
    }
    for (const Point point : near& safe) {
      const Position next = now.after(point).with_turn(attacker_);
      if (next.winner()) {
        if (is_undisturbed(next, moves)) return Route{point, 1};
      } else if (const auto rest = fill(next, gaps - Bitboard{point}, moves + 1)) {
        return Route{point, rest->moves + 1};
      }
    }
    return std::nullopt;
  }

  /// Whether the defender's `moves` could neither have captured nor have won first.
  bool is_undisturbed(const Position& end, int moves) {
    if (moves == 0 || counterplay_ == Counterplay::ignored) return true;
    for (const Bitboard& chain : components(end.stones(attacker_))) {
      if (might_fill(end.liberties(chain), moves)) return false;
    }
    for (const Point treasure : start_.layout().treasures) {
      if (might_fill(gaps_of(start_, opponent(attacker_), treasure), moves)) return false;
    }
    return true;
  }

  bool might_fill(const Bitboard& points, int moves) {
    for (int made = 0; made <= moves; ++made) {
      if (made + (points - arrivals(made)).count() > moves) return false;
    }
    return true;
  }

  const Position& start_;
  Color attacker_;
  Counterplay counterplay_;
  std::array<Bitboard, longest_sprint> arrivals_;
  int known_ = 1;
};

/// A threat-space search whose leaves are sprints.
class RaceReader {
 public:
  explicit RaceReader(Counterplay counterplay) : counterplay_(counterplay) {}

  bool is_won_by(Color attacker, const Position& position) {
    for (int moves = 0; moves <= most_forcing_moves; ++moves) {
      if (position.to_move() == attacker ? wins(position, moves) : !can_hold(position, moves)) {
        return true;
      }
    }
    return false;
  }

 private:
  /// The defender is to move, and tries everything.
  bool can_hold(const Position& position, int moves) {
    const Bitboard replies = position.playable();
    if (replies.meets(position.winning_points(position.to_move()))) return true;
    // The replies nearest to a treasure refute most attacks, so they come first.
    Bitboard tried;
    for (Bitboard near = position.layout().treasures; !tried.contains(replies); tried = near) {
      near = near.block() & Bitboard::whole(position.layout().size);
      for (const Point reply : (near - tried) & replies) {
        if (!wins(position.after(reply), moves)) return true;
      }
    }
    return !wins(position.after(Move::pass()), moves);
  }

  bool sprints(const Position& position) {
    return --positions_left_ > 0 && Sprint(position, counterplay_).find();
  }

  /// The attacker is to move, and may make so many forcing moves before the sprint.
  bool wins(const Position& position, int moves) {
    if (sprints(position)) return true;
    if (moves == 0 || positions_left_ <= 0) return false;
    const Color attacker = position.to_move();
    const std::uint64_t key = position.hash_of_stones() + position.eggs(attacker) +
                              Point::index_limit * position.eggs(opponent(attacker));
    if (failed_within_[key] >= moves) return false;
    for (const Point point : position.playable()) {
      const Position next = position.after(point);
      const bool is_forcing =
          position.is_birth(attacker, point) || sprints(next.with_turn(attacker));
      if (is_forcing && !can_hold(next, moves - 1)) return true;
    }
    failed_within_[key] = moves;
    return false;
  }

  Counterplay counterplay_;
  int positions_left_ = positions_for_a_race;
  std::unordered_map<std::uint64_t, int> failed_within_;
};

/// A treasure that the defender touches takes a capture, and no longer a race.
bool has_free_treasure(const Position& position, Color attacker) {
  const Bitboard guarded = position.stones(opponent(attacker)).adjacent();
  return !position.winner() && !guarded.contains(position.layout().treasures);
}

std::optional<Route> unopposed_route(const Position& position, Color attacker, int head_start) {
  if (!has_free_treasure(position, attacker)) return std::nullopt;
  return Sprint(position.with_turn(attacker), Counterplay::ignored).find(head_start);
}

/// For the player to move, whose birth may take the one nest from which the enemy would be in time.
std::optional<Route> quickest_route(const Position& position, int head_start) {
  const Color mover = position.to_move();
  if (!has_free_treasure(position, mover)) return std::nullopt;
  std::optional<Route> quickest = unopposed_route(position, mover, head_start);
  for (const Point nest : position.usable_nests(mover) & position.playable()) {
    const auto rest = unopposed_route(position.after(nest), mover, head_start + 1);
    if (rest && (!quickest || rest->moves + 1 < quickest->moves)) {
      quickest = Route{nest, rest->moves + 1};
    }
  }
  return quickest;
}

bool is_suspect(Color attacker, const Position& position) {
  return position.layout().treasures.any() &&
         RaceReader(Counterplay::ignored).is_won_by(attacker, position);
}

std::optional<Race> read_race(const Layout& layout) {
  const Position start(layout);
  std::optional<Race> race;
  for (const Color color : both_colors) {
    if (!is_suspect(color, start)) continue;
    if (RaceReader(Counterplay::read).is_won_by(color, start)) return Race{color, true};
    if (!race) race = Race{color, false};
  }
  return race;
}

}  // namespace

bool wins_race(const Position& position) {
  return RaceReader(Counterplay::read).is_won_by(position.to_move(), position);
}

std::optional<RaceLead> race_lead(const Position& position) {
  const Color mover = position.to_move();
  auto own = quickest_route(position, 0);
  const auto threat = unopposed_route(position, opponent(mover), 0);
  // Meeting a quicker threat costs a move.
  if (own && threat && threat->moves < own->moves) own = quickest_route(position, 1);
  const auto enemys = threat ? unopposed_route(position, opponent(mover), 1) : std::nullopt;
  if (own && (!enemys || own->moves <= enemys->moves)) return RaceLead{mover, own->first};
  return enemys ? std::optional(RaceLead{opponent(mover), enemys->first}) : std::nullopt;
}

std::optional<Race> find_race(const Layout& layout) {
  static LastResult<Layout, std::optional<Race>> last;
  return last.get(layout, [&] { return read_race(layout); });
}

bool is_free_of_races(const Layout& layout) {
  const Position start(layout);
  const bool sides_are_alike =
      layout.nests[black] == layout.nests[white] && layout.eggs[black] == layout.eggs[white];
  return !is_suspect(black, start) &&
         (sides_are_alike || !is_suspect(white, start.with_turn(white)));
}

}  // namespace fafnir
