// What a client needs that knows no rules and shares no files, such as the browser page.

#include "gtp/commands/command_groups.h"
#include "gtp/format/assessment.h"
#include "gtp/format/json_text.h"
#include "gtp/format/record.h"
#include "gtp/format/review.h"
#include "gtp/format/state.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

std::string report_state(Server& server, Arguments& /*arguments*/) {
  return state_json(server.session());
}

std::string assess(Server& server, Arguments& arguments) {
  Request request = server.request_for(server.game().position().to_move());
  if (!arguments.empty()) request.playouts = arguments.integer("the playouts", 1, any_int);
  if (server.game().is_over()) return assessment_json(server.session());
  return assessment_json(server.engine(), server.engine().consider(request));
}

std::string read_sgf(Server& server, Arguments& arguments) {
  server.engine().forget_searches();  // The record may need the room.
  server.session().read_sgf(arguments.decoded_rest());
  return {};
}

std::string rename_dragon(Server& server, Arguments& arguments) {
  const Point stone = parse_point(arguments.word("a vertex"));
  server.session().rename_dragon(stone, trimmed(arguments.decoded_rest()));
  return {};
}

std::string resign(Server& server, Arguments& arguments) {
  const Color loser = arguments.color();
  const bool is_on_time = arguments.peek() == "time";
  if (!arguments.empty() && !is_on_time)
    throw Refusal(Refusal::Kind::syntax, "only 'time' may follow the colour");
  server.session().concede(loser, is_on_time ? 'T' : 'R');
  return {};
}

std::string inspect(Server& /*server*/, Arguments& arguments) {
  const std::string file = arguments.decoded_rest();
  return json_text(refusing_as(Refusal::Kind::cannot_load, [&] { return inspection_json(file); }));
}

std::string go_to(Server& server, Arguments& arguments) {
  server.session().go_to(arguments.integer("the node", 0, any_int));
  return {};
}

std::string take_back(Server& server, Arguments& arguments) {
  server.session().take_back(arguments.integer("the number of moves", 0, any_int));
  return {};
}

std::string name_player(Server& server, Arguments& arguments) {
  const Color color = arguments.color();
  server.session().name_player(color, arguments.decoded_rest());
  return {};
}

std::string agree_on_dead(Server& server, Arguments& arguments) {
  server.session().agree_on_dead(parse_points(arguments.rest()));
  return {};
}

std::string review(Server& server, Arguments& arguments) {
  const int moves = arguments.integer("the number of moves", 1, any_int);
  Request request = server.request_for(black);
  request.playouts =
      arguments.empty() ? default_review_playouts : arguments.integer("the playouts", 1, any_int);
  // One interrupt is for the whole review, and not just for the search in hand.
  bool is_interrupted = false;
  request.listener.wants_stop = [&] {
    return is_interrupted = is_interrupted || server.is_interrupted();
  };
  const auto reviews = review_moves(server.engine(), server.game(), moves, request, [&] {
    if (is_interrupted) throw Refusal("interrupted");
  });
  return json_text(review_json(reviews, server.game().layout().size));
}

std::string level(Server& server, Arguments& arguments) {
  if (arguments.empty()) return std::to_string(server.engine().level().number());
  server.engine().set_level(Level(arguments.integer("the level", 1, Level::top)));
  return {};
}

}  // namespace

CommandGroup page_commands() {
  return {
      {"fafnir-state", 0, report_state},
      {"fafnir-assess", 1, assess},
      {"fafnir-readsgf", CommandEntry::any_number, read_sgf},
      {"fafnir-rename", CommandEntry::any_number, rename_dragon},
      {"fafnir-resign", 2, resign},
      {"fafnir-inspect", CommandEntry::any_number, inspect},
      {"fafnir-goto", 1, go_to},
      {"fafnir-take_back", 1, take_back},
      {"fafnir-player", CommandEntry::any_number, name_player},
      {"fafnir-dead", CommandEntry::any_number, agree_on_dead},
      {"fafnir-review", 2, review},
      {"fafnir-level", 1, level},
  };
}

}  // namespace fafnir::gtp
