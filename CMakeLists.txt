cmake_minimum_required(VERSION 3.21)
project(Fafnir VERSION 0.2.0 LANGUAGES C CXX)

option(FAFNIR_TESTS "Build the tests" OFF)
option(FAFNIR_FUZZ "Build the libFuzzer targets (Clang only)" OFF)
option(FAFNIR_WERROR "Treat warnings as errors" OFF)
set(FAFNIR_SANITIZE "" CACHE STRING "The argument for -fsanitize, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Lets the other layers compile while the kernels do.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)

# A fused multiply-add rounds differently, and only some instruction sets have one.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
if(FAFNIR_WERROR)
  add_compile_options(-Werror)
endif()
if(FAFNIR_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(FAFNIR_SANITIZE)
  add_compile_options(-fsanitize=${FAFNIR_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${FAFNIR_SANITIZE})
  # Stops Highway from forcing the kernels inline: with all the checks, such huge functions would
  # take longer to compile than the rest of CI.
  add_compile_options(-U__OPTIMIZE__)
endif()

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0a00)
  # One file that needs no DLL, with as deep a stack as Linux gives.
  add_link_options(-static -Wl,--stack,8388608)
  enable_language(RC)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC does not align the stack for AVX on Windows.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move>)
  endif()
elseif(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()

include(scripts/packaging/dependencies.cmake)

add_subdirectory(rules)
add_subdirectory(search)
add_subdirectory(engine)
# The time is spent in those three. The rest is only made slow to compile by more than this.
add_compile_options($<$<CONFIG:Release>:-O1>)
add_subdirectory(gtp)
add_subdirectory(web)
if(EMSCRIPTEN)
  return()
endif()
add_subdirectory(bench)
add_subdirectory(app)
add_subdirectory(scripts/training)

if(FAFNIR_SANITIZE)
  # Optimising these would double their time to compile, and no fuzzer runs them.
  target_compile_options(fafnir_web PRIVATE -O0)
  target_compile_options(fafnir_app PRIVATE -O0)
endif()
if(FAFNIR_SANITIZE AND NOT CMAKE_UNITY_BUILD)
  # Half of a single file's time would go on reading the standard library.
  foreach(layer rules search engine gtp web bench app)
    target_precompile_headers(fafnir_${layer} PRIVATE <algorithm> <chrono> <filesystem> <functional>
      <memory> <mutex> <thread>)
  endforeach()
endif()

include(scripts/packaging/install.cmake)

if(FAFNIR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
