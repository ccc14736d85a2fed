#include "engine/system/files.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"

namespace fafnir::test {
namespace {

TEST_CASE("replies are framed as the specification says", "[gtp]") {
  Client client;
  CHECK(client.send("7 name # a comment") == "=7 Fafnir");
  CHECK(client.send("\tclear_\x01"
                    "board\r") == "= ");
  CHECK(client.send("99999999999999999999 dance") == "?99999999999999999999 unknown command");
  CHECK(client.send("  # nothing").empty());
  CHECK(client.ask("known_command play") == "true");
  CHECK(client.ask("known_command analyze") == "false");
}

TEST_CASE("a refused command gives the standard text and changes nothing", "[gtp]") {
  Client client("--variant hoard --size 9");
  const std::string before = client.ask_all("play b E5; play w C3; printsgf");
  const auto [command, error] = GENERATE(table<std::string, std::string>({
      {"play b E5", "illegal move"},
      {"play b K10", "illegal move"},
      {"play b Z25", "illegal move"},
      {"play b I5", "syntax error"},
      {"play b", "syntax error"},
      {"play b E6 E7", "syntax error"},
      {"genmove red", "syntax error"},
      {"komi 6,5", "syntax error"},
      {"komi inf", "syntax error"},
      {"boardsize 9.0", "syntax error"},
      {"boardsize 20", "unacceptable size"},
      {"boardsize 11", "unacceptable size"},
      {"gg-undo 3", "cannot undo"},
      {"fixed_handicap 2", "board not empty"},
      {"fixed_handicap 1", "invalid number of stones"},
      {"set_free_handicap A1 A1", "bad vertex list"},
      {"loadsgf /no/such/file", "cannot load file"},
      {"gogui-play_sequence b E6 w A9", "illegal move"},
      {"gogui-setup b A1 w E5", "E5 already has a stone"},
      {"fafnir-treasures K10", "the treasure K10 is off the 9x9 board"},
      {"fafnir-eggs b -1", "syntax error"},
      {"time_settings 10 x 1", "syntax error"},
      {"kata-analyze b 10 colour red", "syntax error"},
  }));
  CAPTURE(command);
  CHECK(client.send(command) == "? " + error);
  CHECK(client.ask("printsgf") == before);
}

TEST_CASE("the reason for a refusal goes to stderr", "[gtp]") {
  Client client("--variant balaur --size 9");
  client.send("play b F6");
  CHECK(client.err == "illegal move: F6 touches none of your stones and is not a nest\n");
}

TEST_CASE("a line over 1 MB is refused, and the next is served", "[gtp]") {
  Client client;
  int chunks = 0;
  client.input = [&](std::string& buffer, bool /*wait*/) {
    buffer += chunks == 0 ? "5 komi " : chunks < 40 ? std::string(1 << 16, '1') : "\n6 get_komi";
    return ++chunks <= 40;
  };
  client.run();
  CHECK(client.out == "?5 the line is longer than 1 MB\n\n=6 7.5\n\n");
}

TEST_CASE("what was agreed survives clear_board and boardsize", "[gtp]") {
  Client client;
  CHECK(client.ask_all("fafnir-variant hoard; get_komi") == "6.5");
  CHECK(client.ask_all("kgs-rules new_zealand; get_komi") == "7.5");
  client.ask_all("komi 3; fafnir-treasures B2; fafnir-eggs w 7; boardsize 9; clear_board");
  CHECK(client.ask("fafnir-rules") == "new-zealand");
  CHECK(client.ask("get_komi") == "3");
  CHECK(client.ask("fafnir-treasures") == "B2");
  CHECK(client.ask("fafnir-eggs w") == "7");
  CHECK(client.ask("fafnir-eggs b") == "2");
  CHECK(client.ask_all("fafnir-variant treasure; fafnir-treasures") == "C5 G5");
  CHECK_THAT(client.send("fafnir-nests b A1"), mentions("balaur"));
  client.ask_all("fafnir-variant go; rectangular_boardsize 9 7");
  CHECK(client.send("fafnir-variant treasure") == "? unacceptable size");
}

TEST_CASE("the handicap option returns, unless the client brings its own stones", "[gtp]") {
  Client client("--size 9 --handicap 2");
  CHECK(client.ask_all("play w E5; clear_board; list_stones b") == "G7 C3");
  CHECK(client.ask_all("gogui-setup_player w; set_free_handicap A1 A2 A3; list_stones b") ==
        "A3 A2 A1");
  CHECK(client.send("fixed_handicap 2") == "? board not empty");
  CHECK(client.ask_all("clear_board; gogui-setup b E5; gogui-setup b E6; list_stones b") ==
        "E6 E5");
  CHECK(client.game().handicap() == 0);
  CHECK(client.ask_all("clear_board; play w E5; gogui-setup b E6; list_stones b") == "G7 E6 C3");
}

TEST_CASE("showboard shows treasures, nests and eggs", "[gtp]") {
  Client client("--variant hoard --size 4x3 --treasures B2 --nests A1,D3 --white-nests A1,D3,D1");
  CHECK(client.ask_all("play b A1; showboard") == R"(
   A B C D
 3 . . . + 3
 2 . * . . 2
 1(X). . o 1
   A B C D
Black (X): 0 prisoners, 1 egg left
White (O): 0 prisoners, 2 eggs left, to move)");
}

TEST_CASE("a game is saved with its story and loaded over another", "[gtp]") {
  const TemporaryFolder folder;
  const std::string path = folder.path("my game.sgf");
  Client client("--variant hoard --size 9");
  const std::string story =
      client.ask_all("play b C3; play w G7; printsgf " + path + "; fafnir-story");
  CHECK(client.err == story + '\n');
  CHECK_THAT(system::read_file(path, 10'000), mentions("B[cg]MA[ce][ge]C[Move 1: "));

  Client other;
  CHECK(other.ask_all("loadsgf " + path + "; fafnir-story") == story);
  CHECK(other.ask("fafnir-dragons") == "black Cindermaw C3\nwhite Frostwhisker G7");
  CHECK(other.ask_all("loadsgf " + path + " 2; list_stones w").empty());
  CHECK(other.send("loadsgf " + folder.write("bad.sgf", "(;SZ[9];B[aa])")) == "? cannot load file");
  CHECK(other.ask("list_stones b") == "C3");
}

TEST_CASE("the result is announced when the game ends", "[gtp]") {
  Client client("--size 3 --komi 0.5");
  client.ask_all("gogui-setup b B1 b B2 b B3; play w pass; play b pass");
  CHECK(client.err ==
        "Black wins by 8.5 (B+8.5): Black has 9, White 0 and 0.5 komi, by Chinese rules. "
        "Dead stones: none.\n");
}

TEST_CASE("GoGui gets a ruler in the variants only", "[gtp]") {
  Client client("--size 9");
  CHECK(client.ask("list_commands").find("gogui-rules_") == std::string::npos);
  client.ask_all(
      "fafnir-variant hoard; fafnir-treasures A1; fafnir-nests b C3; fafnir-nests w B2 C3; "
      "boardsize 3");
  CHECK(client.ask("known_command gogui-rules_board") == "true");
  CHECK(client.ask("gogui-rules_game_id") == "Hoard");
  CHECK(client.ask_all("play b C3; gogui-rules_board") == ". . X\n. . .\n? . .");
  CHECK(client.ask("gogui-rules_legal_moves") == "B2 pass");
  CHECK(client.ask("gogui-rules_board_gfx") ==
        "COLOR red A1\nCIRCLE A1\nCOLOR #9fd89f B2\nCOLOR #50c050 B2\nLABEL B2 -:2\n"
        "TEXT Eggs left: Black 1, White 2");
}

TEST_CASE("every analyze command answers, and graphics keep the treasures", "[gtp]") {
  Client client("--variant hoard --size 9");
  const std::string menu = client.ask_all("play b C3; play w G7; gogui-analyze_commands");
  for (const std::string_view entry : split(menu, "\n")) {
    const std::string reply = client.ask(split(entry, "/").at(2));
    CAPTURE(entry);
    CHECK_FALSE(reply.empty());
    if (entry.starts_with("gfx/")) CHECK(reply.starts_with("COLOR red C5 G5\n"));
  }
  client.err.clear();
  client.ask("reg_genmove b");
  CHECK(client.err.starts_with("gogui-gfx:\nCOLOR red C5 G5\n"));
  CHECK(client.err.ends_with("\n\n"));
}

TEST_CASE("with --sabaki the engine keeps off ghosts, and undo follows Sabaki's count", "[gtp]") {
  Client client("--variant treasure --size 9 --sabaki");
  client.ask_all("play b D5; play w D6; play w D4; play w E5");
  CHECK_THAT(client.err, mentions("still shows captured stones on D5"));
  client.ask("kata-genmove_analyze w 100 minmoves 100");
  CHECK(client.out.find("move D5") == std::string::npos);
  CHECK(client.ask_all("undo; play w D6; play b D5; undo; undo; list_stones w") == "D6 E5 D4");
  CHECK(client.ask_all("undo; list_stones b") == "D5");
}

TEST_CASE("with --sabaki a ghost that is sent again takes no treasure", "[gtp]") {
  Client client("--variant treasure --size 9 --sabaki");
  client.ask_all("play b D5; play w D6; play w D4; play w E5; play b B5; play b C4; play b C6");
  CHECK(client.ask_all("play b D5; fafnir-result") == "playing");
  CHECK(client.ask_all("play w J1; play b D5; final_score") == "B+R");
}

}  // namespace
}  // namespace fafnir::test
