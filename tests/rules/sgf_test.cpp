#include "rules/sgf/sgf.h"
#include "rules/base/encoding.h"
#include "rules/sgf/syntax.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

using namespace std::string_literals;

std::string summary(const Game& game) {
  const Position& position = game.position();
  return to_string(position.stones(black)) + "|" + to_string(position.stones(white)) + "|" +
         to_string(position.to_move());
}

Game load(const std::string& file) { return sgf::read(file, {}).game; }
Game load_case(const std::string& name) { return load(read_case("cases/sgf/" + name + ".sgf")); }
double komi_of(const std::string& properties) { return load("(;" + properties + ")").komi(); }

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST_CASE("SGF files load as people have them", "[sgf]") {
  CHECK(summary(load_case("bom")) == "E5||white");
  CHECK(sgf::read(read_case("cases/sgf/shift-jis.sgf"), {}).notes.players[black] == "黒の人");
  CHECK(summary(load_case("sjis")) == "E5|C7|black");
  CHECK(load_case("comma").komi() == 6.5);
  CHECK(load_case("fox").komi() == 7.5);
  CHECK(summary(load_case("old")) == "E5|C7|black");
  CHECK(summary(load_case("tt9")) == "E5||white");
  CHECK(summary(load_case("rect-list")) == "A9 B9 A8 B8 A7 B7||black");
  CHECK(summary(load_case("handicap")) == "G7 C3|E5|black");
  CHECK(load_case("handicap").handicap() == 2);
  CHECK(summary(load_case("midsetup")) == "E5|C7|white");
  CHECK(summary(sgf::read(read_case("cases/sgf/two.sgf"), {}, 2).game) == "C7||white");
}

TEST_CASE("every spelling of one game loads alike", "[sgf]") {
  const std::string file = GENERATE(
      "(;SZ[9]C[\x95\\];B[ee];W[cc])"s,  // Shift-JIS, undeclared, ending in a backslash
      "(;SZ[9]C[\x82\xb1\x82\xea\x82\xcd\x8d\x95\x82\xcc\x83]];B[ee];W[cc])"s,  // ... ending in a
                                                                                // bracket
      "(;SZ[9]C[\x8d\x95\x82\xcc\xb1];B[ee]C[\x95\\];W[cc])"s,  // ... with a half-width kana
      "(;CA[ISO-8859-1]SZ[9]C[\x8d\x95\x82\xcc\x95\\];B[ee];W[cc])"s,
      "(;CA[Big5]SZ[9]C[\xb3\\];B[ee];W[cc])"s, "(;CA[UTF-8]SZ[9]C[caf\xe9];B[ee];W[cc])"s,
      "(;CA[GB2312]SZ[9]C[\xe6\x97\xa5];B[ee];W[cc])"s, "(;SZ[9]C[\x1b$B$]\x1b(B];B[ee];W[cc])"s,
      "(;SZ[9]C[a\\];B[aa\\]\\\\];B[ee];W[cc])"s,
      "Hi (;-) (see) (\r\n; SZ [ 9 ]\r;B[e\\\ne]\t;W[cc]) bye"s,
      "(;SZ[9];B[ee](;W[cc])(;W[dd];B[aa]))"s, "(;SZ[9];B[ee];W[cc])(;SZ[13];B[aa])"s,
      "(;sz[9];b[ee];w[cc])"s, "(;SZ[9]PB[Lee [9p]]HA[-1]PL[]KM[?];B[ee]B2[aa]LZ_INFO[x];W[cc])"s,
      "(SZ[9:9]KM[]HA[0];B[ee];W[cc])"s);
#ifdef _WIN32
  // Wine has no ISO-2022.
  if (file.find('\x1b') != std::string::npos) return;
#endif
  CAPTURE(file);
  CHECK(summary(load(file)) == "E5|C7|black");
}

