#include <regex>
#include <thread>

#include "gtp/format/analysis.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

/// Runs an analysis until it has printed a line, and returns that line.
std::string first_report(Client& client, const std::string& command) {
  client.input = [&client](std::string& buffer, bool /*wait*/) {
    if (client.out.find("info") != std::string::npos) buffer += '\n';
    return true;
  };
  return std::string(split(client.send(command), "\n").at(1));
}

std::vector<std::string> matches(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  std::vector<std::string> found;
  for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end;
       ++match) {
    found.push_back((*match)[1]);
  }
  return found;
}

TEST_CASE("both dialects report from the mover's side", "[analysis][threads]") {
  Client kata("--size 5 --komi 100");
  CHECK(std::regex_match(first_report(kata, "kata-analyze W 1 maxmoves 1"),
                         std::regex(R"(info move \w+ visits \d+ winrate 1\.0000 scoreMean \S+ )"
                                    R"(scoreLead [\d.]+ prior \S+ lcb \S+ order 0 pv( \w+)+)")));
  Client leela("--size 5 --komi -100");
  CHECK(std::regex_match(
      first_report(leela, "lz-analyze interval 1 maxmoves 1"),
      std::regex(R"(info move \w+ visits \d+ winrate 10000 prior \d+ lcb \d+ order 0 pv( \w+)+)")));
}

TEST_CASE("ownership comes on request, from the top left", "[analysis][threads]") {
  Client client("--size 5x4");
  client.ask("gogui-setup b A3 b B3 b C3 b D3 b E3 b B4 b D4 w A2 w B2 w C2 w D2 w E2 w B1 w D1");
  const std::string reply = client.ask("kata-genmove_analyze w 1 ownership true");
  const std::string values = matches(reply, "ownership (.*)\nplay pass").at(0);
  CHECK(split(values).size() == 20);
  CHECK(split(values).front() == "-1.000");
  CHECK(split(values).back() == "1.000");
}

TEST_CASE("allow and avoid hold as deep as they say", "[analysis][threads]") {
  Client client("--size 5 --playouts 1500");
  const std::string reply =
      client.ask("lz-genmove_analyze b 10000 allow b A1,B1 1 avoid w C3,pass 4 avoid b B1 1");
  CHECK(matches(reply, R"(move (\w+))") == std::vector<std::string>{"A1"});
  CHECK(matches(reply, R"(pv A1 (\w+))").at(0) != "C3");
  CHECK(reply.ends_with("\nplay A1"));
}

TEST_CASE("any line ends an analysis, none cancels a genmove, and none is lost",
          "[analysis][threads]") {
  Client client("--size 5 --playouts 200");
  client.input = [](std::string& buffer, bool /*wait*/) {
    buffer +=
        "1 lz-analyze 10\n2 kata-analyze 10\n\n3 kata-genmove_analyze b 10000 rootInfo true\n4 "
        "name\n5 lz-analyze";
    return false;
  };
  client.run();
  CHECK(client.out.starts_with("=1 \n\n=2 \n\n=3 \ninfo"));
  CHECK_THAT(client.out, mentions("rootInfo visits 200 "));
  CHECK(client.out.ends_with("\n\n=4 Fafnir\n\n=5 \n\n"));
}

TEST_CASE("GoGui's interrupt ends a long genmove", "[analysis][threads]") {
  Client client("--size 9 --playouts 1000000000000");
  client.input = [](std::string& buffer, bool /*wait*/) {
    buffer += "# interrupt\r\n";
    return true;
  };
  CHECK(client.game().position().empty().contains(parse_point(client.ask("reg_genmove b"))));
}

TEST_CASE("analysis stops when the client has gone", "[analysis][threads]") {
  Client client("--size 9");
  client.stdout_is_open = false;
  CHECK(client.send("kata-analyze 1") == "= ");
}

