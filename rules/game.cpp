#include "rules/game.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

std::optional<std::string_view> why_no_stone_fits(const Layout& layout, Point point) {
  if (!layout.size.contains(point)) return "is off the board";
  if (layout.treasures.contains(point)) return "is a treasure";
  return std::nullopt;
}

void check_set_up(const Position& position) {
  for (const Color color : both_colors) {
    const Bitboard& stones = position.stones(color);
    if (const Bitboard taken = position.layout().treasures_surrounded_by(stones); taken.any()) {
      throw Refusal("the treasure " + to_string(taken.first()) + " would already be captured");
    }
    if (const Bitboard stifled = stones - flood(position.empty().adjacent(), stones);
        stifled.any()) {
      throw Refusal("the stone on " + to_string(stifled.first()) + " would have no liberty");
    }
  }
}

std::uint64_t count_sequences(Game& game, Color color, int depth,
                              const std::function<bool()>& is_interrupted) {
  if (depth == 0) return 1;
  const Bitboard legal = game.legal_points(color);
  if (depth == 1) return legal.count();
  if (is_interrupted()) throw Refusal("interrupted");
  std::uint64_t sequences = 0;
  for (const Point point : legal) {
    game.play(color, point);
    sequences += count_sequences(game, opponent(color), depth - 1, is_interrupted);
    game.undo();
  }
  return sequences;
}

}  // namespace

Game::Game(const GameSpec& spec) : spec_(spec), layout_(std::make_shared<Layout>(spec.layout())) {
  push({Position(*layout_), false});
}

std::optional<Game::Foul> Game::foul_without_history(const Position& position, Point point,
                                                     bool allows_suicide) {
  const Color color = position.to_move();
  if (position.playable().contains(point)) return std::nullopt;
  if (position.winner()) return Foul{"comes too late: a treasure has been captured"};
  if (const auto cause = why_no_stone_fits(position.layout(), point)) return Foul{*cause};
  if (position.occupied().contains(point)) return Foul{"already has a stone"};
  if (!position.reachable(color).contains(point)) {
    return Foul{position.layout().nests[color].contains(point)
                    ? "touches none of your stones, and you have no egg left to hatch there"
                    : "touches none of your stones and is not a nest"};
  }
  if (position.ko().contains(point)) {
    return Foul{"takes back the ko at once; play elsewhere first", Tolerance::repetition};
  }
  if (allows_suicide && position.stones(color).adjacent().contains(point)) return std::nullopt;
  return Foul{"would leave your stone without a liberty", Tolerance::suicide};
}

std::optional<Game::Foul> Game::foul_of(const Position& now, Move move) const {
  if (move.is_pass()) return std::nullopt;
  if (auto foul = foul_without_history(now, move.point(), rules().allows_suicide)) return foul;
  if (!breaks_superko(now.after(move))) return std::nullopt;
  return Foul{"would repeat an earlier position", Tolerance::repetition};
}

std::optional<std::string> Game::why_illegal(Color color, Move move) const {
  const std::optional<Foul> foul = foul_of(position().with_turn(color), move);
  if (!foul) return std::nullopt;
  return fmt::format("{} {}", to_string(move), foul->cause);
}

Bitboard Game::legal_points(Color color) const {
  const Position now = position().with_turn(color);
  Bitboard legal = now.playable();
  if (rules().allows_suicide) {
    for (const Point point : now.empty() - legal) {
      if (!foul_without_history(now, point, true)) legal.add(point);
    }
  }
  if (rules().ko_rule == KoRule::simple_ko) return legal;
  for (const Point point : legal) {
    if (breaks_superko(now.after(point))) legal.remove(point);
  }
  return legal;
}

int Game::occurrences(const Position& position) const {
  const auto found = turns_by_stones_.find(position.hash_of_stones());
  if (found == turns_by_stones_.end()) return 0;
  return static_cast<int>(std::count_if(
      found->second.begin(), found->second.end(),
      [&](std::size_t turn) { return turns_[turn].position.stones() == position.stones(); }));
}