TEST_CASE("UTF-16 and UTF-32 load with a mark or without", "[sgf]") {
  const std::u32string text = GENERATE(U"\ufeff(;SZ[9]C[\u5d5d];B[ee])"s, U"(;SZ[9];B[ee])"s);
  const int width = GENERATE(2, 4);
  const bool big_endian = GENERATE(false, true);
  std::string file;
  for (const char32_t letter : text) {
    for (int i = 0; i < width; ++i) {
      file += static_cast<char>(letter >> (8 * (big_endian ? width - 1 - i : i)));
    }
  }
  CHECK(summary(load(file)) == "E5||white");
}

TEST_CASE("servers' komi and handicaps are understood", "[sgf]") {
  CHECK(komi_of("AP[foxwq]KM[650]RU[Japanese]") == 6.5);
  CHECK(komi_of("AP[foxwq]KM[7.5]RU[Chinese]") == 7.5);
  CHECK(komi_of("KM[3.75]RU[Chinese]") == 7.5);
  CHECK(komi_of("KM[6目半]") == 6.5);
  CHECK(komi_of("RU[Chinese]KM[3 3/4]") == 7.5);
  CHECK(komi_of("KM[650]") == 650);
  CHECK(komi_of("SZ[9]KM[100]") == 100);
  CHECK(komi_of("RU[Chinese]KM[3又3/4子]") == 7.5);
  CHECK(komi_of("KM[６目半]") == 6.5);
  CHECK(komi_of("KM[5 1/2]") == 5.5);
  CHECK(komi_of("AP[foxwq]KM[325]") == 6.5);
  CHECK(komi_of("HA[2]AB[dd][pp]") == 0.5);
  CHECK(komi_of("HA[1]") == 0.5);
  CHECK(komi_of("HA[2]KM[3]") == 3);
  CHECK(komi_of("RU[NZ]") == 7);
  CHECK(komi_of("KM[-]") == 7.5);
  CHECK(komi_of("KM[none]") == 0);
  CHECK(load("(;RU[GOE])").rules().allows_suicide);
  CHECK(komi_of("KM[-5.50 points]") == -5.5);
  CHECK(summary(load("(;SZ[9]HA[2];W[ee])")) == "G7 C3|E5|black");
  CHECK(summary(load("(;SZ[9]HA[2];AB[aa];AB[bb])")) == "A9 B8||white");
  CHECK(load("(;SZ[9]HA[2];B[aa];B[bb];W[cc])").handicap() == 2);
  CHECK(load("(;SZ[9]AB[aa][bb])").handicap() == 0);
  CHECK(load("(;RU[NZ])").rules().name == "new-zealand");
}

TEST_CASE("a plain file loads under the variant in force", "[sgf]") {
  const GameSpec balaur = options_from("--variant balaur").game;
  CHECK(sgf::read("(;SZ[9];B[ee])", balaur).game.position().eggs(black) == 1);
  CHECK_THROWS_WITH(sgf::read("(;SZ[9]\n;B[aa])", balaur),
                    "line 2, property B: move 1 is illegal: A9 touches none of your stones and is "
                    "not a nest");
}

TEST_CASE("only well-formed UTF-8 passes for it", "[sgf]") {
  CHECK(is_utf8("a\xc2\x80\xe0\xa0\x80\xed\x9f\xbf\xf0\x90\x80\x80\xf4\x8f\xbf\xbf"));
  for (const char* text : {"\xc1\xbf", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf0\x8f\xbf\xbf",
                           "\xf4\x90\x80\x80", "\xf5\x80\x80\x80", "\xc2", "\x80"}) {
    CHECK_FALSE(is_utf8(text));
  }
  CHECK(sgf::read("(;CA[GBK]PB[\xc1\xaa\xcd\xa8])", {}).notes.players[black] == "联通");
}

