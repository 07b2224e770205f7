# The mechanics and what they stand on. A game can link this without HDF5.
tickproof_library(core base geometry world physics mechanics)
target_compile_features(tickproof_core PUBLIC cxx_std_20)
target_include_directories(tickproof_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(tickproof_core SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
# The same bits everywhere: no fused multiply-adds, and no sums reordered to suit a vector unit.
target_compile_options(tickproof_core PUBLIC -ffp-contract=off -fno-math-errno)
target_compile_definitions(tickproof_core PUBLIC EIGEN_DONT_VECTORIZE)
target_link_libraries(tickproof_core
  PUBLIC Eigen3::Eigen fmt::fmt
  PRIVATE embree PkgConfig::SLEEF PkgConfig::TINYGLTF PkgConfig::XXHASH ${CSV_LIBRARY})
target_precompile_headers(tickproof_core PRIVATE
  <Eigen/Core> <fmt/format.h> <algorithm> <any> <filesystem> <functional> <list> <map> <memory>
  <optional> <set> <span> <string> <unordered_map> <variant> <vector>)

# Scenario files, results, verification, analysis and reports.
tickproof_library(harness record verify scenario run analysis report)
include(report/page.cmake)
target_link_libraries(tickproof_harness
  PUBLIC tickproof_core
  PRIVATE HDF5::HDF5 nlohmann_json::nlohmann_json PkgConfig::TOMLPLUSPLUS TBB::tbb)
target_precompile_headers(tickproof_harness REUSE_FROM tickproof_core)

# Only physics/ sees Bullet's headers.
list(FILTER BULLET_LINK_LIBRARIES EXCLUDE REGEX SoftBody)
target_link_libraries(tickproof_core PRIVATE ${BULLET_LINK_LIBRARIES})
list(TRANSFORM BULLET_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE bullet_headers)
file(GLOB physics_sources physics/*.cpp)
set_source_files_properties(${physics_sources} PROPERTIES
  COMPILE_OPTIONS "${bullet_headers};${BULLET_CFLAGS_OTHER}")

# Only one file sees libpng's.
target_link_libraries(tickproof_core PRIVATE ${PNG_LIBRARIES})
list(REMOVE_ITEM PNG_INCLUDE_DIRS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
set_source_files_properties(geometry/terrain_png.cpp PROPERTIES
  INCLUDE_DIRECTORIES "${PNG_INCLUDE_DIRS}")

set_source_files_properties(geometry/triangle_finder.cpp PROPERTIES
  COMPILE_DEFINITIONS TICKPROOF_EMBREE_MAJOR=${embree_VERSION_MAJOR})
set_source_files_properties(record/stream.cpp PROPERTIES
  COMPILE_DEFINITIONS TICKPROOF_VERSION="${PROJECT_VERSION}")

# The inner loops of rays, sweeps and craters gain a tenth from -O3. Elsewhere it only slows the build.
set_property(SOURCE
    geometry/hull.cpp geometry/level.cpp geometry/sight.cpp geometry/triangle_finder.cpp
    geometry/stencil.cpp geometry/terrain.cpp
    world/collider.cpp mechanics/aim/rule.cpp analysis/aim/marksman.cpp
  APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
