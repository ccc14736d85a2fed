// What a client needs that knows no rules and shares no files, such as the browser page.

#include "gtp/commands/command_groups.h"
#include "gtp/format/assessment.h"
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
  return assessment_json(server.session(), server.engine().consider(request));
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
  server.session().resign(arguments.color());
  return {};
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
      {"fafnir-resign", 1, resign},
      {"fafnir-level", 1, level},
  };
}

}  // namespace fafnir::gtp
