set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS network/best.fnet)
file(READ network/best.fnet network_hex HEX)
string(REGEX REPLACE ".." "0x\\0," network_bytes "${network_hex}")
configure_file(network/built_in.cpp.in built_in.cpp @ONLY)

add_library(fafnir_search
  ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp
  network/eval_cache.cpp
  network/features.cpp
  network/gumbel.cpp
  network/inference.cpp
  network/network.cpp
  network/network_evaluator.cpp
  network/race_priors.cpp
  network/winograd.cpp
  owner_map.cpp
  playout/playout_batch.cpp
  playout/playout_evaluator.cpp
  playout/priors.cpp
  report.cpp
  search.cpp
  simd/kernels.cpp
  simd/network_kernels.cpp
  tactics/proof_search.cpp
  tactics/relevance_zone.cpp
  tactics/seki.cpp
  tactics/tactics.cpp
  tactics/treasure_solver.cpp
  tree/node.cpp
  tree/proofs.cpp
  tree/root.cpp
  tree/superko.cpp
  tree/tree.cpp
  tree/value_bias.cpp
  tree/worker.cpp
  utility.cpp
)
target_link_libraries(fafnir_search PUBLIC fafnir_rules Threads::Threads hwy::hwy PRIVATE ZLIB::ZLIB)
# Only AVX-512, AVX2 and the baseline are compiled. The kernels need vectors of a known size.
set(targets HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_WASM|HWY_EMU128|HWY_SCALAR)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.5)
  string(APPEND targets |HWY_NEON_WITHOUT_AES)
endif()
target_compile_definitions(fafnir_search PUBLIC "HWY_DISABLED_TARGETS=(~(${targets}))")
# The kernels ask for the unrolling that they need. -O3 doubles the build time and gains nothing.
set_source_files_properties(simd/kernels.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release)
  # Fewer planes spill, which makes tactical playouts about 4% faster.
  set_property(SOURCE simd/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fschedule-insns -fsched-pressure)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Highway marks its NEON functions as needing AES, and GCC cannot inline those into an implicit
  # constructor unless the whole file allows it. The kernels use no such instruction.
  set_property(SOURCE simd/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
# Highway can repeat only one file of a unit.
set_source_files_properties(simd/network_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(FAFNIR_FUZZ)
  # The kernels parse nothing, and tracing their comparisons would take most of a fuzzer's time.
  set_property(SOURCE simd/kernels.cpp simd/network_kernels.cpp APPEND PROPERTY COMPILE_OPTIONS
    -fno-sanitize=fuzzer-no-link)
endif()
