#include <set>

#include "engine/endgame/cycles.h"
#include "engine/endgame/resign_policy.h"
#include "engine/engine.h"
#include "rules/sgf/sgf.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"

namespace fafnir::test {
namespace {

/// Makes the test run once for each.
std::string either_evaluator() {
  return GENERATE(as<std::string>(), "--playouts 1500 ", "--evaluator network --playouts 250 ");
}

/// An engine that has loaded a game.
class Seat {
 public:
  explicit Seat(const Game& game, std::string_view arguments = "")
      : engine(options_from(either_evaluator() + std::string(arguments))) {
    engine.session().load_sgf(folder_.write("game.sgf", sgf::write(game)), 1000);
  }

  std::string move(Color color, Ending ending = Ending::by_agreement) {
    const auto move = engine.make_move({color, ending});
    return move ? to_string(*move) : "resign";
  }

  Engine engine;

 private:
  TemporaryFolder folder_;
};

constexpr std::string_view one_dame = R"(
    . . X X O O .
    . . X X O O .
    O . X X O O .
    . . X . O O .
    . . X X O O .
    . . X X O O .
    . . X X O O .)";

TEST_CASE("under Japanese rules the engine fills the dame and then passes", "[endgame]") {
  const std::string komi = GENERATE("0.5", "7.5", "-30", "30");
  Seat seat(from_diagram(one_dame, "--rules japanese --komi " + komi), "--no-resign");
  CHECK(seat.move(black) == "D4");
  CHECK(seat.move(white) == "pass");
  CHECK(seat.move(black) == "pass");
}

TEST_CASE("a pass is answered with a pass, unless the dame is worth a point", "[endgame]") {
  CHECK(Seat(after(from_diagram(one_dame, "--rules japanese --komi 0.5"), "w pass")).move(black) ==
        "pass");
  CHECK(Seat(after(from_diagram(one_dame, "--rules chinese --komi 0.5"), "w pass")).move(black) ==
        "D4");
}

TEST_CASE("an open border is closed before passing", "[endgame]") {
  const Game game = from_diagram(R"(
      . . X X O . .
      X X . X O . .
      . X X X O . .
      X X X X O O O
      . . . X O . .
      . . . X O . .
      . . . . O . .)",
                                 "--rules japanese --komi 0.5");
  CHECK(Seat(after(game, "w pass")).move(black) == "D1");
}

TEST_CASE("dead stones are captured in clean-up and under Tromp-Taylor", "[endgame]") {
  const bool by_rule = GENERATE(false, true);
  Seat seat(after(
      from_diagram(one_dame, by_rule ? "--rules tromp-taylor --komi -40" : "--komi 0.5"), "b D4"));
  int moves = 0;
  do {
    seat.engine.session().play(white, Move::pass());
  } while (seat.move(black, by_rule ? Ending::by_agreement : Ending::clean_up) != "pass" &&
           ++moves < 20);
  CHECK(moves == 3);
  CHECK(seat.engine.game().position().prisoners(black) == 1);
}

TEST_CASE("under Tromp-Taylor a pass that wins a lost game is taken", "[endgame]") {
  const Game game = from_diagram(R"(
      . X X O . . .
      X X X O . X .
      . X X O . . .
      X X X O O O O
      . X X O . . .
      O X X O . X .
      . X X O . . .)",
                                 "--rules tromp-taylor --komi 0.5");
  CHECK(Seat(after(game, "w pass")).move(black) == "pass");
}

TEST_CASE("a seki of small chains lives, and clean-up leaves it alone", "[endgame]") {
  const auto [diagram, stones] = GENERATE(table<std::string, int>({{R"(
      . X . O . O X . X
      X X X O O O X X X
      O O O X X X X . X
      . O O X X X X X X
      O O O X X . X X X
      . O O X X X X X X)",
                                                                    9},
                                                                   {R"(
      . O X X . O X . X
      O O O X . O X X X
      . O O X O O X . X
      O O O O X X X X X
      . O O O X X . X X
      O O O O X X X X X)",
                                                                    8}}));
  Seat seat(from_diagram(diagram));
  const StoneStatus status = seat.engine.session().scorer().final_score(seat.engine.game()).status;
  CHECK(status.dead.none());
  CHECK(status.seki.count() == stones);
  CHECK(seat.move(white, Ending::clean_up) == "pass");
  CHECK(seat.move(black, Ending::clean_up) == "pass");
}

