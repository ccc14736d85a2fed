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
  CHECK(client.ask_all("kgs-rules new_zealand; get_komi") == "7");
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
  CHECK(other.send("loadsgf " + folder.write("bad.sgf", "(;SZ[9];B[aa];W[aa])")) ==
        "? cannot load file");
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

TEST_CASE("the points for handicap stones are shown apart from the komi", "[gtp]") {
  Client client("--size 3");
  CHECK(client.ask_all("set_free_handicap B1 B2 B3; get_komi") == "0.5");
  client.ask_all("play w pass; play b pass");
  CHECK_THAT(client.err,
             mentions("(B+5.5): Black has 9, White 0, 3 for the handicap and 0.5 komi"));
  CHECK(client.ask_all("clear_board; get_komi") == "7.5");
  CHECK(Client("--variant treasure --size 9 --handicap 2").ask("get_komi") == "0.5");
}

TEST_CASE("a free handicap that White answers with two stones is a set-up", "[gtp]") {
  Client client("--size 9 --komi 6.5");
  client.ask("set_free_handicap E1 E2 E3 E4 E5 E6 E7 E8 E9");
  for (int row = 1; row <= 9; ++row) client.ask("play w F" + std::to_string(row));
  CHECK(client.ask("final_score") == "B+2.5");
  CHECK(client.ask("printsgf").find("HA[") == std::string::npos);
  client.ask("gg-undo 8");
  CHECK(client.game().handicap_points() == 9);
  client.ask_all("play b A1; play w F2; play w F3");
  CHECK(client.game().handicap_points() == 9);
  client.ask_all("clear_board; fixed_handicap 2; play w E5; play w E6");
  CHECK(client.game().handicap_points() == 2);
}

TEST_CASE("rules go to and fro in KataGo's words", "[gtp]") {
  Client client;
  for (const RuleSet& rules : rule_sets) {
    const std::string fields =
        client.ask_all("kata-set-rules " + std::string(rules.name) + "; kata-get-rules");
    CHECK(Client("--rules aga").ask_all("kata-set-rules " + fields + "; fafnir-rules") ==
          rules.name);
  }
  CHECK(client.ask_all("kata-set-rules korean; kata-get-rules") ==
        R"({"friendlyPassOk":true,"hasButton":false,"ko":"SIMPLE","scoring":"TERRITORY",)"
        R"("suicide":false,"tax":"SEKI","whiteHandicapBonus":"0"})");
  CHECK(client.ask_all(R"(kata-set-rules {"ko": "SIMPLE", "scoring": "AREA"}; fafnir-rules)") ==
        "chinese");
  for (const char* wrong :
       {"stone-scoring", R"({"hasButton":true})", R"({"tax":"ALL"})", "{", ""}) {
    CHECK(client.send(std::string("kata-set-rules ") + wrong).starts_with('?'));
  }
  CHECK(client.ask("fafnir-rules") == "chinese");
}

TEST_CASE("every time system that is listed can be set", "[gtp]") {
  Client client;
  const std::map<std::string_view, std::string> numbers{
      {"none", ""},           {"absolute", "60"},  {"byoyomi", "60 5 3"},
      {"canadian", "60 5 3"}, {"fischer", "60 5"}, {"fischer-capped", "60 5 90 -1"}};
  const std::string list = client.ask("kata-list_time_settings");
  CHECK(split(list).size() == numbers.size());
  for (const std::string_view name : split(list)) {
    CHECK(client.send("kata-time_settings " + std::string(name) + ' ' + numbers.at(name)) == "= ");
  }
}

TEST_CASE("the engine can go by another name and version", "[gtp]") {
  Client client("--gtp-name KataGo --gtp-version 1.15.0");
  CHECK(client.ask("name") == "KataGo");
  CHECK(client.ask("version") == "1.15.0");
  CHECK_THROWS_WITH(read_options(engine_line({"--gtp-name", "a\n\nb"})), mentions("one line"));
}

TEST_CASE("an interrupt ends a count of sequences", "[gtp]") {
  Client client;
  client.input = [](std::string& buffer, bool /*wait*/) {
    return !(buffer += "# interrupt\n").empty();
  };
  CHECK(client.send("fafnir-perft b 20") == "? interrupted");
  CHECK(client.game().move_count() == 0);
}

}  // namespace
}  // namespace fafnir::test
