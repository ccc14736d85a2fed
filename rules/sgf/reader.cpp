#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"
#include "rules/sgf/file.h"
#include "rules/sgf/game_info.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

constexpr int most_fouls_named = 3;

Color read_player(std::string_view value) {
  const std::string name = compact(value);
  if (name == "1" || name == "2") return name == "1" ? black : white;
  return parse_color(name);
}

/// Plays the nodes of a main line. Set-ups are gathered until the next move, because servers
/// spread a handicap over several nodes.
class Replay {
 public:
  Replay(const GameInfo& info, int stop_before)
      : info_(info), game_(info.spec), stop_before_(stop_before) {}

  Record run(const MainLine& main_line) && {
    warnings_ = main_line.warnings;
    std::span<const Property> properties = main_line.properties;
    while (!properties.empty() && !stopped_) {
      const auto end =
          std::find_if(properties.begin(), properties.end(),
                       [&](const Property& next) { return next.node != properties.front().node; });
      const std::span<const Property> node(properties.begin(), end);
      for (const Property& property : node) at_property(property, [&] { gather_set_up(property); });
      for (const Property& property : node) play(property);
      for (const Property& property : node) take_note(property);
      properties = {end, properties.end()};
    }
    apply_set_up(std::nullopt);
    game_.declare_handicap(info_.handicap);
    const bool is_open = notes_.result == "?" || lower_case(notes_.result) == "void";
    if (stopped_ || is_open) notes_.result.clear();
    if (fouls_ > most_fouls_named) {
      warnings_.push_back(fmt::format("and {} more such moves", fouls_ - most_fouls_named));
    }
    return {std::move(game_), std::move(notes_), std::move(warnings_)};
  }

 private:
  std::string& comment() { return notes_.comments[game_.turns().size() - 1]; }

  void take_note(const Property& property) {
    if (stopped_) return;
    const auto text = [&] { return read_text(property.value); };
    if (property.is("C")) {
      append_line(started_ && last_set_up_ != nullptr ? pending_comment_ : comment(), text());
    }
    if (property.is("PB")) notes_.players[black] = text();
    if (property.is("PW")) notes_.players[white] = text();
    if (property.is("RE")) notes_.result = text();
    if (property.is("XN") && info_.is_ours) {
      const std::string names = text();
      const std::size_t colon = names.find(':');
      if (colon == std::string::npos) return;
      notes_.dragon_names[names.substr(0, colon)] = names.substr(colon + 1);
    }
  }

  void gather_set_up(const Property& property) {
    if (property.is("PL") && !compact(property.value).empty()) {
      pending_.to_move = read_player(property.value);
    } else if (property.is("AB") || property.is("AW") || property.is("AE")) {
      const Bitboard points = read_points(property.value, info_.spec.size);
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
    if (stopped_ || !(property.is("B") || property.is("W"))) return;
    const Color color = property.is("B") ? black : white;
    stopped_ = game_.move_count() + 1 >= stop_before_;
    if (stopped_) pending_.to_move = color;
    apply_set_up(color);
    if (stopped_) return;
    at_property(property, [&] { replay(color, read_move(property.value, info_.spec.size)); });
  }

  void replay(Color color, Move move) {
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
    if (!pending_comment_.empty()) append_line(comment(), std::exchange(pending_comment_, {}));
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

  const GameInfo& info_;
  Game game_;
  Notes notes_;
  std::vector<std::string> warnings_;
  int fouls_ = 0;
  int stop_before_;
  SetUp pending_;
  std::string pending_comment_;
  const Property* last_set_up_ = nullptr;
  bool started_ = false;
  bool stopped_ = false;
};

}  // namespace

Record read(std::string_view file, const GameSpec& in_force, int stop_before) {
  if (file.size() > largest_file) {
    throw Refusal(fmt::format("the file is larger than {} MB", largest_file >> 20));
  }
  const std::string text = decoded(file);
  const MainLine main_line = parse_main_line(text);
  const GameInfo info = read_game_info(main_line.properties, in_force);
  return Replay(info, stop_before).run(main_line);
}

}  // namespace fafnir::sgf
