remelt_layer(core PUBLIC fmt::fmt PRIVATE TBB::tbb)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set_source_files_properties(core/threads.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS REMELT_THREAD_SANITIZER)
endif()
remelt_layer(wrought PUBLIC remelt::core PRIVATE hwy::hwy remelt::boost_headers)
# Highway includes a kernel file once for each instruction set, by name.
target_include_directories(remelt_wrought PRIVATE wrought)
remelt_layer(cast PUBLIC remelt::core PRIVATE hwy::hwy)
target_include_directories(remelt_cast PRIVATE cast)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  # These checks would hold every vector in memory. Loads and stores are still checked.
  set_source_files_properties(wrought/cohort_kernels.cpp cast/heat_kernels.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-fno-sanitize-address-use-after-scope;-fno-sanitize=null,alignment,object-size")
endif()
remelt_layer(learn
  PUBLIC remelt::core Eigen3::Eigen nlohmann_json::nlohmann_json
  PRIVATE remelt::xgboost remelt::boost_headers nanoflann::nanoflann)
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
remelt_layer(report PUBLIC remelt::io PRIVATE nlohmann_json::nlohmann_json)
remelt_layer(commands PUBLIC remelt::jobs remelt::report)

# data/ and examples/ travel inside the library, so the program runs from any folder.
file(GLOB_RECURSE shipped CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/data/*.toml ${PROJECT_SOURCE_DIR}/data/*.csv
  ${PROJECT_SOURCE_DIR}/examples/*.toml ${PROJECT_SOURCE_DIR}/examples/*.csv)
remelt_embed(core embedded_files ${PROJECT_SOURCE_DIR} ${shipped})
set_source_files_properties(core/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS REMELT_VERSION="${PROJECT_VERSION}")

# So do the pages, and the plotting library of the plotly package.
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${web} ${web}/*.html ${web}/*.css ${web}/*.js)
remelt_embed(report web_files ${web} ${pages})
find_package(Python REQUIRED COMPONENTS Interpreter)
execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import plotly; print(plotly.__path__[0], end='')"
  OUTPUT_VARIABLE plotly_folder COMMAND_ERROR_IS_FATAL ANY)
remelt_embed(report plotting_library ${plotly_folder}/package_data plotly.min.js)
