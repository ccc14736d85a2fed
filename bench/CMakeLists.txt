add_library(fafnir_bench
  bench_command.cpp
  match/archive.cpp
  match/contestant.cpp
  match/fingerprint.cpp
  match/gathering.cpp
  match/manifest.cpp
  match/match_command.cpp
  match/merge_command.cpp
  match/opening.cpp
  match/record.cpp
  match/referee.cpp
  match/resume.cpp
  match/runner.cpp
  match/statistics.cpp
  match/summary.cpp
  match/terms.cpp
  match/time_settings.cpp
  speed.cpp
)
target_link_libraries(fafnir_bench PUBLIC fafnir_gtp nlohmann_json::nlohmann_json
  PRIVATE Boost::program_options)
