# What the manylinux wheel has beyond a build from source. scripts/package-python makes it.

foreach(feature PNG YAML XML JSON ZLIB ZSTD)
  if(NOT WAYFIELD_HAS_${feature})
    message(FATAL_ERROR "The wheel reads every format, but the library for ${feature} is missing")
  endif()
endforeach()
if(NOT WAYFIELD_STB_DIR)
  message(FATAL_ERROR "The wheel reads every format, but stb_image.h (libstb-dev) is missing")
endif()

target_sources(wayfield_python PRIVATE borrowed_gdal.cpp)
target_include_directories(wayfield_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
string(MAKE_C_IDENTIFIER "wayfield_gdal_${PROJECT_VERSION}" entry)
target_compile_definitions(wayfield_python PRIVATE WAYFIELD_GDAL_ENTRY="${entry}")
# A file is loaded only once, so each GDAL that is borrowed needs its own copy of the module.
foreach(lender rasterio pyogrio)
  install(PROGRAMS $<TARGET_FILE:wayfield_gdal> DESTINATION wayfield RENAME gdal-${lender}.so)
endforeach()

# The licences of all that is compiled in. conda keeps a package's beside its unpacked archive.
set(licences ${SKBUILD_METADATA_DIR}/licenses)
foreach(package libpng nlohmann_json yaml-cpp-static zlib zstd)
  file(GLOB record ${WAYFIELD_MANYLINUX}/conda-meta/${package}-[0-9]*.json)
  file(READ ${record} record)
  string(JSON unpacked GET "${record}" extracted_package_dir)
  install(DIRECTORY ${unpacked}/info/licenses/ DESTINATION ${licences}/${package})
endforeach()
install(DIRECTORY ${WAYFIELD_MANYLINUX}/share/licenses/libstdc++ DESTINATION ${licences})
file(GLOB nanobind_licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses)
install(FILES ${nanobind_licence}/LICENSE DESTINATION ${licences}/nanobind)

# These two have their licences at the ends of their headers.
function(wayfield_install_licence_from library header first_words)
  file(READ ${header} text)
  string(REGEX MATCH "${first_words}.*" text "${text}")
  if(NOT text MATCHES "Permission is hereby granted")
    message(FATAL_ERROR "The licence of ${library} was not found in ${header}")
  endif()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${library}/LICENSE "${text}")
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${library} DESTINATION ${licences})
endfunction()
wayfield_install_licence_from(pugixml ${WAYFIELD_MANYLINUX}/include/pugixml.hpp "Copyright .c.")
wayfield_install_licence_from(stb ${WAYFIELD_STB_DIR}/stb_image.h "This software is available under")
