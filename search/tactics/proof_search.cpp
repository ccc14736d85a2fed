#include "search/tactics/proof_search.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "rules/life.h"
#include "search/tactics/relevance_zone.h"

namespace fafnir {
namespace {

constexpr int longest_proof = 61;

/// Nearly all proofs keep a treasure within three stones of falling, and a search that allows more
/// takes ten times as long to give up.
int most_stones_needed(int budget) {
  constexpr int ample_budget = 2000;
  return budget < ample_budget ? 3 : 5;
}

/// What stands between a player and one treasure.
struct Siege {
  Siege(const Position& position, Color attacker, Point treasure)
      : missing(position.layout().ring_of({treasure}) - position.stones(attacker)),
        guards(flood(missing, position.stones(opponent(attacker)))),
        liberties(position.liberties(guards)),
        stones_needed((missing | liberties).count()) {}

  Bitboard missing;
  Bitboard guards;
  Bitboard liberties;
  int stones_needed;
};

/// Without those whose guards can never be captured.
Bitboard targets_of(const Position& position, Color attacker, int budget) {
  // Benson's algorithm costs as much as some dozens of positions.
  constexpr int budget_for_benson = 200;
  Bitboard targets;
  for (const Point treasure : position.layout().treasures) {
    if (Siege(position, attacker, treasure).stones_needed <= most_stones_needed(budget))
      targets.add(treasure);
  }
  if (targets.none() || budget < budget_for_benson) return targets;
  return targets - unconditional_life(position, opponent(attacker)).stones.adjacent();
}

/// The stones that tighten a siege, net its guards, or save the besiegers.
Bitboard moves_in(const Siege& siege, const Position& position) {
  const Bitboard& own = position.stones(position.to_move());
  const Bitboard needed = (siege.missing | siege.liberties) & position.empty();
  Bitboard moves = needed;
  if (siege.liberties.count() <= 3) moves |= siege.liberties.adjacent();
  if (position.layout().dragons)
    moves |= linked_to(needed - position.reachable(position.to_move()));
  const Bitboard near = (siege.guards | siege.missing).block() & position.layout().open;
  moves |= flood(near, own & position.in_atari()).adjacent();
  return moves | position.capturing_points();
}

/// The positions that lead from one, with the attacker to move, to a capture.
class ProofSearch {
 public:
  ProofSearch(const Position& root, const Bitboard& targets, int most_plies, int& budget)
      : attacker_(root.to_move()),
        defender_(opponent(attacker_)),
        defenders_nests_(root.usable_nests(defender_)),
        targets_(targets),
        most_stones_(most_stones_needed(budget)),
        most_plies_(most_plies),
        budget_(budget) {}

  std::optional<ForcedCapture> run(const Position& position, const Bitboard& moves, int passes) {
    const State root{position, 0, passes};
    Entry entry;
    add_attacks(entry, root, moves);
    for (update(entry, root); !entry.is_solved() && budget_ > 0;) advance(entry, root);
    if (entry.proof > 0) return std::nullopt;
    return ForcedCapture{best_attack(entry).move.point(), entry.plies, entry.zone};
  }

 private:
  static constexpr int infinite = 1 << 24;

  struct State {
    Position position;
    int depth;
    /// The defender's. Each stands for any move outside the zone.
    int passes;

    State after(Move move) const {
      return {position.after(move), depth + 1, passes + (move.is_pass() ? 1 : 0)};
    }
  };
  struct Entry;
  struct Branch {
    Move move;
    Entry* entry;
  };
  struct Entry {
    /// Estimates of the work that is left to prove the capture, and to give it up.
    int proof = 1;
    int disproof = 1;
    /// Once it is proven. The zone is kept only after a pass, as nothing asks for it before.
    int plies = 0;
    Bitboard zone;
    /// A defender's first is the pass. The stones follow once that has been refuted.
    std::vector<Branch> branches;
    bool has_stones = false;

    bool is_solved() const { return proof == 0 || disproof == 0; }
    void give_up() {
      proof = infinite;
      disproof = 0;
    }
  };

  /// Only what is solved is infinite.
  static int sum(int a, int b) {
    return a == infinite || b == infinite ? infinite : std::min(infinite - 1, a + b);
  }

  bool attacks(const State& state) const { return state.position.to_move() == attacker_; }

  int stones_needed(const Position& position) const {
    int least = infinite;
    for (const Point treasure : targets_) {
      least = std::min(least, Siege(position, attacker_, treasure).stones_needed);
    }
    return least;
  }

  void estimate(Entry& entry, const State& state) const {
    const Position& position = state.position;
    if (position.winner() == attacker_) {
      entry.proof = 0;
      entry.disproof = infinite;
      return;
    }
    if (position.winner()) return entry.give_up();
    const int needed = stones_needed(position);
    const int replies = attacks(state) ? 0 : 1;
    if (needed + replies > most_stones_ || state.depth + 2 * needed - 1 + replies > most_plies_)
      return entry.give_up();
    if (!attacks(state) && position.winning_points(defender_).any()) return entry.give_up();
    // Each stone that is needed gives the defender about eight replies.
    entry.proof = 1 << (3 * (needed - 1) + 2 * replies);
  }

  void add(Entry& entry, const State& state, Move move) {
    --budget_;
    const State next = state.after(move);
    const auto [place, is_new] = entries_.try_emplace(next.position.key() + next.passes);
    if (is_new) estimate(place->second, next);
    entry.branches.push_back({move, &place->second});
  }