TEST_CASE("pondering grows the tree that the next move uses", "[analysis][threads]") {
  Client client("--size 5 --playouts 16 --ponder --no-resign");
  int visits = 0;
  for (int pause = 10; visits < 500 && pause < 20'000; pause *= 2) {
    client.ask_all("clear_board; genmove b");
    std::this_thread::sleep_for(std::chrono::milliseconds(pause));
    const std::string reply = client.ask("kata-genmove_analyze w 10000 rootInfo true");
    visits = std::stoi(matches(reply, R"(rootInfo visits (\d+))").at(0));
  }
  CHECK(visits >= 500);
}

TEST_CASE("random interleavings each get one reply", "[analysis][threads]") {
  const std::vector<std::string> commands{"genmove b",
                                          "genmove w",
                                          "kata-analyze 1 ownership true",
                                          "lz-analyze w 1",
                                          "undo",
                                          "lz-genmove_analyze b 1",
                                          "play b E5",
                                          "play w pass",
                                          "clear_board",
                                          "komi 3",
                                          "showboard",
                                          "fafnir-variant hoard",
                                          "fafnir-variant go",
                                          "fafnir-rules aga",
                                          "fafnir-story"};
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Client client("--size 9 --threads 3 --ponder --playouts 64 --memory 12");
    int sent = 0;
    client.input = [&](std::string& buffer, bool wait) {
      std::this_thread::sleep_for(std::chrono::microseconds(random.below(3000)));
      if (sent > 40 || (!wait && random.below(4) > 0)) return true;
      buffer += std::to_string(sent) + ' ' + (sent < 40 ? random.pick(commands) : "quit") + '\n';
      return ++sent > 0;
    };
    client.run();
    const auto ids = matches("\n\n" + client.out, R"(\n\n[=?](\d+) )");
    REQUIRE(ids.size() == 41);
    for (int id = 0; id <= 40; ++id) REQUIRE(ids[id] == std::to_string(id));
  }
}

TEST_CASE("all of KataGo's switches are accepted", "[analysis]") {
  Client client("--size 5 --playouts 16");
  for (const std::string name :
       {"rootInfo", "ownership", "ownershipStdev", "movesOwnership", "movesOwnershipStdev",
        "pvVisits", "pvEdgeVisits", "noResultValue"}) {
    CHECK(client.send("kata-genmove_analyze 100 " + name + " true").starts_with('='));
  }
}

TEST_CASE("a barely visited move is never shown as better than the first", "[analysis]") {
  Report report;
  report.candidates = {{Point(0, 0), 1000, 0.4F, -3, 0, 0, 0, {Point(0, 0)}},
                       {Point(1, 0), 700, 0.42F, -2, 0, 0, 0, {Point(1, 0)}},
                       {Point(2, 0), 2, 1, 20, 0, 0, 0, {Point(2, 0)}},
                       {Point(3, 0), 1, 0.1F, -9, 0, 0, 0, {Point(3, 0)}}};
  const std::string line = gtp::analysis_line(report, {9, 9}, {gtp::Dialect::katago});
  using Words = std::vector<std::string>;
  CHECK(matches(line, R"(winrate (\S+))") == Words{"0.4000", "0.4200", "0.4000", "0.1000"});
  CHECK(matches(line, R"(scoreLead (\S+))") == Words{"-3.00", "-2.00", "-3.00", "-9.00"});
}

TEST_CASE("stop ends pondering, and the others also forget the tree", "[analysis][threads]") {
  Client client("--size 9 --playouts 16 --ponder");
  const std::string command = GENERATE("stop", "clear_cache", "kgs-game_over");
  client.ask_all("genmove b;" + command);
  const double before = system::cpu_seconds();
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  CHECK(system::cpu_seconds() - before < 0.02);
  if (command == "stop") return;
  CHECK_THAT(client.ask("kata-genmove_analyze w 10000 rootInfo true"),
             mentions("rootInfo visits 16 "));
}

}  // namespace
}  // namespace fafnir::test
