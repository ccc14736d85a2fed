#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "rules/game.h"

namespace fafnir {

struct Dragon {
  std::string name;
  Color color;
  Bitboard stones;
  /// The name that it was born with, whatever a player calls it.
  std::string birth_name;
  bool has_been_cyclops = false;
};

/// The name that a player chose, for each birth name.
using ChosenNames = std::map<std::string, std::string>;

/// Whether a player may give a dragon this name.
bool is_fit_name(std::string_view name);
inline constexpr int longest_name = 24;

/// Something that happened in a turn.
struct Event {
  enum class Kind { arrival, birth, merger, bite, split, death, cyclops, treasure };

  Kind kind;
  /// Whose dragon it happened to.
  Color color;
  /// Empty for a treasure taken in a game without dragons.
  std::string name;
  /// The dragons absorbed in a merger, or broken off in a split.
  std::vector<std::string> others = {};
  /// The stones born or lost, the eye, or the treasure.
  Bitboard points = {};
  /// An index into the game's turns.
  std::size_t turn = 0;
  int move_number = 0;
};

/// The dragons after some turn.
struct DragonState {
  std::vector<Dragon> dragons;
  ByColor<int> names_given;
  /// How many turns and moves it has followed.
  std::size_t turns = 0;
  int moves = 0;
};

/// Follows each dragon through a game. A name stays with the largest part in a split and with
/// the largest partner in a merger. What it tells of a turn depends on the turns so far alone.
class DragonHistory {
 public:
  explicit DragonHistory(const Game& game, ChosenNames names = {}) : names_(std::move(names)) {
    follow(game);
  }

  /// After moves were played, or else taken back.
  void follow(const Game& game);

  const ChosenNames& chosen_names() const { return names_; }
  /// The same game, with the dragon on `stone` renamed for its whole life. Refuses an unfit name,
  /// and one that another dragon has.
  DragonHistory with_name(const Game& game, Point stone, std::string_view name) const;

  /// In the order in which they happened.
  const std::deque<Event>& events() const { return events_; }
  std::vector<Event> events_of_last_turn() const;
  const std::vector<Dragon>& dragons() const { return now_.dragons; }

 private:
  void go_back_to(std::size_t turns);

  ChosenNames names_;
  std::deque<Event> events_;
  DragonState now_;
  /// An undo goes on from the last of these. One for every turn would outweigh the game itself.
  std::vector<DragonState> snapshots_{{}};
};

}  // namespace fafnir
