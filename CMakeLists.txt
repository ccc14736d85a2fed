cmake_minimum_required(VERSION 3.21)
project(Fafnir VERSION 0.2.0 LANGUAGES CXX)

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

find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(httplib QUIET)
find_package(PkgConfig REQUIRED)
if(NOT httplib_FOUND)
  # Debian's build comes with no CMake package.
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
find_package(ZLIB REQUIRED)

add_subdirectory(rules)
add_subdirectory(search)
add_subdirectory(engine)
add_subdirectory(gtp)
add_subdirectory(bench)

add_executable(fafnir engine/main.cpp)
target_link_libraries(fafnir PRIVATE fafnir_bench fafnir_web)

include(scripts/packaging/install.cmake)

if(FAFNIR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
