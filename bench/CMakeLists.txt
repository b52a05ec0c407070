add_executable(binary_case binary_case.cpp)
target_link_libraries(binary_case PRIVATE remelt::wrought)
target_include_directories(binary_case PRIVATE ${PROJECT_SOURCE_DIR}/tests)
