// The streaming analysis of Leela Zero and KataGo.

#include <algorithm>

#include "gtp/commands/command_groups.h"
#include "gtp/format/analysis.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::gtp {
namespace {

struct Analysis {
  Request request;
  AnalysisFormat format;
};

bool read_switch(Arguments& arguments) {
  const std::string value = lower_case(arguments.word("true or false"));
  if (value == "true" || value == "false") return value == "true";
  throw Refusal(Refusal::Kind::syntax, quote(value) + " is not true or false");
}

double read_interval(Arguments& arguments) {
  constexpr double centiseconds = 100;
  return std::max(1.0, arguments.number("the interval", 0, 1e9)) / centiseconds;
}

/// `COLOR VERTEX,VERTEX,... PLIES`.
Restriction read_named_moves(Arguments& arguments, BoardSize size) {
  Restriction named{{arguments.color(), {}, 0}, false};
  const std::string list = arguments.word("a list of vertices");
  for (const std::string_view vertex : split(list, ",")) {
    const Move move = parse_move(vertex);
    if (!move.is_pass() && !size.contains(move.point())) {
      throw Refusal(Refusal::Kind::syntax, to_string(move) + " is off the board");
    }
    named.bans_pass = named.bans_pass || move.is_pass();
    named.ban.points |= Bitboard::of(move);
  }
  named.ban.plies = arguments.integer("the depth", 1, any_int);
  return named;
}

/// Several lists of allowed moves for one player add up.
void allow(std::optional<Restriction>& all_else, const Restriction& allowed, BoardSize size) {
  if (!all_else) all_else = {{allowed.ban.color, Bitboard::whole(size), allowed.ban.plies}, true};
  all_else->ban.points -= allowed.ban.points;
  all_else->bans_pass = all_else->bans_pass && !allowed.bans_pass;
}

void read_format_option(const std::string& key, Arguments& arguments, AnalysisFormat& format) {
  if (key == "minmoves") {
    format.min_moves = arguments.integer(key, 0, any_int);
  } else if (key == "maxmoves") {
    format.max_moves = arguments.integer(key, 1, any_int);
  } else if (key == "ownership") {
    format.ownership = read_switch(arguments);
  } else if (key == "rootInfo") {
    format.root_info = read_switch(arguments);
  } else if (key == "ownershipStdev" || key == "movesOwnership" || key == "movesOwnershipStdev" ||
             key == "pvVisits" || key == "pvEdgeVisits" || key == "noResultValue") {
    read_switch(arguments);  // KataGo's extras. Clients that ask for them do without.
  } else {
    throw Refusal(Refusal::Kind::syntax, "unknown analysis option " + quote(key));
  }
}

/// `[COLOR] [INTERVAL] [KEY VALUE]...`
Analysis read_analysis(Server& server, Arguments& arguments, Dialect dialect) {
  const Position& position = server.game().position();
  const BoardSize size = position.layout().size;
  const Color mover = to_color(arguments.peek()) ? arguments.color() : position.to_move();
  Analysis analysis{server.request_for(mover), {dialect}};
  Request& request = analysis.request;
  request.listener.interval = to_number(arguments.peek()) ? read_interval(arguments) : 1;

  ByColor<std::optional<Restriction>> not_allowed;
  while (!arguments.empty()) {
    const std::string key = arguments.word("an option");
    if (key == "interval") {
      request.listener.interval = read_interval(arguments);
    } else if (key == "avoid") {
      request.restrictions.push_back(read_named_moves(arguments, size));
    } else if (key == "allow") {
      const Restriction allowed = read_named_moves(arguments, size);
      allow(not_allowed[allowed.ban.color], allowed, size);
    } else {
      read_format_option(key, arguments, analysis.format);
    }
  }
  for (const auto& restriction : not_allowed.values) {
    if (restriction) request.restrictions.push_back(*restriction);
  }
  return analysis;
}

Request begin_analysis(Server& server, Arguments& arguments, Dialect dialect) {
  Analysis analysis = read_analysis(server, arguments, dialect);
  analysis.request.listener.on_report = [&server, format = analysis.format](const Report& report) {
    server.stream(analysis_line(report, server.game().layout().size, format));
  };
  server.begin_stream();
  return analysis.request;
}

template <Dialect Spoken>
std::string analyze(Server& server, Arguments& arguments) {
  Request request = begin_analysis(server, arguments, Spoken);
  request.listener.wants_stop = [&server] { return server.has_next_line(); };
  server.engine().analyze(request);
  return {};
}

template <Dialect Spoken>
std::string genmove_analyze(Server& server, Arguments& arguments) {
  const Request request = begin_analysis(server, arguments, Spoken);
  return "play " + choice_to_string(server.make_move(request));
}

}  // namespace

CommandGroup analysis_commands() {
  return {
      {"lz-analyze", CommandEntry::any_number, analyze<Dialect::leela_zero>},
      {"kata-analyze", CommandEntry::any_number, analyze<Dialect::katago>},
      {"lz-genmove_analyze", CommandEntry::any_number, genmove_analyze<Dialect::leela_zero>},
      {"kata-genmove_analyze", CommandEntry::any_number, genmove_analyze<Dialect::katago>},
  };
}

}  // namespace fafnir::gtp
