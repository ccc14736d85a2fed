#include "app/match_output.h"

#include "bench/match/summary.h"
#include "engine/system/system.h"

namespace fafnir {
namespace {

match::Sprt parse_sprt(std::string_view text) {
  constexpr double most = 1000;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) throw Refusal("write two Elo differences, as in 0,30");
  const match::Sprt sprt{{parse_number(text.substr(0, comma), "Elo", -most, most),
                          parse_number(text.substr(comma + 1), "Elo", -most, most)}};
  if (sprt.elo.low >= sprt.elo.high) throw Refusal("the lower difference comes first");
  return sprt;
}

}  // namespace

OptionTable<MatchOutput> MatchOutput::options() {
  return {"Results",
          {{{"out", "FOLDER", "where the games go"},
            [](auto& output, const auto& path) { output.folder = path; }},
           {{"sprt", "LOW,HIGH", "test which of two Elo differences holds"},
            [](auto& output, const auto& text) { output.sprt = parse_sprt(text); }},
           {{"json", "", "print the summary as one JSON object"},
            [](auto& output, const auto& /*on*/) { output.as_json = true; }}}};
}

void MatchOutput::print_summary(const match::Records& records) const {
  system::print((as_json ? match::summary_as_json : match::summary_as_text)(records, sprt));
}

}  // namespace fafnir
