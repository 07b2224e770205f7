# The peers get every advantage: tuning for this CPU, and no need for the same bits elsewhere.
cmake_minimum_required(VERSION 3.22)
project(peers C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_BUILD_TYPE Distribution CACHE STRING "" FORCE)  # Jolt's name for its fastest build.
add_compile_options(-O3 -march=native -DNDEBUG)

find_package(embree 3 REQUIRED)
add_executable(aim_embree aim_embree.cpp)
target_link_libraries(aim_embree embree)

find_package(Jolt QUIET)
if(Jolt_FOUND)
  add_executable(walk_jolt walk_jolt.cpp)
  target_link_libraries(walk_jolt Jolt::Jolt)
endif()

# This one times tickproof's own library too, as ./dev built it.
set(tickproof_root ${PROJECT_SOURCE_DIR}/../..)
find_package(Eigen3 REQUIRED NO_MODULE)
add_executable(terrain_bytes terrain_bytes.cpp)
target_include_directories(terrain_bytes PRIVATE ${tickproof_root})
target_compile_definitions(terrain_bytes PRIVATE EIGEN_DONT_VECTORIZE)
target_link_libraries(terrain_bytes
  ${tickproof_root}/build/sim/libtickproof_core.a Eigen3::Eigen fmt png sleef xxhash)