bool Game::breaks_superko(const Position& next) const {
  if (rules().ko_rule == KoRule::simple_ko) return false;
  const auto found = turns_by_stones_.find(next.hash_of_stones());
  if (found == turns_by_stones_.end()) return false;
  const bool positional = rules().ko_rule == KoRule::positional_superko;
  return std::any_of(found->second.begin(), found->second.end(), [&](std::size_t turn) {
    const Position& earlier = turns_[turn].position;
    return earlier.stones() == next.stones() && (positional || earlier.to_move() == next.to_move());
  });
}

std::optional<std::string> Game::play(Color color, Move move, Tolerance tolerance) {
  const Position now = position().with_turn(color);
  const std::optional<Foul> foul = foul_of(now, move);
  std::optional<std::string> cause = foul ? why_illegal(color, move) : std::nullopt;
  if (foul && (!foul->needs || *foul->needs > tolerance)) {
    throw Refusal(Refusal::Kind::illegal_move, *cause);
  }
  push({now.after(move), true});
  return cause;
}

void Game::undo(int moves) {
  if (moves > move_count_) {
    throw Refusal(Refusal::Kind::cannot_undo,
                  fmt::format("the game has {} to take back", counted(move_count_, "move")));
  }
  const int moves_left = move_count_ - moves;
  while (move_count_ > moves_left) pop();
}

void Game::set_up(const SetUp& change) {
  if (position().winner()) throw Refusal("a treasure has been captured: the game is over");
  Bitboard taken = position().occupied() - change.cleared;
  ByColor<Bitboard> stones;
  for (const Color color : both_colors) {
    for (const Point point : change.added[color]) {
      auto cause = why_no_stone_fits(*layout_, point);
      if (taken.contains(point)) cause = "already has a stone";
      if (cause) throw Refusal(fmt::format("{} {}", to_string(point), *cause));
      taken.add(point);
    }
    stones[color] = (position().stones(color) - change.cleared) | change.added[color];
  }
  Position next = position().with_turn(change.to_move.value_or(position().to_move()));
  if (stones != next.stones()) next.set_stones(stones);
  check_set_up(next);
  if (next == position()) return;
  // Set-ups in a row are one step: nobody could move in the positions between them.
  if (!turns_.back().is_move) pop();
  push({next, false});
}

void Game::place_handicap(const Bitboard& stones, bool may_be_set_up) {
  if (move_count_ > 0 || position().occupied().any()) {
    throw Refusal(Refusal::Kind::board_not_empty, "a handicap needs an empty board");
  }
  if (layout_->nests_are_taken(white, stones)) {
    throw Refusal("that handicap would leave White with no stone and no free nest");
  }
  SetUp change;
  change.added[black] = stones;
  change.to_move = white;
  set_up(change);
  handicap_ = stones.count();
  may_be_set_up_ = may_be_set_up;
}

bool Game::white_has_set_up() const {
  const auto is_white_stone = [](const Turn& turn) {
    return turn.is_move && turn.mover() == white && !turn.move().is_pass();
  };
  return turns_.size() > 2 && is_white_stone(turns_[1]) && is_white_stone(turns_[2]);
}

void Game::push(const Turn& turn) {
  if (turns_.size() > most_turns) {
    throw Refusal(fmt::format("a game may not be longer than {} moves", most_turns));
  }
  turns_by_stones_[turn.position.hash_of_stones()].push_back(turns_.size());
  turns_.push_back(turn);
  if (turn.is_move) ++move_count_;
}

void Game::pop() {
  const auto entry = turns_by_stones_.find(position().hash_of_stones());
  entry->second.pop_back();
  if (entry->second.empty()) turns_by_stones_.erase(entry);
  if (turns_.back().is_move) --move_count_;
  turns_.pop_back();
}

std::uint64_t perft(Game game, Color color, int depth,
                    const std::function<bool()>& is_interrupted) {
  return count_sequences(game, color, depth, is_interrupted);
}

}  // namespace fafnir