TEST_CASE("names come out right, whether or not the file names its encoding", "[sgf]") {
  const auto [properties, black_name, white_name] =
      GENERATE(table<std::string, std::string, std::string>({
          {"PB[\215\225\202\314\220l]PW[\224\222\202\314\220l]", "黒の人", "白の人"},
          {"CA[UTF-8]PB[\216R\223c\221\276\230Y]PW[\223c\222\206\210\352\230Y]", "山田太郎",
           "田中一郎"},
          {"PB[\271\365\244\316\277\315]PW[\307\362\244\316\277\315]", "黒の人", "白の人"},
          {"PB[\272\332\267\275\306\345\312\326]PW[\260\327\267\275\306\345\312\326]", "黑方棋手",
           "白方棋手"},
          {"PB[\266\302\244\350\244E\254q]PW[\245\325\244\350\244K\254q]", "黑方九段", "白方八段"},
          {"PB[\310\346\265\271 \274\261\274\366]PW[\271\351\265\271 \274\261\274\366]",
           "흑돌 선수", "백돌 선수"},
          {"PB[\327\270\360\355\373\345 \352\340\354\355\350]PW[\301\345\353\373\345 "
           "\352\340\354\355\350]",
           "Чёрные камни", "Белые камни"},
          {"PB[Zo\353]PW[Mu\361oz]", "Zoë", "Muñoz"},
          {"CA[ISO-8859-2]PB[Czarny]PW[Bia\263y]", "Czarny", "Biały"},
      }));
  const sgf::Notes notes = sgf::read("(;GM[1]FF[4]SZ[19]" + properties + ";B[pd])", {}).notes;
  CHECK(notes.players[black] == black_name);
  CHECK(notes.players[white] == white_name);
}

TEST_CASE("a record is history, and loads with a warning whatever it repeats", "[sgf]") {
  const auto [file, moves, warning] = GENERATE(table<std::string, int, std::string>({
      {read_case("cases/sgf/repeat.sgf"), 7, "move 6 stands, though Chinese rules forbid it"},
      {read_case("cases/sgf/ko-forfeit.sgf"), 9, "move 9 stands"},
      {"(;SZ[9]AW[ab][ba];B[aa];W[ee])", 2, "A9 would leave your stone without a liberty"},
      {"(;SZ[9]AB[aa]AW[ab][bb][ca];B[ba];W[aa])", 2, "move 1 stands"},
  }));
  const sgf::Replayed record = sgf::read(file, {});
  CHECK(record.game.move_count() == moves);
  REQUIRE(record.warnings.size() == 1);
  CHECK_THAT(record.warnings.front(), mentions(warning));
  CHECK(summary(load(sgf::write(record.game))) == summary(record.game));
}

TEST_CASE("many repetitions give few warnings", "[sgf]") {
  const auto warnings = sgf::read("(;SZ[9]AW[ab][ba]" + repeated(";B[aa]", 50) + ")", {}).warnings;
  CHECK(warnings.size() == 4);
  CHECK(warnings.back() == "and 47 more such moves");
}

TEST_CASE("a missing last bracket and stray characters are got round", "[sgf]") {
  const auto [file, warning] = GENERATE(table<std::string, std::string>({
      {read_case("cases/sgf/unclosed.sgf"), "last bracket"},
      {read_case("cases/sgf/stray.sgf"), "line 3: '---'"},
      {"(;SZ[9];B[ee];W[gc](;B[cf];W[gg]", "last bracket"},
      {"(;SZ[9];B[ee], and then ;W[gc] 3. ;B[cf]>;W[gg])", "', and then'"},
  }));
  const sgf::Replayed record = sgf::read(file, {});
  CHECK(summary(record.game) == "E5 C4|G7 G3|black");
  CHECK_THAT(record.warnings.at(0), mentions(warning));
  CHECK(sgf::read("(;SZ[9]PB[Lee [9p]];B[ee])", {}).notes.players[black] == "Lee [9p]");
  CHECK_THROWS_WITH(load("(;SZ[9]C[see a] :) ok];B[ee])"), mentions("unexpected"));
}

TEST_CASE("the servers' own formats are refused by name", "[sgf]") {
  CHECK_THROWS_WITH(load("\\HS\r\n\\[GAMEBLACKNAME=a\\]\r\n\\HE\r\n"), mentions("GIB"));
  CHECK_THROWS_WITH(load("Rated game\n19\na\nb\nsite\n0\n0\n7\nPMABBREER\n"), mentions("NGF"));
  CHECK_THROWS_WITH(load("[Header]\nVer=UGF3,200\n[Data]\nQD,B1,1,0\n"), mentions("UGF"));
}

