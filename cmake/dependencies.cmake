# What the library links. Installed with the package, so that its users find the same.
# An active conda environment comes before the system, whose headers may be of other versions.
list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(highs REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nanoflann REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# remelt_import(NAME HEADER [LIBRARY]) defines remelt::NAME for a library whose own CMake package
# is missing (Boost's headers), broken (uchardet) or asks for more than we use (XGBoost).
function(remelt_import name header)
  if(TARGET remelt::${name})
    return()
  endif()
  add_library(remelt::${name} INTERFACE IMPORTED)
  find_path(REMELT_${name}_INCLUDE_DIR ${header} REQUIRED)
  target_include_directories(remelt::${name} INTERFACE ${REMELT_${name}_INCLUDE_DIR})
  if(ARGN)
    find_library(REMELT_${name}_LIBRARY ${ARGN} REQUIRED)
    target_link_libraries(remelt::${name} INTERFACE ${REMELT_${name}_LIBRARY})
  endif()
endfunction()
remelt_import(boost_headers boost/random/sobol.hpp)
# Only its dense solver is used, which is all in headers: linking Ceres would load a threaded BLAS
# at every start.
remelt_import(ceres_headers ceres/tiny_solver.h)
remelt_import(uchardet uchardet/uchardet.h uchardet)
remelt_import(zip zip.h zip)
remelt_import(xgboost xgboost/c_api.h xgboost)
