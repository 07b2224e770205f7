# The libraries, their headers, and the package that find_package(tickproof) reads.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickproof)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/tickproof)

# One export set each, so that a game can load the core without what the others depend on.
foreach(part IN LISTS tickproof_parts)
  install(TARGETS tickproof_${part} EXPORT tickproof-${part}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${header_folder})
  install(EXPORT tickproof-${part} NAMESPACE tickproof:: DESTINATION ${package_folder})
endforeach()

install(DIRECTORY include/tickproof/ sim DESTINATION ${header_folder} FILES_MATCHING PATTERN "*.hpp")
install(FILES cli/app/app.hpp DESTINATION ${header_folder}/cli/app)

configure_file(cmake/tickproof-config.cmake.in tickproof-config.cmake @ONLY)
write_basic_package_version_file(tickproof-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  cmake/dependencies.cmake
  ${PROJECT_BINARY_DIR}/tickproof-config.cmake
  ${PROJECT_BINARY_DIR}/tickproof-config-version.cmake
  DESTINATION ${package_folder})
