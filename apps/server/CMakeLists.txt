find_package(Threads REQUIRED)
# Its own CMake package would add TLS and compression, which loopback has no use for.
remelt_import(httplib httplib.h)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(remelt_server STATIC ${sources})
target_include_directories(remelt_server INTERFACE ..)
target_link_libraries(remelt_server PRIVATE
  remelt::commands remelt::httplib nlohmann_json::nlohmann_json Threads::Threads)
# Under the sanitizers, GCC warns falsely inside the std::regex of httplib.
set_source_files_properties(server.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
