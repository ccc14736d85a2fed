#include "gtp/clients/gogui_graphics.h"

#include <fmt/ranges.h>

#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

class Drawing {
 public:
  explicit Drawing(const Game& game) {
    mark("COLOR red", game.layout().treasures);
    mark("CIRCLE", game.layout().treasures);
  }

  void add(std::string line) { lines_.push_back(std::move(line)); }
  void mark(std::string_view how, const Bitboard& points) {
    if (points.any()) add(fmt::format("{} {}", how, to_string(points)));
  }
  void label(Point point, std::string_view text) {
    add(fmt::format("LABEL {} {}", to_string(point), text));
  }
  void shade(const Bitboard& points, const OwnerMap& owner_map) {
    std::string line = "INFLUENCE";
    for (const Point point : points) {
      line += fmt::format(" {} {:.2f}", to_string(point), owner_map.ownership(black, point));
    }
    add(line);
  }
  /// GoGui can draw no pass, so the line ends at the first.
  void play_out(Color mover, std::span<const Move> moves) {
    std::string line;
    for (const Move move : moves) {
      if (move.is_pass()) break;
      line += fmt::format(" {} {}", to_string(mover)[0], to_string(move));
      mover = opponent(mover);
    }
    if (!line.empty()) add("VAR" + line);
  }
  std::string with_text(std::string_view text) {
    add(fmt::format("TEXT {}", text));
    return fmt::format("{}", fmt::join(lines_, "\n"));
  }

 private:
  std::vector<std::string> lines_;
};

std::string summary(const Report& report) {
  const Candidate& best = report.candidates.front();
  return fmt::format("{} {}: wins {:.0f}%, leads by {:.1f} ({} playouts)",
                     player_name(report.mover), to_string(best.move), 100 * best.win_rate,
                     best.score_lead, report.playouts);
}

}  // namespace

std::string board_graphics(const Game& game) {
  const Position& position = game.position();
  const Layout& layout = game.layout();
  Drawing drawing(game);
  if (!layout.dragons) {
    return drawing.with_text(layout.treasures.any() ? "Surround a red treasure to win" : "Go");
  }
  const Bitboard legal = game.is_over() ? Bitboard{} : game.legal_points(position.to_move());
  drawing.mark("COLOR #9fd89f", legal);
  // GoGui clears its status line after the engine's move, so the nests show the eggs too.
  const Bitboard nests = (layout.nests[black] | layout.nests[white]) & position.empty();
  drawing.mark("COLOR #fff0a0", nests - legal);
  drawing.mark("COLOR #50c050", nests & legal);
  for (const Point nest : reading_order(nests)) {
    const auto eggs = [&](Color color) {
      return layout.nests[color].contains(nest) ? std::to_string(position.eggs(color)) : "-";
    };
    drawing.label(nest, eggs(black) + ':' + eggs(white));
  }
  return drawing.with_text(
      fmt::format("Eggs left: Black {}, White {}", position.eggs(black), position.eggs(white)));
}

std::string live_graphics(const Game& game, const Report& report) {
  Drawing drawing(game);
  drawing.shade(game.layout().open, report.owner_map);
  drawing.play_out(report.mover, std::span(report.candidates.front().variation).first(1));
  return drawing.with_text(summary(report));
}

std::string ownership_graphics(const Game& game, const OwnerMap& owner_map) {
  Drawing drawing(game);
  drawing.shade(game.layout().open, owner_map);
  return drawing.with_text("Expected owner of each point");
}

std::string best_moves_graphics(const Game& game, const Report& report) {
  constexpr std::size_t most_shown = 8;
  Drawing drawing(game);
  drawing.mark("COLOR #6cc4f0", Bitboard::of(report.candidates.front().move));
  for (std::size_t i = 0; i < std::min(most_shown, report.candidates.size()); ++i) {
    const Candidate& candidate = report.candidates[i];
    if (candidate.move.is_pass() || (i > 0 && candidate.visits == 0)) continue;
    drawing.label(candidate.move.point(), fmt::format("{:.0f}", 100 * candidate.win_rate));
  }
  return drawing.with_text(summary(report));
}

std::string variation_graphics(const Game& game, const Report& report) {
  Drawing drawing(game);
  drawing.play_out(report.mover, report.candidates.front().variation);
  return drawing.with_text(summary(report));
}

std::string dead_stones_graphics(const Game& game, const StoneStatus& status) {
  Drawing drawing(game);
  drawing.mark("MARK", status.dead);
  drawing.mark("SQUARE", status.seki);
  return drawing.with_text(fmt::format("{} dead (crosses), {} in seki (squares)",
                                       status.dead.count(), status.seki.count()));
}

std::string dragon_graphics(const Game& game, const std::vector<Dragon>& dragons) {
  constexpr std::array<std::string_view, 6> tints{"#e69f00", "#56b4e9", "#009e73",
                                                  "#f0e442", "#0072b2", "#cc79a7"};
  Drawing drawing(game);
  std::vector<std::string> legend;
  for (const Dragon& dragon : dragons) {
    drawing.mark(fmt::format("COLOR {}", tints[legend.size() % tints.size()]), dragon.stones);
    const std::string number = std::to_string(legend.size() + 1);
    drawing.label(reading_order(dragon.stones).front(), number);
    legend.push_back(number + " " + dragon.name);
  }
  return drawing.with_text(legend.empty() ? "No dragons"
                                          : fmt::format("{}", fmt::join(legend, ", ")));
}

std::string treasure_graphics(const Game& game, const OwnerMap& owner_map) {
  Drawing drawing(game);
  for (const Point treasure : game.layout().treasures) {
    const float by_black = owner_map.captured(black, treasure);
    const float by_white = owner_map.captured(white, treasure);
    drawing.label(treasure, fmt::format("{}{:.0f}", by_black >= by_white ? 'B' : 'W',
                                        100 * std::max(by_black, by_white)));
  }
  const Position& position = game.position();
  drawing.mark("COLOR orange", position.winning_points(black) | position.winning_points(white));
  return drawing.with_text(game.layout().treasures.any()
                               ? "Percent of playouts in which it falls; orange takes one at once"
                               : "No treasures");
}

}  // namespace fafnir::gtp