constexpr std::string_view seki_with_large_eyes = R"(
    . . X . O . . O X
    X X X X O O O O X
    O O O O X X X X X
    . . . O X . . . .
    . . . O X . . . .
    . . . O X . . . .)";

TEST_CASE("a seki that playouts would ruin is counted and kept", "[endgame]") {
  const std::string rules = GENERATE("japanese", "chinese");
  const std::string komi = GENERATE("0.5", "6.5");
  Seat seat(from_diagram(seki_with_large_eyes, "--rules " + rules + " --komi " + komi));
  const FinalScore score = seat.engine.session().scorer().final_score(seat.engine.game());
  CHECK(score.status.dead.none());
  CHECK(score.status.seki.count() == 11);
  CHECK(score.count.black_margin() == (rules == "japanese" ? 3 : 5));
  CHECK(seat.move(white) == "pass");
  CHECK(seat.move(black) == "pass");
}

TEST_CASE("dead stones are captured when they must be, with a seki elsewhere", "[endgame]") {
  constexpr std::string_view diagram = R"(
      . . O O . X X . .
      O O O O X X X X X
      X X X X O O O O O
      . . . X O . . . .
      . . . X O . . . .
      . . . X O . . . .
      . O . X O . . . .
      . . . X O . . . .
      . . . X O . . . .)";
  Seat cleaner(from_diagram(diagram, "--komi -7.5"));
  CHECK(cleaner.move(black, Ending::clean_up) != "pass");
  Seat strict(from_diagram(diagram, "--komi -7.5 --rules tromp-taylor"));
  CHECK(strict.move(black) != "pass");
}

TEST_CASE("a throw-in that threatens a seki is answered", "[endgame]") {
  Seat seat(after(from_diagram(seki_with_large_eyes, "--komi 0.5"), "w B6"));
  CHECK(std::set<std::string>{"F6", "G6"}.contains(seat.move(black)));
  CHECK(seat.engine.session().scorer().final_score(seat.engine.game()).status.dead.none());
}

TEST_CASE("a player who is behind hatches in the enemy's land rather than pass", "[endgame]") {
  std::string walls;
  for (int row = 0; row < 9; ++row) walls += ". . . X O . . . .\n";
  Seat seat(from_diagram(walls, "--variant balaur"), "--playouts 3000");
  CHECK(std::set<std::string>{"G3", "G7"}.contains(seat.move(black)));
}

TEST_CASE("a dead shape is dead, though it takes a sacrifice to prove it", "[endgame]") {
  const Game bulky_five = from_diagram(R"(
      . X . X . X X
      X X X X X X X
      O O O O O X X
      O X X O O X .
      O . X . O X X)");
  Scorer scorer(available_kernels().front());
  CHECK(scorer.final_score(bulky_five).status.dead == bulky_five.position().stones(white));
}

TEST_CASE("the engine does not open with a pass, nor answer an early one", "[endgame]") {
  for (const Variant& variant : variants) {
    const Game game = game_with("--size 9 --variant " + std::string(variant.name));
    CHECK(Seat(after(game, "b pass"), "--playouts 100").move(white) != "pass");
    CHECK(Seat(after(game, "b E5 w pass"), "--playouts 100").move(black) != "pass");
  }
}

TEST_CASE("a pass leaves a treasure hanging only if it ends a won game", "[endgame]") {
  constexpr std::string_view hanging = R"(
      . . . X O O .
      . . . X O . O
      . . . X O O O
      . . . X . * O
      . . . X O O O
      . . . X O . O
      . . . X O O .)";
  CHECK(Seat(from_diagram(hanging, "--komi 0.5")).move(black) == "E4");
  // To whoever is sure of the wide side, the block wins as well.
  CHECK(Seat(after(from_diagram(hanging, "--komi 0.5"), "w pass"),
             "--evaluator playouts --playouts 1500")
            .move(black) == "pass");
  CHECK(Seat(after(from_diagram(hanging, "--komi 40"), "w pass")).move(black) == "E4");
}

