add_executable(binary_case binary_case.cpp)
target_link_libraries(binary_case PRIVATE remelt::wrought)
target_include_directories(binary_case PRIVATE ${PROJECT_SOURCE_DIR}/tests)

add_executable(speed_box speed_box.cpp)
target_link_libraries(speed_box PRIVATE remelt::cast)
target_include_directories(speed_box PRIVATE ${PROJECT_SOURCE_DIR}/tests)

add_executable(learning learning.cpp)
target_link_libraries(learning PRIVATE remelt::learn)
