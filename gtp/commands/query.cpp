// Commands that look at the game and count it.

#include <fmt/format.h>

#include "engine/endgame/result.h"
#include "engine/system/files.h"
#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"
#include "rules/diagram.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

std::string showboard(Server& server, Arguments& /*arguments*/) {
  return '\n' + diagram(server.game().position());
}

std::string all_legal(Server& server, Arguments& arguments) {
  return to_string(server.game().legal_points(arguments.color()));
}

std::string is_legal(Server& server, Arguments& arguments) {
  const Color color = arguments.color();
  try {
    return server.game().why_illegal(color, arguments.move()) ? "0" : "1";
  } catch (const Refusal& refusal) {
    if (refusal.kind() != Refusal::Kind::illegal_move) throw;
    return "0";
  }
}

std::string list_stones(Server& server, Arguments& arguments) {
  return to_string(server.game().position().stones(arguments.color()));
}

std::string captures(Server& server, Arguments& arguments) {
  return std::to_string(server.game().position().prisoners(arguments.color()));
}

std::string get_komi(Server& server, Arguments& /*arguments*/) {
  return fmt::format("{}", server.game().komi());
}

std::string query_boardsize(Server& server, Arguments& /*arguments*/) {
  const BoardSize size = server.game().layout().size;
  return size.is_square() ? std::to_string(size.width)
                          : fmt::format("{} {}", size.width, size.height);
}

std::string final_score(Server& server, Arguments& /*arguments*/) {
  return result_of(server.game(), server.session().scorer());
}

std::string final_status_list(Server& server, Arguments& arguments) {
  const std::string wanted = lower_case(arguments.word("a status"));
  if (wanted != "alive" && wanted != "dead" && wanted != "seki") {
    throw Refusal(Refusal::Kind::syntax, quote(wanted) + " is not alive, dead or seki");
  }
  const StoneStatus status = server.session().scorer().final_score(server.game()).status;
  if (wanted == "dead") return to_string(status.dead);
  if (wanted == "seki") return to_string(status.seki);
  return to_string(server.game().position().occupied() - status.dead - status.seki);
}

/// One would end the reply. To SGF, the escaped space that takes its place is as good as nothing.
std::string without_empty_lines(std::string_view text) {
  std::string reply;
  while (!text.empty()) {
    const std::string_view whole = text;
    const bool is_blank = take_line(text).empty();
    reply.append(is_blank ? "\\ " : whole.substr(0, whole.find_first_of("\r\n"))).push_back('\n');
  }
  reply.pop_back();
  return reply;
}

std::string printsgf(Server& server, Arguments& arguments) {
  const std::string path = arguments.rest();
  if (path.empty() || path == "-") return without_empty_lines(server.session().sgf());
  system::replace_file(path, server.session().sgf() + '\n');
  return {};
}

}  // namespace

CommandGroup query_commands() {
  return {
      {"showboard", 0, showboard},
      {"all_legal", 1, all_legal},
      {"is_legal", 2, is_legal},
      {"list_stones", 1, list_stones},
      {"captures", 1, captures},
      {"get_komi", 0, get_komi},
      {"query_boardsize", 0, query_boardsize},
      {"final_score", 0, final_score},
      {"final_status_list", 1, final_status_list},
      {"printsgf", CommandEntry::any_number, printsgf},
  };
}

}  // namespace fafnir::gtp
