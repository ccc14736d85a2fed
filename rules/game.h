#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "rules/game_spec.h"
#include "rules/position.h"

namespace fafnir {

/// A change to the board that is no move: it needs no link, spends no egg and captures nothing.
struct SetUp {
  Bitboard cleared;
  ByColor<Bitboard> added;
  std::optional<Color> to_move;
};

/// One step of a game's history.
struct Turn {
  Position position;  ///< After the step.
  bool is_move;       ///< Otherwise the start of the game, or a set-up.

  Color mover() const { return opponent(position.to_move()); }
  Move move() const { return position.last_move(); }
};

/// A game under its full rules: history, superko, handicap and undo. Either colour may move at
/// any time. Whatever is refused throws a Refusal and changes nothing.
class Game {
 public:
  static constexpr std::size_t most_turns = 100'000;

  explicit Game(const GameSpec& spec = {});

  const GameSpec& spec() const { return spec_; }
  const RuleSet& rules() const { return spec_.rules; }
  const Layout& layout() const { return *layout_; }
  const std::shared_ptr<const Layout>& shared_layout() const { return layout_; }
  const Position& position() const { return turns_.back().position; }
  /// The first is the start, with any handicap and set-up stones.
  const std::vector<Turn>& turns() const { return turns_; }
  int move_count() const { return move_count_; }
  int handicap() const { return handicap_; }
  /// Komi and compensation for the handicap.
  double white_bonus() const { return spec_.komi() + rules().handicap_points(handicap_); }
  /// By a captured treasure or two passes.
  bool is_over() const { return position().winner() || position().passes() >= 2; }

  /// Why a move is illegal, in a player's words; nothing if it is legal.
  std::optional<std::string> objection(Color color, Move move) const;
  Bitboard legal_points(Color color) const;
  /// How often the stones have stood as they do in `position`.
  int occurrences(const Position& position) const;

  void play(Color color, Move move);
  /// Takes back moves, with any set-up that came after them.
  void undo(int moves = 1);
  void set_up(const SetUp& change);
  /// Black's stones on an empty board; White moves next.
  void place_handicap(const Bitboard& stones);
  /// Declares that so many of Black's stones are a handicap, however they were placed.
  void declare_handicap(int stones) { handicap_ = stones; }

  void set_rules(const RuleSet& rules) { spec_.rules = rules; }
  void set_komi(std::string_view number) { spec_.set_komi(number); }

 private:
  bool breaks_superko(const Position& next) const;
  void push(const Turn& turn);
  void pop();

  GameSpec spec_;
  /// Shared, so that the positions in a copy of the game can go on pointing to it.
  std::shared_ptr<const Layout> layout_;
  std::vector<Turn> turns_;
  /// For each hash of the stones, the turns that had it.
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> turns_by_stones_;
  int move_count_ = 0;
  int handicap_ = 0;
};

/// The number of sequences of exactly `depth` stones, colours alternating from `color`.
std::uint64_t perft(Game game, Color color, int depth);

}  // namespace fafnir
