// Commands that set a game up and play it.

#include <fmt/format.h>

#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

using Kind = Refusal::Kind;

int read_side(Arguments& arguments) {
  const int side = arguments.integer("the size", -any_int, any_int);
  if (side >= min_board_side && side <= max_board_side) return side;
  throw Refusal(Kind::unacceptable_size, fmt::format("a board has {} to {} lines, not {}",
                                                     min_board_side, max_board_side, side));
}

std::string boardsize(Server& server, Arguments& arguments) {
  GameSpec spec = server.session().agreement();
  spec.size.width = read_side(arguments);
  spec.size.height = arguments.empty() ? spec.size.width : read_side(arguments);
  refusing_as(Kind::unacceptable_size, [&] { server.session().start(spec); });
  return {};
}

/// A record's size stays, as clients expect, unless the agreed game cannot be played on it.
std::string clear_board(Server& server, Arguments& /*arguments*/) {
  try {
    server.session().start(server.session().next_game());
  } catch (const Refusal&) {
    server.session().start(server.session().agreement());
  }
  return {};
}

std::string komi(Server& server, Arguments& arguments) {
  server.session().set_komi(arguments.word("the komi"));
  return {};
}

template <Bitboard (*Choose)(const Layout&, int)>
std::string place_handicap(Server& server, Arguments& arguments) {
  const int number = arguments.integer("the number of stones", -any_int, any_int);
  const Bitboard stones = Choose(server.game().layout(), number);
  server.session().place_handicap(stones);
  return to_string(stones);
}

std::string set_free_handicap(Server& server, Arguments& arguments) {
  try {
    const Bitboard stones = parse_points(arguments.rest());
    if (!stones.several()) throw Refusal("a handicap is at least two stones");
    server.session().place_handicap(stones, /*may_be_set_up=*/true);
  } catch (const Refusal& refusal) {
    if (refusal.kind() == Kind::board_not_empty) throw;
    throw Refusal(Kind::vertex_list, refusal.what());
  }
  return {};
}

std::string play(Server& server, Arguments& arguments) {
  const Color color = arguments.color();
  server.play(color, arguments.move());
  return {};
}

std::string genmove(Server& server, Arguments& arguments) {
  return choice_to_string(server.make_move(server.request_for(arguments.color())));
}

std::string reg_genmove(Server& server, Arguments& arguments) {
  return choice_to_string(server.engine().suggest_move(server.request_for(arguments.color())));
}

std::string genmove_cleanup(Server& server, Arguments& arguments) {
  Request request = server.request_for(arguments.color());
  request.ending = Ending::clean_up;
  return choice_to_string(server.make_move(request));
}

std::string undo(Server& server, Arguments& arguments) {
  const int most = static_cast<int>(10 * Game::most_turns);
  server.undo(arguments.empty() ? 1 : arguments.integer("the number of moves", 0, most));
  return {};
}

/// GTP has no quoting, so a name with spaces arrives as several words.
std::string loadsgf(Server& server, Arguments& arguments) {
  std::string path = arguments.word("a file name");
  while (arguments.size() > 1 || (!arguments.empty() && !to_number(arguments.peek()))) {
    path += ' ' + arguments.word("a file name");
  }
  const int stop_before = arguments.empty() ? any_int : arguments.integer("the move", 0, any_int);
  server.engine().forget_searches();  // The file may need the room.
  server.session().load_sgf(path, stop_before);
  return {};
}

}  // namespace

CommandGroup game_commands() {
  return {
      {"boardsize", 1, boardsize},
      {"rectangular_boardsize", 2, boardsize},
      {"clear_board", 0, clear_board},
      {"komi", 1, komi},
      {"fixed_handicap", 1, place_handicap<fixed_handicap>},
      {"place_free_handicap", 1, place_handicap<free_handicap>},
      {"set_free_handicap", CommandEntry::any_number, set_free_handicap},
      {"play", 2, play},
      {"genmove", 1, genmove},
      {"reg_genmove", 1, reg_genmove},
      {"kgs-genmove_cleanup", 1, genmove_cleanup},
      {"undo", 0, undo},
      {"gg-undo", 1, undo},
      {"loadsgf", CommandEntry::any_number, loadsgf},
  };
}

}  // namespace fafnir::gtp
