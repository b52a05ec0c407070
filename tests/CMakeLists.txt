find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program for each layer, from the folder of the same name.
foreach(layer core wrought cast learn io model plan jobs)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(test_${layer} ${sources})
  target_link_libraries(test_${layer} PRIVATE
    remelt::${layer} GTest::gmock_main rapidcheck nlohmann_json::nlohmann_json)
  target_include_directories(test_${layer} PRIVATE .)
  target_compile_definitions(test_${layer} PRIVATE REMELT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the library; light optimisation halves their build time.
  target_compile_options(test_${layer} PRIVATE -Og)
  gtest_discover_tests(test_${layer} DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()
target_link_libraries(test_learn PRIVATE remelt::xgboost)
target_link_libraries(test_model PRIVATE tomlplusplus::tomlplusplus)

# packaging/check builds this example against the installed library.
add_executable(predict_heats ../examples/cpp/predict_heats.cpp)
target_link_libraries(predict_heats PRIVATE remelt::jobs)

find_package(Python REQUIRED COMPONENTS Interpreter)
set(suites cli browser)
if(REMELT_BUILD_PYTHON)
  list(APPEND suites python)
endif()
foreach(suite ${suites})
  add_test(NAME ${suite} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
                                 ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
  set_tests_properties(${suite} PROPERTIES
    ENVIRONMENT "REMELT_PROGRAM=$<TARGET_FILE:remelt>;REMELT_CMAKE=${CMAKE_COMMAND}"
    ENVIRONMENT_MODIFICATION PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python)
endforeach()
