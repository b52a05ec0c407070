cmake_minimum_required(VERSION 3.28)
project(remelt VERSION 0.1.0 LANGUAGES CXX)

option(REMELT_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
option(REMELT_BUILD_TESTS "Build the tests and benchmarks" OFF)
option(REMELT_BUILD_FUZZERS "Link the harnesses of tests/fuzz with libFuzzer" OFF)
option(REMELT_BUILD_PYTHON "Build the Python module" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${REMELT_WARNINGS_AS_ERRORS})
# Designated initialisers leave out the members whose defaults suit. No code reads errno after a
# maths call, and without it sqrt is one instruction.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -fno-math-errno -fno-semantic-interposition)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

add_subdirectory(src/remelt)
add_subdirectory(apps/server)
add_subdirectory(apps/cli)
if(REMELT_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(REMELT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(REMELT_BUILD_TESTS OR REMELT_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()

include(cmake/package.cmake)
