#pragma once

#include <deque>
#include <functional>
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

/// Which illegal moves are carried out all the same. Each includes those before it.
enum class Tolerance { none, repetition, suicide };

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
  const std::deque<Turn>& turns() const { return turns_; }
  int move_count() const { return move_count_; }
  int handicap() const { return may_be_set_up_ && white_has_set_up() ? 0 : handicap_; }
  double komi() const { return spec_.komi(handicap()); }
  /// What the rule set gives White for Black's handicap stones.
  int handicap_points() const { return rules().handicap_points(handicap()); }
  double white_bonus() const { return komi() + handicap_points(); }
  /// By a captured treasure or two passes.
  bool is_over() const { return position().winner() || position().passes() >= 2; }

  /// Why a move is illegal, in a player's words; nothing if it is legal.
  std::optional<std::string> why_illegal(Color color, Move move) const;
  Bitboard legal_points(Color color) const;
  /// How often the stones have stood as they do in `position`.
  int occurrences(const Position& position) const;

  /// Returns the rule that a tolerated move breaks, as `why_illegal` words it.
  std::optional<std::string> play(Color color, Move move, Tolerance tolerance = Tolerance::none);
  /// Takes back moves, with any set-up that came after them.
  void undo(int moves = 1);
  void set_up(const SetUp& change);
  /// Black's stones on an empty board; White moves next. Stones that `may_be_set_up` are no
  /// handicap if White answers with two in a row: Sabaki sends a problem in that way.
  void place_handicap(const Bitboard& stones, bool may_be_set_up = false);
  /// Declares that so many of Black's stones are a handicap, however they were placed.
  void declare_handicap(int stones) { handicap_ = stones; }

  void set_rules(const RuleSet& rules) { spec_.rules = rules; }
  void set_komi(std::string_view number) { spec_.set_komi(number); }

 private:
  struct Foul {
    std::string_view cause;
    /// The least that lets it pass; nothing if the stone cannot be placed at all.
    std::optional<Tolerance> needs = std::nullopt;
  };

  static std::optional<Foul> foul_without_history(const Position& position, Point point,
                                                  bool allows_suicide);
  std::optional<Foul> foul_of(const Position& now, Move move) const;
  bool white_has_set_up() const;
  bool breaks_superko(const Position& next) const;
  void push(const Turn& turn);
  void pop();

  GameSpec spec_;
  /// Shared, so that the positions in a copy of the game can go on pointing to it.
  std::shared_ptr<const Layout> layout_;
  /// A vector would hold a long game twice while it grows.
  std::deque<Turn> turns_;
  /// For each hash of the stones, the turns that had it.
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> turns_by_stones_;
  int move_count_ = 0;
  int handicap_ = 0;
  bool may_be_set_up_ = false;
};

/// The number of sequences of exactly `depth` stones, colours alternating from `color`. Refuses to
/// go on once `is_interrupted`, which it asks often.
std::uint64_t perft(Game game, Color color, int depth, const std::function<bool()>& is_interrupted);

}  // namespace fafnir
