add_library(fafnir_search
  expansion.cpp
  goal.cpp
  kernels.cpp
  node.cpp
  priors.cpp
  report.cpp
  search.cpp
  seki.cpp
  survey.cpp
  tactics.cpp
  treasure_solver.cpp
  tree.cpp
  worker.cpp
)
target_link_libraries(fafnir_search PUBLIC fafnir_rules Threads::Threads hwy::hwy)
# Only AVX-512, AVX2 and the baseline are compiled. The kernels need vectors of a known size.
target_compile_definitions(fafnir_search PUBLIC
  "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_EMU128|HWY_SCALAR))")
# The kernels ask for the unrolling that they need. -O3 doubles the build time and gains nothing.
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
