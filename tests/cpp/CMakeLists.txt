find_package(Boost 1.74 REQUIRED COMPONENTS unit_test_framework)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(tickproof_tests ${sources})
target_link_libraries(tickproof_tests PRIVATE tickproof_harness Boost::unit_test_framework rapidcheck)
# The code under test is optimised already; optimising the tests would only slow the build.
target_compile_options(tickproof_tests PRIVATE -O0)
target_precompile_headers(tickproof_tests PRIVATE
  <boost/test/unit_test.hpp> <Eigen/Core> <fmt/format.h> <any> <filesystem>)
set_target_properties(tickproof_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(false_pass_test.cpp PROPERTIES
  COMPILE_DEFINITIONS TICKPROOF_GOLDENS="${PROJECT_SOURCE_DIR}/golden")

add_test(NAME cpp COMMAND tickproof_tests --report_level=short)
add_test(NAME goldens COMMAND tickproof check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
