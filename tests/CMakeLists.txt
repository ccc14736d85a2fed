if(FETCHCONTENT_SOURCE_DIR_CATCH2)
  set(CATCH_BUILD_STATIC_LIBRARY ON CACHE BOOL "")
  add_subdirectory(${FETCHCONTENT_SOURCE_DIR_CATCH2} catch2 EXCLUDE_FROM_ALL)
  target_compile_options(Catch2WithMain PRIVATE -O0 -w)
else()
  find_package(Catch2 REQUIRED)
endif()

add_library(test_cases OBJECT
  app/options_test.cpp
  bench/match_folder_test.cpp
  bench/match_test.cpp
  engine/blunder_test.cpp
  engine/clock_test.cpp
  engine/endgame_test.cpp
  engine/level_test.cpp
  engine/review_test.cpp
  engine/selfplay_test.cpp
  engine/story_test.cpp
  engine/system_test.cpp
  gtp/analysis_test.cpp
  gtp/cases_test.cpp
  gtp/game_tree_test.cpp
  gtp/page_commands_test.cpp
  gtp/protocol_test.cpp
  gtp/records_test.cpp
  rules/game_test.cpp
  rules/life_test.cpp
  rules/race_test.cpp
  rules/sgf_test.cpp
  search/eval_cache_test.cpp
  search/lane_board_test.cpp
  search/network_search_test.cpp
  search/network_test.cpp
  search/playout_test.cpp
  search/proof_search_test.cpp
  search/search_test.cpp
  search/winograd_test.cpp
  support/games.cpp
  support/reference_board.cpp
  web/site_test.cpp
)
target_link_libraries(test_cases PRIVATE fafnir_app httplib::httplib Catch2::Catch2WithMain)
target_compile_definitions(test_cases PRIVATE FAFNIR_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
# Catch2's header takes long to read, so even a build of single files reads it once.
set_target_properties(test_cases PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# Catch2's macros take long to optimise, and the time is spent in the libraries anyway.
target_compile_options(test_cases PRIVATE -O0)
set_source_files_properties(support/reference_board.cpp search/lane_board_test.cpp
  search/proof_search_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
# Of an inline function the linker keeps the first copy. Those of the tests are not optimised, and
# would make some tests five times slower.
add_executable(fafnir_tests $<TARGET_OBJECTS:fafnir_rules> $<TARGET_OBJECTS:fafnir_engine>
  $<TARGET_OBJECTS:fafnir_search> $<TARGET_OBJECTS:test_cases>)
target_link_libraries(fafnir_tests PRIVATE fafnir_app httplib::httplib Catch2::Catch2WithMain)

if(CMAKE_CROSSCOMPILING)
  if(WIN32)
    target_compile_options(test_cases PRIVATE -Wa,-mbig-obj)
    target_link_options(fafnir_tests PRIVATE -B${PROJECT_BINARY_DIR}/lld/ -fno-use-linker-plugin)
  endif()
  return()
endif()

set(FAFNIR_TEST_FILTER "" CACHE STRING "Which of the C++ tests to run, such as [threads]")
include(Catch)
catch_discover_tests(fafnir_tests TEST_SPEC ${FAFNIR_TEST_FILTER}
  PROPERTIES TIMEOUT 600 LABELS cpp)

add_test(NAME "the program as a process" COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/process_test.py)
add_test(NAME "full disks and kills" COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/durability_test.py)
add_test(NAME "a short soak" COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/measure/soak.py
  $<TARGET_FILE:fafnir> --games 12 --largest 9)
add_test(NAME "installing" COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py)
add_test(NAME "matches" COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/bench/match_process_test.py)
add_test(NAME "Sabaki's packages" COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/clients/sabaki.test.js)
add_test(NAME "the page in Chromium" COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/clients/page.test.js)
add_test(NAME "studying on the page" COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/clients/study.test.js)
add_test(NAME "phones and Firefox" COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/clients/devices.test.js)
add_test(NAME "the page's server" COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/clients/site.test.js)
set_tests_properties("the program as a process" "full disks and kills" "installing" "matches"
  "Sabaki's packages" "the page in Chromium" "studying on the page" "phones and Firefox"
  "the page's server" PROPERTIES
  ENVIRONMENT FAFNIR=$<TARGET_FILE:fafnir> TIMEOUT 600 COST 10)

set(FAFNIR_TRAINING_PYTHON python3 CACHE STRING "A Python with PyTorch, NumPy and Matplotlib")
foreach(tool network_outputs proven_problems)
  add_executable(${tool} training/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE fafnir_engine)
endforeach()
add_dependencies(network_outputs convolutions)
add_test(NAME "training"
  COMMAND ${FAFNIR_TRAINING_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/training/training_test.py)
set_tests_properties("training" PROPERTIES TIMEOUT 600 COST 20 ENVIRONMENT
  "FAFNIR=$<TARGET_FILE:fafnir>;FAFNIR_TOOLS=${CMAKE_CURRENT_BINARY_DIR};PYTHON=${FAFNIR_TRAINING_PYTHON}")

if(FAFNIR_FUZZ)
  # No fuzzer runs the tests' own code, and tracing it would slow the reference board severalfold.
  target_compile_options(test_cases PRIVATE -fno-sanitize=fuzzer-no-link)
  foreach(parser gtp match network sgf)
    add_executable(${parser}_fuzzer fuzz/${parser}_fuzzer.cpp)
    target_link_libraries(${parser}_fuzzer PRIVATE fafnir_bench ZLIB::ZLIB)
    target_compile_definitions(${parser}_fuzzer PRIVATE FAFNIR_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_options(${parser}_fuzzer PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
