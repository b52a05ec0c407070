remelt_layer(core PUBLIC fmt::fmt PRIVATE TBB::tbb)
remelt_layer(wrought PUBLIC remelt::core PRIVATE hwy::hwy remelt::boost_headers)
# Highway includes a kernel file once for each instruction set, by name.
target_include_directories(remelt_wrought PRIVATE wrought)
remelt_layer(cast PUBLIC remelt::core PRIVATE hwy::hwy TBB::tbb)
target_include_directories(remelt_cast PRIVATE cast)
remelt_layer(learn
  PUBLIC remelt::core Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE remelt::xgboost remelt::boost_headers nanoflann::nanoflann TBB::tbb)
remelt_layer(io
  PUBLIC remelt::core
  PRIVATE Iconv::Iconv remelt::uchardet tomlplusplus::tomlplusplus
          nlohmann_json::nlohmann_json pugixml::pugixml remelt::zip ZLIB::ZLIB)
remelt_layer(model
  PUBLIC remelt::wrought remelt::cast remelt::learn remelt::io
  PRIVATE tomlplusplus::tomlplusplus ZLIB::ZLIB remelt::boost_headers remelt::ceres_headers)
remelt_layer(plan
  PUBLIC remelt::model
  PRIVATE highs::highs tomlplusplus::tomlplusplus remelt::boost_headers)
remelt_layer(jobs PUBLIC remelt::plan)
remelt_layer(commands PUBLIC remelt::jobs)

# data/ and examples/ travel inside the library, so the program runs from any folder.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/data/*.toml ${PROJECT_SOURCE_DIR}/data/*.csv
  ${PROJECT_SOURCE_DIR}/examples/*.toml ${PROJECT_SOURCE_DIR}/examples/*.csv)
list(TRANSFORM shipped PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE shipped_paths)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(OUTPUT ${generated}/embedded_files.inc
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${shipped}"
          -DOUTPUT=${generated}/embedded_files.inc -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${shipped_paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
target_sources(remelt_core PRIVATE ${generated}/embedded_files.inc)
target_include_directories(remelt_core PRIVATE ${generated})
set_source_files_properties(core/embedded.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings COMPILE_DEFINITIONS REMELT_VERSION="${PROJECT_VERSION}")
