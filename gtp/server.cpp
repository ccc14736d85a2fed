#include "gtp/server.h"

#include <spdlog/spdlog.h>

#include <utility>

#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"

namespace fafnir::gtp {
namespace {

const std::vector<CommandEntry>& command_table() {
  static const std::vector<CommandEntry> table = [] {
    std::vector<CommandEntry> all;
    for (const CommandGroup& group :
         {admin_commands(), game_commands(), query_commands(), time_commands(), variant_commands(),
          rules_commands(), analysis_commands(), gogui_commands(), page_commands()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return table;
}

/// Clients compare these with the specification's, letter for letter.
std::string_view standard_text(Refusal::Kind kind) {
  switch (kind) {
    case Refusal::Kind::syntax:
      return "syntax error";
    case Refusal::Kind::illegal_move:
      return "illegal move";
    case Refusal::Kind::unacceptable_size:
      return "unacceptable size";
    case Refusal::Kind::cannot_undo:
      return "cannot undo";
    case Refusal::Kind::board_not_empty:
      return "board not empty";
    case Refusal::Kind::stone_count:
      return "invalid number of stones";
    case Refusal::Kind::vertex_list:
      return "bad vertex list";
    case Refusal::Kind::cannot_load:
      return "cannot load file";
    case Refusal::Kind::disk_failure:
    case Refusal::Kind::other:
      break;
  }
  return {};
}

}  // namespace

Server::Server(const Options& options, Streams streams)
    : streams_(std::move(streams)),
      reader_(streams_.in),
      engine_(options, {std::bind_front(&Server::announce, this)}),
      listener_{[this] { return is_interrupted(); }} {
  if (options.sabaki) sabaki_.emplace(session(), std::bind_front(&Server::announce, this));
}

void Server::run() {
  while (is_open_) {
    const auto line = reader_.next();
    if (!line) return;
    answer(*line);
  }
}

void Server::answer(std::string_view line) {
  constexpr std::size_t enough_for_an_id = 100;
  const bool is_too_long = line.size() > longest_line;
  if (is_too_long) line = line.substr(0, enough_for_an_id);
  std::optional<Command> command = parse_command(line);
  if (!command && !is_too_long) return;
  spdlog::debug("<< {}", line);
  id_ = command ? command->id : "";
  try {
    if (is_too_long) throw Refusal("the line is longer than 1 MB");
    const std::string reply = dispatch(*command);
    engine_.notice_changes();
    finish_reply('=', reply);
  } catch (const Refusal& refusal) {
    refuse(refusal);
  } catch (const std::bad_alloc&) {
    refuse(Refusal("out of memory: try a smaller --memory"));
  }
  engine_.ponder_if_due();
}

std::string Server::dispatch(Command& command) {
  for (const CommandEntry& entry : command_table()) {
    if (entry.name != command.name) continue;
    if (command.arguments.size() > static_cast<std::size_t>(entry.most_arguments)) {
      throw Refusal(Refusal::Kind::syntax,
                    command.name + " takes at most " + counted(entry.most_arguments, "argument"));
    }
    return entry.handler(*this, command.arguments);
  }
  throw Refusal("unknown command");
}

void Server::refuse(const Refusal& refusal) {
  const std::string_view text = standard_text(refusal.kind());
  if (text.empty()) return finish_reply('?', refusal.what());
  streams_.err(fmt::format("{}: {}\n", text, refusal.what()));
  finish_reply('?', text);
}

void Server::finish_reply(char sign, std::string_view text) {
  if (std::exchange(is_streaming_, false)) {
    send(text.empty() ? "\n" : fmt::format("{}\n\n", text));
  } else {
    send(fmt::format("{}{} {}\n\n", sign, id_, text));
  }
}

void Server::begin_stream() {
  is_streaming_ = true;
  send(fmt::format("={} \n", id_));
}

void Server::stream(const std::string& line) {
  if (!line.empty()) send(line + '\n');
}

void Server::send(const std::string& text) {
  spdlog::debug(">> {}", trimmed(text));
  if (!streams_.out(text)) is_open_ = false;
}

void Server::play(Color color, Move move) {
  sabaki_ ? sabaki_->play(color, move) : session().play(color, move);
}

void Server::undo(int moves) { sabaki_ ? sabaki_->undo(moves) : session().undo(moves); }

std::optional<Move> Server::make_move(const Request& request) {
  return engine_.make_move(request, [&](Move move) { play(request.mover, move); });
}

std::vector<std::string_view> Server::listed_commands() const {
  std::vector<std::string_view> names;
  for (const CommandEntry& entry : command_table()) {
    if (entry.listed_in_plain_go || !game().spec().variant.is_plain_go())
      names.push_back(entry.name);
  }
  return names;
}

Request Server::request_for(Color mover) {
  Request request{mover};
  request.listener = listener_;
  if (sabaki_) request.unplayable = sabaki_->points_to_avoid(mover);
  return request;
}

}  // namespace fafnir::gtp