TEST_CASE("hopeless games are resigned, but not at a handicap game's start", "[endgame]") {
  const Game lost = from_diagram(R"(
      . X . X . X .
      X X X X X X X
      . X . X . X .
      X X X X X X X
      . . . . . . .
      O O O O O O O
      . O . O . O .)",
                                 "--komi 0.5");
  CHECK(Seat(lost, "--playouts 4000").move(white) == "resign");
  CHECK(Seat(lost, "--no-resign").move(white).ends_with('3'));
  const Game handicap =
      after(game_with("--size 9 --komi 0.5"), "b C3 b G7 b C7 b G3 b E5 b C5 b G5 b E3 b E7");
  const std::string reply = Seat(handicap).move(white);
  CHECK(reply != "resign");
  CHECK(reply != "pass");
}

TEST_CASE("an enemy who sends three stones to take one cannot run the engine out of replies",
          "[endgame]") {
  Game game = from_diagram(R"(
      . O . O O O O
      O O O O O X X
      O X X X X X .
      O X . X . . X)",
                           "--rules japanese");
  const auto may_play = [&](Color color, std::string_view vertex) {
    Question question(game, color);
    bar_cycles(question, game);
    return question.allows(parse_point(vertex));
  };
  constexpr std::string_view sending = "w F1 b pass w G2 b pass w E1";
  for (int lap = 0; lap < 3; ++lap) {
    CHECK(may_play(white, "F1") == (lap == 0));
    game = after(game, sending);
    CHECK(may_play(black, "G1"));
    game = after(game, "b G1");
  }
}

TEST_CASE("a game is not resigned while a group can still be killed", "[endgame]") {
  const Game game = sgf::read(read_case("cases/sgf/nakade.sgf"), {}).game;
  Candidate despair;
  despair.move = parse_point("A9");
  despair.visits = 10'000;
  despair.win_rate = 0;
  despair.score_lead = -30;
  const Scorer scorer(available_kernels().front());
  CHECK_FALSE(is_hopeless(game, black, despair, scorer));
  const Game lived = after(game, "b A9 w C3");
  CHECK_FALSE(is_hopeless(lived, black, despair, scorer));
  CHECK(is_hopeless(after(lived, "b pass w J9 b pass w J1"), black, despair, scorer));
}

TEST_CASE("a treasure that is lost by force is resigned, or else fought for", "[endgame]") {
  const Game game =
      after(game_with("--variant treasure --size 9"), "b B5 b C6 b C4 b H5 b G6 b G4");
  CHECK(Seat(game).move(white) == "resign");
  const std::string playing_on = GENERATE("--no-resign", "--level 5");
  const std::string move = Seat(game, playing_on).move(white);
  CHECK((move == "D5" || move == "F5"));
}

TEST_CASE("self-play ends in every variant and under every rule set", "[endgame][slow]") {
  const std::string effort = GENERATE("--playouts 100", "--evaluator network --playouts 24");
  for (int seed = 0; seed < 12; ++seed) {
    Options options = options_from(effort + " --no-resign");
    options.game.size = {9, 9};
    options.game.set_variant(variants[seed % 4].name);
    options.game.rules = rule_sets[seed % 5];
    Engine engine(options);
    while (!engine.game().is_over() && engine.game().move_count() < 400) {
      engine.make_move({engine.game().position().to_move()});
    }
    CHECK(engine.game().is_over());
  }
}

