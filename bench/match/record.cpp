#include "bench/match/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "gtp/format/json_text.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"

namespace fafnir::match {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr std::array<std::string_view, 2> side_names{"first", "second"};

std::optional<Side> read_winner(const OrderedJson& value) {
  if (value.is_null()) return std::nullopt;
  for (const Side side : {0, 1}) {
    if (value == side_names[side]) return side;
  }
  throw Refusal(R"(the winner must be "first", "second" or null)");
}

int read_count(const OrderedJson& value, int least) {
  constexpr int most = 1'000'000'000;
  if (value.is_number_integer() && value >= least && value <= most) return value.get<int>();
  throw Refusal(fmt::format("a whole number from {} to {} was expected", least, most));
}

double read_seconds(const OrderedJson& value) {
  constexpr double most = 1e12;
  if (value.is_number() && value >= 0 && value <= most) return value.get<double>();
  throw Refusal(fmt::format("the seconds must be a number from 0 to {:g}", most));
}

std::string read_ending(const std::string& ending) {
  constexpr std::array<std::string_view, 9> known{"count",      "treasure", "resignation",
                                                  "move limit", "time",     "illegal move",
                                                  "error",      "crash",    "hang"};
  if (std::find(known.begin(), known.end(), ending) != known.end()) return ending;
  throw Refusal("unknown ending " + quote(ending));
}

}  // namespace

std::string to_line(const Record& record) {
  const auto& [first, second] = record.efforts;
  const auto rounded = [](double seconds) { return std::round(1e4 * seconds) / 1e4; };
  const OrderedJson line{
      {"game", record.number + 1},
      {"black", side_names[MatchConfig::side_of(black, record.number)]},
      {"winner", record.winner ? OrderedJson(side_names[*record.winner]) : OrderedJson()},
      {"result", record.result},
      {"ending", record.ending},
      {"reason", record.reason},
      {"moves", {first.moves, second.moves}},
      {"seconds", {rounded(first.seconds), rounded(second.seconds)}}};
  return json_text(line);
}

Record parse_record(std::string_view line) try {
  constexpr std::size_t longest = 4000;
  if (line.size() > longest) throw Refusal("the line is too long for a game");
  const OrderedJson fields = OrderedJson::parse(line);
  Record record{read_count(fields.at("game"), 1) - 1, read_winner(fields.at("winner")),
                fields.at("result"), read_ending(fields.at("ending")), fields.at("reason")};
  for (const Side side : {0, 1}) {
    record.efforts[side] = {read_count(fields.at("moves").at(side), 0),
                            read_seconds(fields.at("seconds").at(side))};
  }
  return record;
} catch (const OrderedJson::exception& error) {
  throw Refusal(error.what());
}

}  // namespace fafnir::match
