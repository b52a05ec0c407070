# find_package(remelt) for C++ users.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/remelt)
write_basic_package_version_file(remelt-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT remelt-targets NAMESPACE remelt:: DESTINATION ${package_folder})
install(FILES cmake/remelt-config.cmake cmake/dependencies.cmake
              ${PROJECT_BINARY_DIR}/remelt-config-version.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The Python package carries the program, beside the module that starts it.
if(REMELT_BUILD_PYTHON)
  install(TARGETS remelt RUNTIME DESTINATION _remelt_command COMPONENT python EXCLUDE_FROM_ALL)
endif()