TEST_CASE("a decoder that holds a letter back gives it up at the end", "[sgf]") {
  CHECK(to_utf8("Nam", "windows-1258") == "Nam");
  CHECK(sgf::read("(;CA[windows-1258]PB[\xd0"
                  "en]PW[Nam])",
                  {})
            .notes.players == ByColor<std::string>{{"Đen", "Nam"}});
}

TEST_CASE("an escape character does not make UTF-8 another encoding", "[sgf]") {
  CHECK(sgf::read("(;PB[Zoë]C[\x1b])", {}).notes.players[black] == "Zoë");
}

TEST_CASE("a bad file is refused with its cause", "[sgf]") {
  CHECK_THROWS_WITH(load(""), mentions("no SGF game"));
  CHECK_THROWS_WITH(load("(;SZ[9]\r\n;B[ee"), mentions("line 2: the file ends"));
  CHECK_THROWS_WITH(load("(;SZ[25])"), mentions("from 2 to 19"));
  CHECK_THROWS_WITH(load("(;GM[3])"), mentions("not a game of Go"));
  CHECK_THROWS_WITH(load("(;KM[1.2.3])"), mentions("komi"));
  CHECK_THROWS_WITH(load("(;SZ[9];B[jj])"), mentions("not a point"));
  CHECK_THROWS_WITH(load("(;XF[2]XV[go])"), mentions("newer Fafnir"));
  CHECK_THROWS_WITH(load(std::string(sgf::largest_file + 1, ' ')), mentions("larger than 16 MB"));
  const auto nested = [](int depth) {
    return "(;SZ[9]" + repeated("(;", depth - 1) + repeated(")", depth);
  };
  CHECK_NOTHROW(load(nested(sgf::deepest_nesting)));
  CHECK_THROWS_WITH(load(nested(sgf::deepest_nesting + 1)), mentions("nested more than"));
}

TEST_CASE("a saved game loads back identical", "[sgf]") {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Game game(random_spec(random));
    game.set_komi(seed % 2 == 0 ? "3.75" : "-12");
    game.declare_handicap(seed % 3 == 0 ? 2 : 0);
    for (int number = 0; number < 50; ++number) {
      const Color color = game.position().to_move();
      game.play(color, random_move(game, color, random));
      if (number == 20 && !game.position().winner())
        game.set_up({game.position().stones(black), {}, white});
    }
    const sgf::Notes notes{"", {{"a ] and a \\ stay text;B[aa]", ""}}};
    const Game loaded =
        sgf::read(sgf::write(game, notes), options_from("--variant hoard").game).game;
    CAPTURE(seed);
    REQUIRE(loaded.layout() == game.layout());
    REQUIRE(loaded.rules() == game.rules());
    REQUIRE(loaded.white_bonus() == game.white_bonus());
    REQUIRE(summary(loaded) == summary(game));
    REQUIRE(sgf::write(loaded) == sgf::write(game));
  }
}

TEST_CASE("a game saved in format 1 opens whole", "[sgf]") {
  const Game game = load(read_case("formats/game-v1.sgf"));
  CHECK(game.spec().variant.name == "hoard");
  CHECK(game.rules().name == "aga");
  CHECK(game.komi() == 2.5);
  CHECK(game.handicap() == 2);
  CHECK(to_string(game.layout().treasures) == "B8 H2");
  CHECK(to_string(game.layout().nests[black]) == "C7 G7 E5 C3 G3");
  CHECK(to_string(game.layout().nests[white]) == "E5 A1");
  CHECK(game.position().eggs(black) == 0);
  CHECK(game.position().eggs(white) == 2);
  CHECK(summary(game) == "C7 G7 C3|E5 E4|black");
}

}  // namespace
}  // namespace fafnir::test
