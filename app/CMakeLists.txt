add_library(fafnir_app
  bench_command.cpp
  command_line.cpp
  config_file.cpp
  engine_options.cpp
  gtp_command.cpp
  logging.cpp
  match_command.cpp
  match_output.cpp
  match_resume.cpp
  merge_command.cpp
  play_command.cpp
  record_file.cpp
  review_command.cpp
  selfplay_command.cpp
  setup_command.cpp
)
target_link_libraries(fafnir_app PUBLIC fafnir_bench fafnir_web PRIVATE CLI11::CLI11)

add_executable(fafnir main.cpp)
target_link_libraries(fafnir PRIVATE fafnir_app)
if(WIN32)
  # Apart, since windres cannot take the other targets' definitions.
  add_library(fafnir_manifest OBJECT windows/fafnir.rc)
  target_sources(fafnir_app INTERFACE $<TARGET_OBJECTS:fafnir_manifest>)
endif()
set_target_properties(fafnir PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
