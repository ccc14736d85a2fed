#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/sgf/game_info.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/syntax.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

constexpr int most_fouls_named = 3;

Color read_player(std::string_view value) {
  const std::string name = compact(value);
  if (name == "1" || name == "2") return name == "1" ? black : white;
  return parse_color(name);
}

/// Plays the nodes of a line. Set-ups are gathered until the next move, because servers
/// spread a handicap over several nodes.
class Replay {
 public:
  Replay(const Tree& tree, const GameInfo& info, int stop_before)
      : tree_(tree), info_(info), game_(info.spec), stop_before_(stop_before) {}

  /// `line` goes on past `last`, for the game's notes and to show whose turn it is.
  Replayed run(std::span<const NodeId> line, NodeId last) && {
    NodeId reached = line.front();
    std::optional<Color> next_mover;
    for (bool is_past = false; const NodeId id : line) {
      const Node& node = tree_[id];
      for (const Property& property : node.properties) take_note(property);
      if (!is_past) {
        for (const Property& property : node.properties)
          at_property(property, [&] { gather_set_up(property); });
      }
      is_past = is_past || (node.move() != nullptr && game_.move_count() + 1 >= stop_before_);
      if (is_past && !next_mover && node.move() != nullptr) next_mover = mover_of(*node.move());
      if (is_past) continue;
      for (const Property& property : node.properties) play(property);
      reached = id;
      is_past = id == last;
    }
    if (next_mover) pending_.to_move = next_mover;
    apply_set_up(next_mover);
    return finish(reached);
  }

 private:
  static Color mover_of(const Property& move) { return move.is("B") ? black : white; }

  Replayed finish(NodeId reached) {
    game_.declare_handicap(info_.handicap);
    if (notes_.result == "?" || lower_case(notes_.result) == "void") notes_.result.clear();
    if (fouls_ > most_fouls_named) {
      warnings_.push_back(fmt::format("and {} more such moves", fouls_ - most_fouls_named));
    }
    return {std::move(game_), std::move(notes_), reached, std::move(warnings_)};
  }

  void take_note(const Property& property) {
    if (property.is("PB")) notes_.players[black] = read_text(property.values.front());
    if (property.is("PW")) notes_.players[white] = read_text(property.values.front());
    if (property.is("RE")) notes_.result = read_text(property.values.front());
    if (!property.is("XN") || !info_.has_variant) return;
    for (const std::string& value : property.values) {
      const std::string names = read_text(value);
      const std::size_t colon = names.find(':');
      if (colon != std::string::npos)
        notes_.dragon_names[names.substr(0, colon)] = names.substr(colon + 1);
    }
  }

  void gather_set_up(const Property& property) {
    if (property.is("PL") && !compact(property.values.front()).empty()) {
      pending_.to_move = read_player(property.values.front());
    } else if (property.is("AB") || property.is("AW") || property.is("AE")) {
      Bitboard points;
      for (const std::string& value : property.values)
        points |= read_points(value, info_.spec.size);
      pending_.cleared |= points;
      for (const Color color : both_colors) {
        pending_.added[color] -= points;
        if (property.is(color == black ? "AB" : "AW")) pending_.added[color] |= points;
      }
    } else {
      return;
    }
    last_set_up_ = &property;
  }

  void play(const Property& property) {
    if (!property.is("B") && !property.is("W")) return;
    apply_set_up(mover_of(property));
    for (const std::string& value : property.values) {
      at_property(property,
                  [&] { play_as_recorded(mover_of(property), read_move(value, info_.spec.size)); });
    }
  }

  void play_as_recorded(Color color, Move move) {
    const int number = game_.move_count() + 1;
    try {
      const auto foul = game_.play(color, move, Tolerance::suicide);
      if (!foul || ++fouls_ > most_fouls_named) return;
      warnings_.push_back(fmt::format("move {} stands, though {} rules forbid it: {}", number,
                                      game_.rules().sgf_name, *foul));
    } catch (const Refusal& refusal) {
      throw Refusal(fmt::format("move {} is illegal: {}", number, refusal.what()));
    }
  }

  void apply_set_up(std::optional<Color> next_mover) {
    const auto apply = [&] {
      if (!started_) place_handicap(next_mover);
      if (pending_.cleared.any() || pending_.to_move) game_.set_up(pending_);
    };
    last_set_up_ != nullptr ? at_property(*last_set_up_, apply) : apply();
    started_ = true;
    pending_ = {};
    last_set_up_ = nullptr;
  }

  /// Some servers give only the number of stones; others play them as Black's first moves.
  void place_handicap(std::optional<Color> next_mover) {
    if (info_.handicap == 0 || info_.is_ours) return;
    if (pending_.added[black].any()) {
      if (pending_.added[white].none()) game_.place_handicap(pending_.added[black]);
      pending_.to_move = pending_.to_move.value_or(white);
    } else if (next_mover != black) {
      game_.place_handicap(fixed_handicap(game_.layout(), info_.handicap));
    }
  }

  const Tree& tree_;
  const GameInfo& info_;
  Game game_;
  Notes notes_;
  std::vector<std::string> warnings_;
  int fouls_ = 0;
  int stop_before_;
  SetUp pending_;
  const Property* last_set_up_ = nullptr;
  bool started_ = false;
};

}  // namespace

Replayed replay(const Tree& tree, NodeId node, const GameSpec& in_force, int stop_before) {
  const std::vector<NodeId> line = tree.path_to(tree.end_of_line(node));
  const GameInfo info = read_game_info(tree, line, in_force);
  return Replay(tree, info, stop_before).run(line, node);
}

Replayed read(std::string_view file, const GameSpec& in_force, int stop_before) {
  const auto [tree, warnings, is_whole] = parse(file);
  Replayed replayed = replay(tree, tree.end_of_line(tree.games().front()), in_force, stop_before);
  replayed.warnings.insert(replayed.warnings.begin(), warnings.begin(), warnings.end());
  return replayed;
}

}  // namespace fafnir::sgf
