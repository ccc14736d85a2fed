#pragma once

#include <string>

#include "gtp/server.h"
#include "rules/base/text.h"
#include "tests/support/games.h"

namespace fafnir::test {

/// A GTP server in this process, with strings for its streams.
class Client {
 public:
  explicit Client(std::string_view arguments = "")
      : server_(options_from("--playouts 300 " + std::string(arguments)), streams()) {}

  /// The whole reply, without the empty line that ends it.
  std::string send(std::string_view line) {
    out.clear();
    server_.answer(line);
    return out.substr(0, out.rfind("\n\n"));
  }

  /// The text of a reply, which must be a success.
  std::string ask(std::string_view line) {
    const std::string reply = send(line);
    if (!reply.starts_with('=')) throw std::runtime_error(std::string(line) + ": " + reply);
    return reply.substr(reply.find(' ') + 1);
  }

  /// Commands with semicolons between; returns the last reply's text.
  std::string ask_all(std::string_view lines) {
    std::string reply;
    for (const std::string_view line : split(lines, ";")) reply = ask(line);
    return reply;
  }

  /// Serves all that `input` supplies.
  void run() { server_.run(); }
  const Game& game() const { return server_.game(); }

  gtp::LineReader::Source input = [](std::string& /*buffer*/, bool wait) { return !wait; };
  std::string out;
  std::string err;
  bool stdout_is_open = true;

 private:
  gtp::Streams streams() {
    return {[this](std::string& buffer, bool wait) { return input(buffer, wait); },
            [this](std::string_view text) {
              out += text;
              return stdout_is_open;
            },
            [this](std::string_view text) { err += text; }};
  }

  gtp::Server server_;
};

}  // namespace fafnir::test
