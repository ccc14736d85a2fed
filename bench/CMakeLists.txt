add_library(fafnir_bench
  bench_command.cpp
  match/archive.cpp
  match/contestant.cpp
  match/match_command.cpp
  match/merge_command.cpp
  match/opening.cpp
  match/record.cpp
  match/referee.cpp
  match/referee_clock.cpp
  match/runner.cpp
  match/statistics.cpp
  match/summary.cpp
  match/terms.cpp
  speed.cpp
)
target_link_libraries(fafnir_bench PUBLIC fafnir_gtp nlohmann_json::nlohmann_json)
