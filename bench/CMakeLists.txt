add_library(fafnir_bench
  bench_command.cpp
  speed.cpp
)
target_link_libraries(fafnir_bench PUBLIC fafnir_gtp PRIVATE nlohmann_json::nlohmann_json)
