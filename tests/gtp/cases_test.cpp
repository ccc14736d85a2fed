#include <regex>

#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

TEST_CASE("the regression files pass", "[cases]") {
  const std::string file = read_case(GENERATE("cases/rules.tst", "cases/endgame.tst"));
  Client client("--playouts 2000");
  std::string command;
  std::string reply;
  for (const std::string_view line : split(file, "\n")) {
    if (line.starts_with("#? [")) {
      const bool must_differ = line[4] == '!';
      const std::string pattern(line.begin() + (must_differ ? 5 : 4), line.end() - 1);
      CAPTURE(command, reply, line);
      CHECK(std::regex_match(reply, std::regex(pattern)) != must_differ);
    } else if (!line.starts_with('#')) {
      command = line;
      reply = client.ask(line);
    }
  }
}

/// Replays a recording. The engine does choose each move, but the game goes on with the recorded
/// one, so that the client's later commands fit. Returns the commands that were refused.
std::vector<std::string> replay(const std::string& name, Client& client) {
  const std::string file = read_case("cases/transcripts/" + name + ".gtp");
  std::vector<std::string> refused;
  std::string mover;
  for (const std::string_view line : split(file, "\n")) {
    const auto words = split(line);
    if (line.starts_with("## reply:") && !mover.empty() && words.back() != "resign") {
      client.ask("undo");
      client.ask("play " + mover + " " + std::string(words.back()));
    }
    if (line.starts_with('#')) continue;
    client.input = [](std::string& /*buffer*/, bool /*wait*/) { return false; };
    const std::string reply = client.send(line);
    REQUIRE(client.out.find("\n\n") == client.out.size() - 2);
    REQUIRE((reply.starts_with("= ") || reply.starts_with("? ")));
    if (reply.starts_with('?')) refused.emplace_back(line);
    mover = words[0].find("genmove") != std::string_view::npos ? words[1] : "";
  }
  return refused;
}

TEST_CASE("recorded clients are served in plain Go", "[cases]") {
  const std::string name =
      GENERATE("gogui-nav-player", "gogui-plain-player", "sabaki-analyze", "sabaki-basic",
               "sabaki-handicap", "sabaki-rect", "sabaki-setup", "twogtp-basic-black",
               "twogtp-basic-referee", "twogtp-handicap-white", "twogtp-openings-setup-black");
  CAPTURE(name);
  Client client("--playouts 32");
  // GoGui offers its version to every engine, and does not mind a refusal.
  for (const std::string& command : replay(name, client)) CHECK(command == "gogui-version 1.6.0");
}

TEST_CASE("recorded clients are served in Treasure Go", "[cases]") {
  const std::string name = GENERATE("gogui-ruler-player", "twogtp-win-resign-white");
  Client client("--playouts 32 --variant treasure --size 9");
  for (const std::string& command : replay(name, client)) CHECK(command == "gogui-version 1.6.0");
  CHECK(client.ask("fafnir-result") == "black treasure C5");
}

TEST_CASE("as GoGui's ruler the engine refuses only the repeated last move", "[cases]") {
  Client client("--variant treasure --size 9");
  for (const std::string& command : replay("gogui-ruler-ruler", client))
    CHECK(command.starts_with("play"));
  CHECK(client.ask("gogui-rules_legal_moves").empty());
  CHECK(client.ask("gogui-rules_captured_count") == "1 0");
  CHECK(client.ask("gogui-rules_final_result") == "Black wins by capturing the treasure C5.");
}

TEST_CASE("with --sabaki the stones that Sabaki sends again are taken", "[cases]") {
  Client strict("--playouts 32 --variant treasure");
  CHECK_FALSE(replay("sabaki-ghost-engine-strict", strict).empty());
  Client lenient("--playouts 32 --variant treasure --sabaki");
  CHECK(replay("sabaki-ghost-engine-strict", lenient).empty());
  CHECK(lenient.ask("list_stones b") == "J4 J3 J2 J1");
}

}  // namespace
}  // namespace fafnir::test
