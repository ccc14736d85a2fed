#include "search/tactics/seki.h"

#include <algorithm>
#include <unordered_map>

#include "rules/life.h"

namespace fafnir {
namespace {

constexpr int largest_gap = 6;
constexpr int most_empty_points = 10;
/// The last is enough to take every liberty of the largest dead eye.
constexpr std::array depths{5, 11, 35};
/// A few milliseconds, for each question and for all of them together.
constexpr int moves_for_a_reading = 4000;
constexpr int moves_for_a_board = 40'000;

/// A black and a white chain that share liberties in a small, closed zone.
struct Standoff {
  Bitboard zone;
  /// One stone of each chain.
  ByColor<Point> stones;
  Bitboard shared;
};

/// The stones that might be captured and that touch no wide space.
Bitboard cramped_stones(const Position& position) {
  Bitboard wide;
  for (const Bitboard& region : components(position.empty())) {
    if (region.count() > largest_gap) wide |= region;
  }
  Bitboard cramped;
  for (const Color color : both_colors) {
    const Bitboard& stones = position.stones(color);
    cramped |= stones - flood(wide.adjacent(), stones) - unconditional_life(position, color).stones;
  }
  return cramped;
}

std::vector<Standoff> standoffs(const Position& position, const Bitboard& doubtful) {
  std::vector<Standoff> found;
  const Bitboard cramped = cramped_stones(position);
  for (const Bitboard& zone : components(flood(cramped, cramped | position.empty()))) {
    if ((zone & position.empty()).count() > most_empty_points) continue;
    for (const Bitboard& dark : components(zone & position.stones(black))) {
      for (const Bitboard& light : components(zone & position.stones(white))) {
        const Bitboard shared = position.liberties(dark) & position.liberties(light);
        if (shared.none() || !doubtful.meets(dark | light)) continue;
        found.push_back({zone, {{dark.first(), light.first()}}, shared});
      }
    }
  }
  return found;
}

/// Tries every sequence inside a zone to capture one chain, whose owner may also pass.
class CaptureReader {
 public:
  CaptureReader(const Bitboard& zone, Point prey, int& moves_left)
      : zone_(zone), prey_(prey), moves_left_(moves_left) {}

  /// The hunter is to move. The answer means nothing once the moves have run out.
  bool can_capture(const Position& position, int plies) {
    const Bitboard liberties = position.liberties(position.chain_at(prey_));
    if (!zone_.contains(liberties) || 2 * liberties.count() - 1 > plies) return false;
    if (liberties.single() && liberties.meets(position.playable())) return true;
    const std::uint64_t key = position.hash_of_stones() + 5 * position.ko().hash();
    if (failed_within_[key] >= plies) return false;
    for (const Point point : moves(position)) {
      if (--moves_left_ < 0 || !can_hold(position.after(point), plies - 1)) return true;
    }
    failed_within_[key] = plies;
    return false;
  }

 private:
  bool can_hold(const Position& position, int plies) {
    // Captures come first, as they refute most attacks.
    const Bitboard captures = moves(position) & position.capturing_points();
    for (const Point point : captures) {
      const Position next = position.after(point);
      if (wins_the_fight(position, next) || !can_capture(next, plies - 1)) return true;
    }
    if (!can_capture(position.after(Move::pass()), plies - 1)) return true;
    for (const Point point : moves(position) - captures) {
      if (--moves_left_ < 0) return false;
      if (!can_capture(position.after(point), plies - 1)) return true;
    }
    return false;
  }

  /// A large capture that is more than a nakade: it frees much room, or a way to a friendly wall.
  bool wins_the_fight(const Position& before, const Position& after) const {
    constexpr int large = 4;
    const Bitboard taken = before.occupied() - after.occupied();
    const Bitboard walls = after.stones(before.to_move()) - zone_;
    return taken.count() >= large && taken.adjacent().meets(after.chain_at(prey_)) &&
           (taken.count() > largest_gap || taken.adjacent().meets(walls));
  }

  /// Treasures do not fall while life and death is judged.
  Bitboard moves(const Position& position) const {
    return (position.playable() & zone_) - position.winning_points(position.to_move());
  }

