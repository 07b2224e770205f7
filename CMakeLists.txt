cmake_minimum_required(VERSION 3.22)
project(tickproof VERSION 0.1.0 LANGUAGES C CXX)

option(TICKPROOF_PYTHON "Build the Python extension" OFF)
option(TICKPROOF_TESTS "Build the C++ tests" OFF)
option(TICKPROOF_FUZZER "Build the fuzzer, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# -O3 builds more slowly, and is kept for the few files that gain from it.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
set(tickproof_parts core harness cli)  # The libraries. Each stands on those before it.
include(cmake/dependencies.cmake)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# g++ 12 reports overlaps that cannot happen inside std::string.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overflow>")

# A library of every source file under the given folders.
function(tickproof_library name)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(tickproof_${name} STATIC ${sources})
  add_library(tickproof::${name} ALIAS tickproof_${name})
  set_target_properties(tickproof_${name} PROPERTIES EXPORT_NAME ${name})
endfunction()

add_subdirectory(sim)
add_subdirectory(cli)
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()
if(TICKPROOF_PYTHON)
  add_subdirectory(python)
endif()
if(TICKPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
if(TICKPROOF_FUZZER)
  add_executable(tickproof_fuzzer tests/fuzz/readers.cpp)
  target_link_libraries(tickproof_fuzzer PRIVATE tickproof_cli -fsanitize=fuzzer)
endif()
if(TICKPROOF_TESTS)
  add_executable(bare_runs EXCLUDE_FROM_ALL bench/bare_runs.cpp)
  target_link_libraries(bare_runs PRIVATE tickproof_harness)
endif()
