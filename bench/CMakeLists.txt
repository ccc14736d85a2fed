add_library(fafnir_bench
  match/config.cpp
  match/fingerprint.cpp
  match/gathering.cpp
  match/gtp_player.cpp
  match/manifest.cpp
  match/match_folder.cpp
  match/opening.cpp
  match/record.cpp
  match/referee.cpp
  match/remote_engine.cpp
  match/runner.cpp
  match/statistics.cpp
  match/summary.cpp
  match/time_settings.cpp
  peak.cpp
  signature.cpp
  speed.cpp
  speed_report.cpp
)
target_link_libraries(fafnir_bench PUBLIC fafnir_gtp nlohmann_json::nlohmann_json)
# Highway can repeat only one file of a unit.
set_source_files_properties(peak.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)