TEST_CASE("life and death depend on the position alone", "[endgame]") {
  const Game game = from_diagram(one_dame, "--rules japanese");
  const OwnerMap expected = Scorer(available_kernels().front()).life_status(game).owner_map;
  for (const Kernels& kernels : available_kernels()) {
    Scorer scorer(kernels);
    scorer.life_status(after(game, "b D4"));
    const LifeStatus& life = scorer.life_status(after(game, "b pass"));
    CHECK(to_string(life.status.dead) == "A5");
    CHECK(life.status.seki.none());
    for (const Point point : game.layout().open) {
      REQUIRE(life.owner_map.ownership(black, point) == expected.ownership(black, point));
    }
  }
}

TEST_CASE("Japanese rules settle bent four, sekis and false eyes", "[endgame]") {
  const auto [name, margin] = GENERATE(table<std::string, double>({{"bent-four", 28.5},
                                                                   {"double-ko-seki", -0.5},
                                                                   {"big-eye-seki", -4.5},
                                                                   {"false-eye", -7.5}}));
  const Game game = sgf::read(read_case("cases/sgf/" + name + ".sgf"), {}).game;
  CAPTURE(name);
  CHECK(Scorer(available_kernels().front()).final_score(game).margin == margin);
}

TEST_CASE("a bent four with a second eye lives, and by area a false eye counts", "[endgame]") {
  Scorer scorer(available_kernels().front());
  Game game = sgf::read(read_case("cases/sgf/bent-four.sgf"), {}).game;
  game.set_up({parse_points("D2"), {}, black});
  CHECK_FALSE(scorer.final_score(game).status.dead.contains(parse_point("A3")));
  game = sgf::read(read_case("cases/sgf/false-eye.sgf"), {}).game;
  game.set_rules(*find_rule_set("chinese"));
  CHECK(scorer.final_score(game).count.territory[black].contains(parse_point("D1")));
}

TEST_CASE("a prisoner inside a seki is taken before passing", "[endgame]") {
  CHECK(Seat(sgf::read(read_case("cases/sgf/seki-capture.sgf"), {}).game).move(white) == "H1");
}

TEST_CASE("a group that the next move decides is settled before passing", "[endgame]") {
  const Game game = from_diagram(R"(
      . X . X . X .
      X X X X X X X
      O O O O O O O
      O O O O O O O
      O O . . . O O)",
                                 "--rules japanese --komi -20.5");
  CHECK(Seat(after(game, "w pass"), "--no-resign").move(black) == "D1");
  CHECK(Seat(after(game, "b pass"), "--no-resign").move(white) == "D1");
}

TEST_CASE("an opponent's passes do not win it a fight that is still open", "[endgame]") {
  Engine engine(options_from("--evaluator network --playouts 300"));
  engine.session().load_sgf(case_path("cases/sgf/open-fight.sgf"), sgf::all_moves);
  CHECK_FALSE(engine.suggest_move({white}).value().is_pass());
}

TEST_CASE("a six-point eye is killed or saved at its vital point", "[endgame]") {
  const auto choice = [](Color mover) {
    Engine engine(options_from("--evaluator network --playouts 200"));
    engine.session().load_sgf(case_path("cases/sgf/nakade.sgf"), sgf::all_moves);
    return to_string(engine.suggest_move({mover}).value());
  };
  CHECK(choice(black) == "C3");
  CHECK(parse_points("C3 B3 C2").contains(parse_point(choice(white))));
}

TEST_CASE("a ladder that is broken across the board is not chased", "[endgame][slow]") {
  Engine engine(options_from("--evaluator network --playouts 600"));
  engine.session().load_sgf(case_path("cases/sgf/ladder.sgf"), sgf::all_moves);
  CHECK(to_string(engine.suggest_move({black}).value()) != "K8");
}

TEST_CASE("a low level resigns a hopeless game only after a longer search", "[endgame]") {
  const Game game = from_diagram(one_dame, "--rules japanese --komi 60");
  const auto move_with = [&](const std::string& limit) {
    Engine engine(options_from("--evaluator network --playouts 2 " + limit));
    engine.session().read_sgf(sgf::write(game));
    return engine.suggest_move({black});
  };
  CHECK_FALSE(move_with(""));
  CHECK(move_with("--seconds 100"));
}

}  // namespace
}  // namespace fafnir::test