  const Bitboard& zone_;
  Point prey_;
  int& moves_left_;
  std::unordered_map<std::uint64_t, int> failed_within_;
};

/// Whether an eye can be filled from this point without splitting in two: a square or pyramid
/// four, a bulky or crossed five, or a rabbity six.
bool is_vital_point(Point point, const Bitboard& eye) {
  const Bitboard arms = Bitboard{point}.adjacent() & eye;
  const Bitboard rest = eye - arms - Bitboard{point};
  return rest.none() || (rest.single() && (rest.adjacent() & arms).count() == 2);
}

/// All that a chain has besides the shared liberties, if that is one big eye whose vital point the
/// enemy holds.
Bitboard big_eye_of(const Position& position, const Standoff& standoff, Color color) {
  const Bitboard chain = position.chain_at(standoff.stones[color]);
  const Bitboard own_liberties = position.liberties(chain) - standoff.shared;
  const Bitboard eye = flood(own_liberties, position.layout().open - chain);
  if (eye.count() < 4 || eye.count() > largest_gap || eye.meets(position.stones(color))) return {};
  for (const Point stone : eye& position.occupied()) {
    if (is_vital_point(stone, eye)) return eye;
  }
  return {};
}

/// A race between big eyes is too long to read, but it can be counted. Between eyes of one size the
/// attacker must fill the shared liberties too.
bool is_seki_by_count(const Position& position, const Standoff& standoff) {
  const Bitboard dark = big_eye_of(position, standoff, black);
  const Bitboard light = big_eye_of(position, standoff, white);
  const int difference = (dark & position.empty()).count() - (light & position.empty()).count();
  return dark.any() && dark.count() == light.count() && !position.layout().dragons &&
         std::abs(difference) < standoff.shared.count();
}

class SekiReader {
 public:
  bool is_seki(const Position& position, const Standoff& standoff) {
    if (is_seki_by_count(position, standoff)) return true;
    return fate(position, standoff, black) == Fate::holds &&
           fate(position, standoff, white) == Fate::holds &&
           !can_fill_all(position, standoff, black) && !can_fill_all(position, standoff, white);
  }

  Bitboard spare_liberties(const Position& position, const Standoff& standoff, Color color) {
    const Position turn = position.with_turn(color);
    Bitboard spare = standoff.shared & turn.playable();
    for (const Point point : spare) {
      if (fate(turn.after(point), standoff, color) != Fate::holds) spare.remove(point);
    }
    return spare;
  }

  Bitboard rescues(const Position& position, const Standoff& standoff) {
    const Color mover = position.to_move();
    if (fate(position, standoff, mover) != Fate::falls) return {};
    Bitboard moves = position.playable() & standoff.zone;
    for (const Point point : moves) {
      const Position next = position.after(point);
      const Standoff rest{standoff.zone, standoff.stones, standoff.shared - Bitboard{point}};
      const bool both_stand = next.occupied().contains(standoff.stones[opponent(mover)]);
      if (!both_stand || !is_seki(next, rest)) moves.remove(point);
    }
    return moves;
  }

 private:
  enum class Fate { holds, falls, unknown };

  /// With the enemy moving first.
  Fate fate(const Position& position, const Standoff& standoff, Color color) {
    const int allowed = std::min(moves_left_, moves_for_a_reading);
    if (allowed <= 0) return Fate::unknown;
    int left = allowed;
    CaptureReader reader(standoff.zone, standoff.stones[color], left);
    const Position start = position.with_turn(opponent(color));
    const bool falls = std::any_of(depths.begin(), depths.end(),
                                   [&](int plies) { return reader.can_capture(start, plies); });
    moves_left_ -= allowed - left;
    if (left < 0) return Fate::unknown;
    return falls ? Fate::falls : Fate::holds;
  }

  /// If so, the shared liberties are mere dame.
  bool can_fill_all(Position position, const Standoff& standoff, Color color) {
    for (const Point point : standoff.shared) {
      position = position.with_turn(color);
      if (!position.playable().contains(point)) return false;
      position.play(point);
    }
    return fate(position, standoff, color) != Fate::falls;
  }

  int moves_left_ = moves_for_a_board;
};

/// The two chains, the spaces beside them, and the stones that have been thrown in there.
Bitboard extent(const Position& position, const Standoff& standoff) {
  const Bitboard chains =
      position.chain_at(standoff.stones[black]) | position.chain_at(standoff.stones[white]);
  Bitboard zone = flood(chains.adjacent(), position.empty());
  const Bitboard elsewhere = (position.empty() - zone).adjacent();
  for (const Color color : both_colors) {
    const Bitboard& stones = position.stones(color);
    zone |= flood(chains.adjacent(), stones & standoff.zone) - flood(elsewhere, stones);
  }
  return zone | chains;
}

}  // namespace

std::vector<Seki> find_sekis(const Position& position, const Bitboard& doubtful) {
  const Position fresh = position.without_history();
  SekiReader reader;
  std::vector<Seki> sekis;
  for (const Standoff& standoff : standoffs(fresh, doubtful)) {
    if (!reader.is_seki(fresh, standoff)) continue;
    Seki& seki = sekis.emplace_back();
    seki.zone = extent(fresh, standoff);
    for (const Color color : both_colors) {
      seki.spare[color] = reader.spare_liberties(fresh, standoff, color);
    }
  }
  return sekis;
}

Bitboard free_captures(const Position& position, const std::vector<Seki>& sekis) {
  Bitboard moves;
  for (const Seki& seki : sekis) {
    for (const Point point : position.capturing_points() & position.playable() & seki.zone) {
      const auto holds_it = [&](const Seki& later) { return later.zone.contains(point); };
      if (std::ranges::any_of(find_sekis(position.after(point), seki.zone), holds_it))
        moves.add(point);
    }
  }
  return moves;
}

Bitboard moves_into_seki(const Position& position, const Bitboard& doubtful) {
  SekiReader reader;
  Bitboard moves;
  for (const Standoff& standoff : standoffs(position, doubtful))
    moves |= reader.rescues(position, standoff);
  return moves;
}

}  // namespace fafnir
