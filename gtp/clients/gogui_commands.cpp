// GoGui: its extensions, its ruler for variants, and the entries of its analyze menu.

#include <fmt/format.h>

#include <algorithm>

#include "engine/endgame/result.h"
#include "gtp/clients/gogui_graphics.h"
#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

std::string acknowledge(Server& /*server*/, Arguments& /*arguments*/) { return {}; }

std::string title(Server& server, Arguments& /*arguments*/) {
  return fmt::format("{} - Fafnir", server.game().spec().variant.title);
}

std::string setup(Server& server, Arguments& arguments) {
  SetUp change;
  while (!arguments.empty()) {
    const Color color = arguments.color();
    const Point point = parse_point(arguments.word("a vertex"));
    if (change.added[color].contains(point)) throw Refusal(to_string(point) + " is given twice");
    change.added[color].add(point);
  }
  server.session().set_up(change);
  return {};
}

std::string setup_player(Server& server, Arguments& arguments) {
  server.session().set_up({{}, {}, arguments.color()});
  return {};
}

std::string play_sequence(Server& server, Arguments& arguments) {
  std::vector<std::pair<Color, Move>> moves;
  while (!arguments.empty()) {
    const Color color = arguments.color();
    moves.emplace_back(color, arguments.move());
  }
  server.session().play_all(moves);
  return {};
}

std::string game_id(Server& server, Arguments& /*arguments*/) {
  return capitalized(server.game().spec().variant.name);
}

std::string board_size(Server& server, Arguments& /*arguments*/) {
  const BoardSize size = server.game().layout().size;
  return std::to_string(std::max(size.width, size.height));
}

std::string board(Server& server, Arguments& /*arguments*/) {
  const Position& position = server.game().position();
  const BoardSize size = position.layout().size;
  std::string rows;
  for (const Point point : reading_order(Bitboard::whole(size))) {
    if (!rows.empty()) rows += point.x() == 0 ? '\n' : ' ';
    rows += position.stones(black).contains(point)   ? 'X'
            : position.stones(white).contains(point) ? 'O'
            : position.empty().contains(point)       ? '.'
                                                     : '?';
  }
  return rows;
}

std::string captured_count(Server& server, Arguments& /*arguments*/) {
  const Position& position = server.game().position();
  return fmt::format("{} {}", position.prisoners(black), position.prisoners(white));
}

std::string side_to_move(Server& server, Arguments& /*arguments*/) {
  return to_string(server.game().position().to_move());
}

/// To GoGui, an empty list means that the game is over.
std::string legal_moves(Server& server, Arguments& /*arguments*/) {
  const Game& game = server.game();
  if (game.is_over()) return {};
  const Bitboard legal = game.legal_points(game.position().to_move());
  return legal.any() ? to_string(legal) + " pass" : "pass";
}

std::string board_gfx(Server& server, Arguments& /*arguments*/) {
  return board_graphics(server.game());
}

std::string final_result(Server& server, Arguments& /*arguments*/) {
  return (server.game().is_over() ? "" : "If the game ended now: ") +
         explain_result(server.game(), server.session().scorer());
}

/// Only GoGui's window asks for this, and no other client wants graphics on stderr.
std::string analyze_commands(Server& server, Arguments& /*arguments*/) {
  server.listener().interval = 0.25;
  server.listener().on_report = [&server](const Report& report) {
    server.announce("gogui-gfx:\n" + live_graphics(server.game(), report) + '\n');
  };
  return "gfx/Ownership/fafnir-show_ownership\n"
         "gfx/Best Moves/fafnir-show_best_moves\n"
         "gfx/Principal Variation/fafnir-show_variation\n"
         "gfx/Dead Stones/fafnir-show_dead_stones\n"
         "gfx/Dragons/fafnir-show_dragons\n"
         "gfx/Treasure Danger/fafnir-show_treasure_danger\n"
         "string/Dragon Names/fafnir-dragons\n"
         "string/Story/fafnir-story\n"
         "string/Final Score/final_score\n"
         "string/Show Board/showboard";
}

std::string show_ownership(Server& server, Arguments& /*arguments*/) {
  return ownership_graphics(server.game(),
                            server.session().scorer().life_status(server.game()).owner_map);
}

template <std::string (*Draw)(const Game&, const Report&)>
std::string show_search(Server& server, Arguments& /*arguments*/) {
  const Position& position = server.game().position();
  if (position.winner()) return board_graphics(server.game());
  return Draw(server.game(), server.engine().consider(server.request_for(position.to_move())));
}

std::string show_dead_stones(Server& server, Arguments& /*arguments*/) {
  return dead_stones_graphics(server.game(),
                              server.session().scorer().final_score(server.game()).status);
}

std::string show_dragons(Server& server, Arguments& /*arguments*/) {
  return dragon_graphics(server.game(), server.session().dragon_history().dragons());
}

std::string show_treasure_danger(Server& server, Arguments& /*arguments*/) {
  constexpr int playouts = 1024;
  const Position& position = server.game().position();
  if (position.winner()) return board_graphics(server.game());
  return treasure_graphics(server.game(),
                           playout_ownership(position, server.engine().kernels(), playouts, true));
}

}  // namespace

CommandGroup gogui_commands() {
  return {
      {"gogui-interrupt", 0, acknowledge},
      {"gogui-title", 0, title},
      {"gogui-setup", CommandEntry::any_number, setup},
      {"gogui-setup_player", 1, setup_player},
      {"gogui-play_sequence", CommandEntry::any_number, play_sequence},
      {"gogui-rules_game_id", 0, game_id, false},
      {"gogui-rules_board_size", 0, board_size, false},
      {"gogui-rules_board", 0, board, false},
      {"gogui-rules_captured_count", 0, captured_count, false},
      {"gogui-rules_side_to_move", 0, side_to_move, false},
      {"gogui-rules_legal_moves", 0, legal_moves, false},
      {"gogui-rules_board_gfx", 0, board_gfx, false},
      {"gogui-rules_final_result", 0, final_result, false},
      {"gogui-analyze_commands", 0, analyze_commands},
      {"fafnir-show_ownership", 0, show_ownership},
      {"fafnir-show_best_moves", 0, show_search<best_moves_graphics>},
      {"fafnir-show_variation", 0, show_search<variation_graphics>},
      {"fafnir-show_dead_stones", 0, show_dead_stones},
      {"fafnir-show_dragons", 0, show_dragons},
      {"fafnir-show_treasure_danger", 0, show_treasure_danger},
  };
}

}  // namespace fafnir::gtp
