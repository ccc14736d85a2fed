#include <cmath>
#include <numeric>

#include "engine/system/files.h"
#include "search/network/inference.h"
#include "search/network/winograd.h"
#include "tests/support/catch.h"
#include "tests/support/games.h"
#include "tests/support/kernels.h"

namespace fafnir::test {
namespace {

std::string sample_network_file() {
  return system::read_file(case_path("formats/network-v1.fnet"), Network::largest_file);
}

Features features_of(const Game& game, Color mover = black) {
  return {game.position().with_turn(mover), {game.rules(), game.white_bonus()}};
}

std::string plane_of(const Features& features, int plane) {
  Bitboard points;
  for (int i = 0; i < features.size.area(); ++i) {
    const Point point(i % features.size.width, i / features.size.width);
    if (((features.planes[i] >> plane) & 1) != 0) points.add(point);
  }
  return to_string(points);
}

NetworkOutput output_on(const Game& game, const Network& network = *frozen_network(),
                        int symmetry = 0) {
  return Inference(network, available_kernels().front().network)
      .evaluate(features_of(game), symmetry);
}

TEST_CASE("the features show liberties, ladders and recent moves", "[network]") {
  const Game game = after(from_diagram(R"(
      . . . . . . .
      . . X . . . .
      . X . . . . .
      . X . . . . .
      . . . . . . .
      . . . . . . .
      . . . . . . .)",
                                       "--rules japanese --komi 6.5"),
                          "b D5 w C5 b A1 w B1");
  const Features features = features_of(game);
  CHECK(plane_of(features, 2) == "C5 B1");
  CHECK(plane_of(features, 4) == "C5 A1");
  CHECK(plane_of(features, 5) == "B1");
  CHECK(plane_of(features, 9) == "C5");
  CHECK(plane_of(features, 15) == "B1");
  CHECK(plane_of(features, 16) == "A1");
  // Black has placed three stones more, and each costs a point of area.
  CHECK(features.score_offset == -9.5F);
  CHECK(features_of(game, white).score_offset == 9.5F);
}

TEST_CASE("the features show treasures, nests and reach", "[network]") {
  const Game game = from_diagram(R"(
      + X . X O .
      X * . X O .
      . X . X O +)",
                                 "--eggs 1,0");
  const Features features = features_of(game, white);
  CHECK(plane_of(features, 3) == "B2");
  CHECK(plane_of(features, 17).empty());
  CHECK(plane_of(features, 18) == "A3 F1");
  CHECK(plane_of(features, 19) == "F3 F2 F1");
  CHECK(plane_of(features, 22) == "C2");
  CHECK(features.globals[8] == 0);
  CHECK(features.globals[9] == 0.5F);
}

TEST_CASE("sums in 16 bits are kept to runs that cannot overflow", "[network]") {
  CHECK(frozen_network()->towers.front().blocks.front().first.quads_in_16_bits < 8);
  Network one_by_one = *Network::built_in();
  for (Tower& tower : one_by_one.towers) {
    for (Tower::Block& block : tower.blocks) {
      for (Convolution* layer : {&block.first, &block.second}) {
        CHECK(std::exchange(layer->quads_in_16_bits, 1) >= 8);
        CHECK(winograd_weights(*layer) != nullptr);
      }
    }
  }
  static constexpr auto without_winograd = [](const ConvolutionStep& step) {
    ConvolutionStep plain = step;
    plain.terms = nullptr;
    available_kernels().front().network.convolve(plain);
  };
  NetworkKernels plain = available_kernels().front().network;
  plain.convolve = without_winograd;
  const Game game = after(game_with("--variant treasure --size 13"), "b D4 w K10 b C7 w E7");
  CHECK(Inference(one_by_one, plain).evaluate(features_of(game)).logit.values ==
        output_on(game, *Network::built_in(), 0).logit.values);
}

TEST_CASE("every instruction set has the same output, to the bit", "[network]") {
  const Network& network = GENERATE(false, true) ? *Network::built_in() : *frozen_network();
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    Game game(random_spec(random));
    for (int moves = random.below(game.layout().size.area()); moves > 0; --moves) {
      game.play(game.position().to_move(), random_move(game, game.position().to_move(), random));
    }
    const NetworkOutput expected = output_on(game, network, round % 8);
    for (const NetworkKernels& kernels : all_network_kernels()) {
      Inference inference(network, kernels);
      const NetworkOutput& output = inference.evaluate(features_of(game), round % 8);
      CAPTURE(round, kernels.multiplier);
      CHECK(output.logit.values == expected.logit.values);
      CHECK(output.ownership.values == expected.ownership.values);
      CHECK(output.count_win == expected.count_win);
      CHECK(output.margin == expected.margin);
    }
  }
}

TEST_CASE("a convolution does not saturate on the largest values", "[network]") {
  constexpr int channels = 64;
  const std::int8_t weight = GENERATE(127, -128);
  const float scale = static_cast<float>(weight > 0 ? 1 : -1) / (1 << 17);
  const Convolution layer{3,
                          channels,
                          channels,
                          AlignedVector<std::int8_t>(9 * channels * channels, weight),
                          1,
                          std::vector(channels, scale),
                          std::vector(channels, 0.25F),
                          {}};
  const std::vector<std::uint8_t> input((7 + Grid::cells_to_spare) * channels,
                                        Convolution::most_activation);
  const std::vector<std::int32_t> middle(Grid::tile_multiple, 3);
  const std::vector<float> bias(channels, -3);
  for (const NetworkKernels& kernels : all_network_kernels()) {
    std::vector<std::uint8_t> output(input.size());
    kernels.convolve(
        {layer, {2, 1, middle.data()}, bias.data(), input.data(), input.data(), output.data()});
    // 576 * 127 * 127 / 2^17 is 70.88, and with 128 it is 71.44; the skip adds 31.75.
    CHECK(std::count(output.begin(), output.end(), 100) == channels);
    CHECK(output[3 * channels] == 100);
  }
}

