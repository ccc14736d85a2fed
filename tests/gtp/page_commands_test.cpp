#include <nlohmann/json.hpp>

#include "tests/support/catch.h"
#include "tests/support/client.h"
#include "web/exchange.h"

namespace fafnir::test {
namespace {

using nlohmann::json;

json state_of(Client& client) { return json::parse(client.ask("fafnir-state")); }

TEST_CASE("the state shows dragons, their links and a treasure in danger", "[page]") {
  Client client("--variant hoard --size 9");
  client.ask_all("play b C3; play b C4; play b B5; play b C6; play b B6; play w G7");
  const json state = state_of(client);
  CHECK(state["black"]["threatens"] == json::array({"C5"}));
  CHECK(state["white"]["threatens"].empty());
  CHECK(state["black"]["eggs"] == 1);
  CHECK(state["dragons"][0]["head"] == "B6");
  CHECK(state["dragons"][0]["links"].dump() ==
        R"([["B6","C6"],["B6","B5"],["B5","C4"],["C4","C3"]])");
  CHECK(state["ending"].is_null());

  const json assessment = json::parse(client.ask("fafnir-assess 100"));
  CHECK(assessment["move"] == "D5");
  CHECK(assessment["win_rate"] == 1);
  CHECK(assessment["lead"] == 81);
  CHECK(assessment["score"].is_null());
  CHECK(assessment["wins_by"]["black"].dump() == R"({"count":0.0,"treasure":1.0})");
  CHECK(assessment["treasures"].dump() ==
        R"({"C5":{"black":1.0,"white":0.0},"G5":{"black":0.0,"white":0.0}})");
  client.ask("play b D5");
  CHECK(state_of(client)["ending"].dump() == R"({"by":"treasure","score":"B+R","treasure":"C5"})");
  CHECK(json::parse(client.ask("fafnir-assess"))["move"].is_null());
}

TEST_CASE("an assessment is for Black, whoever is to move", "[page]") {
  Client client("--size 5 --komi 100");
  client.ask("play b C3");
  const json assessment = json::parse(client.ask("fafnir-assess"));
  CHECK(assessment["win_rate"] == 0);
  CHECK(assessment["lead"] < -70);
  CHECK(assessment["ownership"]["C3"] > 0);
}

TEST_CASE("the lead is on the side of whoever wins by a treasure", "[page]") {
  Client client;
  client.ask("loadsgf " + case_path("cases/sgf/treasure-lost.sgf") + " 110");
  const json assessment = json::parse(client.ask("fafnir-assess 400"));
  CHECK(assessment["wins_by"]["black"]["treasure"] > 0.9);
  CHECK(assessment["lead"] > 100);
}

TEST_CASE("a network with no outputs for treasures does not foretell a count", "[page]") {
  Client client("--variant treasure --size 19 --evaluator network --network " FAFNIR_TEST_DIR
                "/cases/frozen.fnet");
  const json wins_by = json::parse(client.ask("fafnir-assess 4"))["wins_by"];
  CHECK(wins_by["black"]["treasure"] > wins_by["black"]["count"]);
}

TEST_CASE("an assessment makes the playouts that it is asked for", "[page]") {
  Client client("--size 9 --playouts 10 --seconds 0.001");
  CHECK(json::parse(client.ask("fafnir-assess 3000"))["playouts"] == 3000);
}

TEST_CASE("a chosen name lasts through undo, the story and a saved game", "[page]") {
  Client client("--variant balaur --size 9 --komi 6.5");
  client.ask_all("play b C3; play w G7; fafnir-rename C3 Old %23%5d:{} Tom; undo");
  CHECK(client.ask("fafnir-dragons") == "black Old_#]:{}_Tom C3");
  CHECK_THAT(client.ask("fafnir-story"), mentions("Old #]:{} Tom is born"));
  const std::string saved = client.ask("printsgf");
  for (const char* wrong : {"C3", "C3 a%0ab", "C3 %ff", "C3 %f", "C3 %zz", "G7 Nobody",
                            "C3 1234567890123456789012345"}) {
    CHECK(client.send(std::string("fafnir-rename ") + wrong).starts_with('?'));
  }
  CHECK(client.ask("printsgf") == saved);

  client.ask_all("clear_board; play b C3");
  CHECK(client.ask("fafnir-dragons") == "black Cindermaw C3");
  client.ask("loadsgf " FAFNIR_TEST_DIR "/formats/game-v1-named.sgf");
  const auto from_size = [](const std::string& sgf) { return sgf.substr(sgf.find("SZ[")); };
  CHECK(from_size(client.ask("printsgf")) == from_size(saved));
}

TEST_CASE("a game read from text keeps its comments, without doubling the story", "[page]") {
  Client client("--variant balaur");
  client.ask("fafnir-readsgf (;SZ[9]PW[Ann]RE[W+T];B[cc]C[one%0d%0a %0d%0at\\%0awo\\]];W[ee]C[x])");
  CHECK(state_of(client)["ending"].dump() == R"({"by":"declaration","score":"W+T"})");
  client.ask("undo");
  const json state = state_of(client);
  CHECK(state["ending"].is_null());
  CHECK(state["comment"] == "one\n\ntwo]");
  CHECK(state["white"]["name"] == "Ann");

  std::string coded;
  for (const char letter : state["sgf"].get<std::string>()) {
    coded += letter == '\n' ? "%0a" : std::string(1, letter);
  }
  client.ask("fafnir-readsgf " + coded);
  client.ask("undo");
  CHECK(client.send("fafnir-readsgf (;B[zz])") == "? cannot load file");
  CHECK(state_of(client)["comment"] == state["comment"]);
  CHECK(state_of(client)["story"] == state["story"]);
  client.ask("play w G7");
  CHECK(state_of(client)["comment"].get<std::string>().empty());
}

TEST_CASE("a record's result and comments are not lost in the telling", "[page]") {
  Client client;
  client.ask("fafnir-readsgf (;SZ[5]KM[0.5]RE[W+T];B[cc];W[];B[])");
  CHECK(state_of(client)["ending"]["score"] == "B+24.5");
  CHECK(state_of(client)["ending"]["declared"] == "W+T");
  client.ask("fafnir-readsgf (;SZ[9]RE[?]C[start];B[aa]C[first];AB[cc]C[added])");
  CHECK(state_of(client)["ending"].is_null());
  CHECK(state_of(client)["comment"] == "first\nadded");
}

TEST_CASE("comments in other encodings become UTF-8", "[page]") {
  const auto [root, expected] = GENERATE(table<std::string, std::string>({
      {"CA[Shift_JIS]C[%95%5c%8c%e9]", "表碁"},
      {"CA[GB2312]C[%ce%a7%c6%e5]", "围棋"},
      {"CA[GB2312]PB[%c6%e5]C[%ce%a7]", "围"},
      {"CA[UTF-8]C[caf%e9]", "café"},
      {"CA[nonsense]C[%80]", "€"},
      {"CA[ISO-8859-1]C[caf%c3%a9]", "café"},
  }));
  Client client;
  client.ask("fafnir-readsgf (;" + root + ")");
  CHECK(state_of(client)["comment"] == expected);
}

TEST_CASE("a resignation stands until the next move or undo", "[page]") {
  Client client("--size 9");
  client.ask("fafnir-resign w");
  CHECK_THAT(client.ask("printsgf"), mentions("RE[B+R]"));
  client.ask_all("play b pass; play w pass");
  CHECK_THAT(client.ask("printsgf"), mentions("RE[W+7.5]"));
  CHECK(client.send("fafnir-resign w") == "? the game is already over");
}

TEST_CASE("a level set by command plays like the option", "[page][threads]") {
  const std::string moves = "genmove b; genmove w; genmove b; genmove w; printsgf";
  Client by_command("--size 9 --threads 4");
  CHECK(by_command.send("fafnir-level 11") == "? syntax error");
  CHECK(by_command.ask_all("fafnir-level 2; fafnir-level") == "2");
  CHECK(by_command.ask_all(moves) == Client("--size 9 --level 2").ask_all(moves));
}

TEST_CASE("an exchange ends at its first refusal, which it explains", "[page]") {
  std::string said;
  web::exchange(options_from("--size 9"), "play b E5\r\n\n# note\nplay w E5\nshowboard",
                [&](std::string_view text) { return !(said += text).empty(); });
  const auto lines = split(said, "\n");
  REQUIRE(lines.size() == 2);
  CHECK(lines[0] == R"({"ok":true,"text":""})");
  CHECK_THAT(std::string(lines[1]), mentions(R"({"ok":false,"text":"illegal move: E5 )"));
}

}  // namespace
}  // namespace fafnir::test
