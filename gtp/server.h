#pragma once

#include <functional>
#include <span>

#include "engine/engine.h"
#include "gtp/clients/sabaki.h"
#include "gtp/command.h"
#include "gtp/line_reader.h"
#include "rules/base/refusal.h"

namespace fafnir::gtp {

/// The three streams to a client.
struct Streams {
  LineReader::Source in;
  /// False if the client has gone.
  std::function<bool(std::string_view)> out;
  std::function<void(std::string_view)> err;
};

class Server;

struct CommandEntry {
  static constexpr int any_number = std::numeric_limits<int>::max();

  std::string_view name;
  int most_arguments;
  /// Returns the reply, which must hold no empty line, or throws a Refusal.
  std::string (*handler)(Server& server, Arguments& arguments);
  /// GoGui locks its size, handicap and score menus if it sees some commands.
  bool listed_in_plain_go = true;
};

/// Answers one client's commands.
class Server {
 public:
  Server(const Options& options, Streams streams);

  /// Until `quit`, the end of input or the loss of the client.
  void run();
  void answer(std::string_view line);

  // For the handlers.

  Engine& engine() { return engine_; }
  GameSession& session() { return engine_.session(); }
  const Game& game() const { return engine_.game(); }
  /// These three go through Sabaki's repairs, if it is the client.
  void play(Color color, Move move);
  void undo(int moves);
  std::optional<Move> make_move(const Request& request);

  std::vector<std::string_view> listed_commands() const;
  void quit() { is_open_ = false; }

  /// Starts a reply that comes line by line. The handler's result is its last line.
  void begin_stream();
  void stream(const std::string& line);
  bool has_next_line() { return !is_open_ || reader_.is_ready(); }

  /// By Esc in GoGui, or by the loss of the client.
  bool is_interrupted() { return !is_open_ || reader_.take_interrupt(); }
  /// A request that an interrupt cuts short.
  Request request_for(Color mover);
  /// Follows the searches of all such requests.
  SearchListener& listener() { return listener_; }
  /// On stderr.
  void announce(std::string_view line) const { streams_.err(std::string(line) + '\n'); }

 private:
  std::string dispatch(Command& command);
  void refuse(const Refusal& refusal);
  void finish_reply(char sign, std::string_view text);
  void send(const std::string& text);

  Streams streams_;
  LineReader reader_;
  Engine engine_;
  std::optional<SabakiSync> sabaki_;
  SearchListener listener_;
  std::string id_;
  bool is_open_ = true;
  bool is_streaming_ = false;
};

}  // namespace fafnir::gtp
