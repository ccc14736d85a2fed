#include "engine/system/files.h"
#include "engine/system/system.h"
#include "gtp/clients/setup.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

using namespace std::string_literals;

TEST_CASE("a wrong option is refused by name", "[options]") {
  CHECK_THROWS_WITH(options_from("--size 20"), mentions("--size"));
  CHECK_THROWS_WITH(options_from("--komi nan"), mentions("--komi"));
  CHECK_THROWS_WITH(options_from("--playouts 1e3"), mentions("--playouts"));
  CHECK_THROWS_WITH(options_from("--eggs 2"), mentions("balaur"));
  CHECK_THROWS_WITH(options_from("--isa mmx"), mentions("--isa"));
  CHECK_THROWS_WITH(options_from("--var go"), mentions("--var"));
  CHECK_THROWS_WITH(options_from("--variant treasure --handicap 5"), mentions("2 to 4"));
  CHECK(options_from("--komi -5.5").game.komi(0) == -5.5);
}

TEST_CASE("a config file in format 1 opens whole, and the command line overrides it", "[options]") {
  const Options options =
      options_from("--playouts 7 --config " + case_path("formats/config-v1.ini"));
  CHECK(options.game.variant.name == "balaur");
  CHECK(options.game.size == BoardSize{9, 9});
  CHECK(options.game.layout().eggs == ByColor<int>{{3, 2}});
  CHECK(to_string(options.game.layout().nests[white]) == "G7 E5 C3");
  CHECK(options.playouts == 7);
  CHECK_FALSE(options.resign);
  CHECK_FALSE(options.ponder);
}

TEST_CASE("config files load as Windows saves them", "[options]") {
  const TemporaryFolder folder;
  const std::string file =
      GENERATE("\xef\xbb\xbfsize=9\r\nponder\r\n"s, "size = 9\rponder = Yes\x1a"s,
               "\xff\xfes\0i\0z\0e\0=\0009\0\r\0\n\0p\0o\0n\0d\0e\0r\0"s,
               "; note\n--size 9\n--ponder # on"s, "size = 9 # small\nponder = # on"s);
  const Options options = options_from("--config " + folder.write("fafnir.ini", file));
  CHECK(options.game.size.width == 9);
  CHECK(options.ponder);
}

TEST_CASE("a fault in a config file is placed", "[options]") {
  const TemporaryFolder folder;
  const auto load = [&](std::string_view file) {
    options_from("--config " + folder.write("f", file));
  };
  CHECK_THROWS_WITH(load("size=9\r\n\r\nsise=9"), mentions("line 3: unknown option 'sise'"));
  CHECK_THROWS_WITH(load("size=9\nsize=13"), mentions("given twice"));
  CHECK_THROWS_WITH(load("size=9\nkomi=many"), mentions("line 2: komi: "));
  CHECK_THROWS_WITH(load("ponder=maybe"), mentions("true or false"));
  CHECK_THROWS_WITH(load("config-version=2"), mentions("newer Fafnir"));
  CHECK_THROWS_WITH(load("config-version=one"), mentions("must be a whole number"));
}

TEST_CASE("a file is replaced whole, through a link, and with nothing left over",
          "[options][posix]") {
  const TemporaryFolder folder;
  std::filesystem::create_symlink(folder.write("game", "old"), folder.path("link"));
  system::replace_file(folder.path("link"), "new");
  CHECK(system::read_file(folder.path("game"), 100) == "new");
  CHECK_THROWS_WITH(system::replace_file(folder.path("none/game"), "x"), mentions("cannot write"));
  CHECK_THROWS_WITH(system::read_file(folder.path(""), 100), mentions("not a regular file"));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 2);
}

TEST_CASE("setup prints the command and the styles for the chosen game", "[options]") {
  const auto setup = [](std::string_view client, const std::string& program,
                        const CommandLine& line) {
    return gtp::client_setup(client, program, line.values(), read_options(line));
  };
  const CommandLine line =
      engine_line({"--variant", "hoard", "--size", "9", "--treasures", "C5 G6"});
  CHECK_THAT(setup("gogui", "/my games/fafnir", line),
             mentions(R"("/my games/fafnir" --size 9 --treasures "C5 G6" --variant hoard)"));
  const std::string sabaki = setup("sabaki", "/bin/fafnir", line);
  CHECK_THAT(sabaki, mentions("Arguments: --sabaki --size 9"));
  CHECK_THAT(
      sabaki,
      mentions(
          R"([data-x="6"][data-y="3"] { background: radial-gradient(circle closest-side, #c11)"));
  CHECK_THAT(sabaki, mentions(R"([data-x="4"][data-y="4"])"));
  const std::string plain = setup("sabaki", "f", engine_line({"--handicap", "2"}));
  CHECK_THAT(plain, mentions("Arguments: --sabaki\n") && mentions("with komi 0.5"));
  CHECK_THROWS(setup("kgs", "", line));
}

}  // namespace
}  // namespace fafnir::test