  void add_attacks(Entry& entry, const State& state, const Bitboard& allowed) {
    const Position& position = state.position;
    entry.has_stones = true;
    if (const Bitboard wins = position.winning_points(attacker_) & allowed; wins.any()) {
      return add(entry, state, wins.first());
    }
    Bitboard moves = position.winning_points(defender_);
    if (moves.any()) {
      moves |= position.capturing_points();
    } else {
      const int least = stones_needed(position);
      for (const Point treasure : targets_) {
        const Siege siege(position, attacker_, treasure);
        if (siege.stones_needed <= least + 1) moves |= moves_in(siege, position);
      }
    }
    for (const Point point : moves& allowed) add(entry, state, point);
  }

  /// After moves outside the zone, a dragon may reach further than it does here.
  Bitboard defenders_reach(const State& state) const {
    const Position& position = state.position;
    if (state.passes == 0 || !position.layout().dragons) return position.reachable(defender_);
    Bitboard reach = linked_to(position.stones(defender_)) | defenders_nests_;
    for (int i = 0; i < state.passes; ++i) reach = linked_to(reach & position.layout().open);
    return reach & position.empty();
  }

  void add_defences(Entry& entry, const State& state) {
    const Position& position = state.position;
    entry.has_stones = true;
    entry.zone = entry.branches.front().entry->zone;
    for (const Point point : (entry.zone & defenders_reach(state)) - position.ko()) {
      const Position next = position.after(point);
      if (next.stones(defender_).contains(point)) {
        add(entry, state, point);
      } else if (state.passes > 0) {
        entry.zone = with_suicide(entry.zone, position, point);
      }
    }
  }

  /// The quickest that is proven, or else the most promising.
  static const Branch& best_attack(const Entry& entry) {
    return *std::min_element(entry.branches.begin(), entry.branches.end(),
                             [](const Branch& a, const Branch& b) {
                               return std::pair(a.entry->proof, a.entry->plies) <
                                      std::pair(b.entry->proof, b.entry->plies);
                             });
  }

  static const Branch& best_defence(const Entry& entry) {
    return *std::min_element(entry.branches.begin(), entry.branches.end(),
                             [](const Branch& a, const Branch& b) {
                               return std::pair(a.entry->disproof, b.entry->proof) <
                                      std::pair(b.entry->disproof, a.entry->proof);
                             });
  }

  void update_attack(Entry& entry, const State& state) const {
    if (entry.branches.empty()) return entry.give_up();
    const auto [move, best] = best_attack(entry);
    entry.proof = best->proof;
    entry.disproof = 0;
    for (const Branch& branch : entry.branches) {
      entry.disproof = sum(entry.disproof, branch.entry->disproof);
    }
    if (entry.proof > 0) return;
    entry.plies = best->plies + 1;
    if (state.passes == 0) return;
    entry.zone = with_guards(zone_before(state.position, move.point(), best->zone), state.position,
                             defender_, state.passes);
  }

  void update_defence(Entry& entry, const State& state) {
    if (!entry.has_stones && entry.branches.front().entry->proof == 0) add_defences(entry, state);
    entry.disproof = best_defence(entry).entry->disproof;
    entry.proof = 0;
    for (const Branch& branch : entry.branches) {
      entry.proof = sum(entry.proof, branch.entry->proof);
    }
    if (entry.proof > 0) return;
    for (const auto& [move, reply] : entry.branches) {
      entry.plies = std::max(entry.plies, reply->plies + 1);
      if (state.passes > 0 && !move.is_pass()) {
        entry.zone |= zone_before(state.position, move.point(), reply->zone);
      }
    }
  }

  void update(Entry& entry, const State& state) {
    attacks(state) ? update_attack(entry, state) : update_defence(entry, state);
  }

  /// Goes down to the most proving position, and expands it.
  void advance(Entry& entry, const State& state) {
    if (!entry.branches.empty()) {
      const auto [move, next] = attacks(state) ? best_attack(entry) : best_defence(entry);
      if (!next->is_solved()) advance(*next, state.after(move));
    } else if (attacks(state)) {
      add_attacks(entry, state, state.position.playable());
    } else {
      add(entry, state, Move::pass());
    }
    update(entry, state);
  }

  Color attacker_;
  Color defender_;
  Bitboard defenders_nests_;
  Bitboard targets_;
  int most_stones_;
  int most_plies_;
  int& budget_;
  std::unordered_map<std::uint64_t, Entry> entries_;
};

}  // namespace

std::optional<ForcedCapture> prove_capture(const Position& position, const Bitboard& moves,
                                           int budget) {
  const Bitboard targets = targets_of(position, position.to_move(), budget);
  std::optional<ForcedCapture> quickest;
  for (int plies = longest_proof; targets.any() && plies > 0 && budget > 0;
       plies = quickest->plies - 2) {
    const auto capture = ProofSearch(position, targets, plies, budget).run(position, moves, 0);
    if (!capture) break;
    quickest = capture;
  }
  return quickest;
}

std::optional<ForcedCapture> prove_threat(const Position& position, int budget) {
  const Position neglected = position.after(Move::pass());
  const Bitboard targets = targets_of(neglected, neglected.to_move(), budget);
  if (targets.none()) return std::nullopt;
  return ProofSearch(neglected, targets, longest_proof, budget)
      .run(neglected, neglected.playable(), 1);
}

}  // namespace fafnir