TEST_CASE("the network's exponential is right to six digits", "[network]") {
  for (const Kernels& kernels : available_kernels()) {
    std::array<float, 16> exponents{-29, -11.3F, -2, -0.35F, 0, 1e-3F, 0.34F, 1, 7.7F, 29};
    auto powers = exponents;
    kernels.network.exponentiate(powers.data(), 10);
    for (int i = 0; i < 10; ++i) CHECK(std::abs(powers[i] / std::exp(exponents[i]) - 1) < 3e-6F);
  }
}

TEST_CASE("a symmetry is the same as a turned board", "[network]") {
  const Game game = after(game_with("--size 7"), "b B3 w E2");
  const auto [symmetry, moves, image] =
      GENERATE(table<int, std::string, std::string>({{1, "b F3 w C2", "G2"},
                                                     {2, "b B5 w E6", "A6"},
                                                     {4, "b C2 w B5", "B1"},
                                                     {7, "b E6 w F3", "F7"}}));
  const NetworkOutput shown_turned = output_on(game, *frozen_network(), symmetry);
  const NetworkOutput of_turned = output_on(after(game_with("--size 7"), moves));
  CHECK(shown_turned.logit[parse_point("A2")] == of_turned.logit[parse_point(image)]);
  CHECK(std::abs(shown_turned.margin - of_turned.margin) < 1e-3F);
}

TEST_CASE("a network in format 1 opens, and says what it always said", "[network]") {
  const Network network = Network::parse(sample_network_file());
  CHECK(network.towers.front().blocks.size() == 2);
  const NetworkOutput output =
      output_on(after(game_with("--variant hoard --size 9 --komi 6.5"), "b E5 w C3"), network);
  CHECK(std::abs(output.margin + 5.7265F) < 1e-4F);
  CHECK(std::abs(output.outcome({9, 9}).win - 0.39583F) < 1e-5F);
  CHECK(std::abs(output.logit[parse_point("D4")] + 0.23439F) < 1e-5F);
}

TEST_CASE("a network in format 2 shares one chance among the count and the treasures",
          "[network]") {
  const Network network = Network::parse(read_case("formats/network-v2.fnet"));
  const Game game =
      after(game_with("--variant treasure --size 5 --treasures B2,D4"), "b B3 w E1 b C2 w D1");
  const NetworkOutput output = output_on(game, network);
  const auto sum = [](const PointMap<float>& chances) {
    return std::accumulate(chances.values.begin(), chances.values.end(), 0.0F);
  };
  CHECK(output.taken[parse_point("B2")] + output.taken[parse_point("D4")] ==
        Approx(output.treasure_win));
  CHECK(sum(output.taken) == Approx(output.treasure_win));
  CHECK(sum(output.lost) == Approx(output.treasure_loss));
  CHECK(output.treasure_win > 0.1F);
  const Outcome outcome = output.outcome({5, 5});
  CHECK(outcome.win == Approx(output.treasure_win + outcome.count_chance() * output.count_win));
  CHECK(outcome.counted_margin() == Approx(output.margin));
  CHECK(output_on(game_with("--size 5"), network).outcome({5, 5}).count_chance() == 1);
}

TEST_CASE("a network in format 3 gives each game to its own tower", "[network]") {
  const Network network = Network::parse(read_case("formats/network-v3.fnet"));
  REQUIRE(network.towers.size() == 3);
  const auto [variant, right] =
      GENERATE(table<std::string, int>({{"go", 0}, {"treasure", 1}, {"balaur", 2}, {"hoard", 2}}));
  const Game game = game_with("--size 9 --variant " + variant);
  for (int tower = 0; tower < 3; ++tower) {
    const Network alone{{network.towers[tower]}};
    CHECK((output_on(game, network).margin == output_on(game, alone).margin) == (tower == right));
  }
}

TEST_CASE("a wrong, cut or corrupt network is refused with the cause", "[network]") {
  const std::string good = sample_network_file();
  const auto changed = [&](std::size_t at, char byte) {
    return std::string(good).replace(at, 1, 1, byte);
  };
  CHECK_THROWS_WITH(Network::parse(""), mentions("not a Fafnir network"));
  CHECK_THROWS_WITH(Network::parse(changed(8, 4)), mentions("newer Fafnir"));
  CHECK_THROWS_WITH(Network::parse(changed(15, 1)), mentions("blocks"));
  CHECK_THROWS_WITH(Network::parse(changed(16, 48)), mentions("multiple of 32"));
  CHECK_THROWS_WITH(Network::parse(changed(100, static_cast<char>(good[100] ^ 1))),
                    mentions("corrupt"));
  CHECK_THROWS_WITH(Network::parse(changed(good.size() - 5, 0x7f)), mentions("out of range"));
  CHECK_THROWS_WITH(Network::parse(good + 'x'), mentions("corrupt"));
  for (const std::size_t length : {std::size_t{10}, good.size() / 2, good.size() - 1}) {
    CHECK_THROWS_WITH(Network::parse(good.substr(0, length)), mentions("cut short"));
  }
  const TemporaryFolder folder;
  CHECK_THROWS_WITH(options_from("--network " + folder.write("n", "(;GM[1])")),
                    mentions("--network"));
}

}  // namespace
}  // namespace fafnir::test
