find_package(LibXml2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_library(STEMMER_LIBRARY stemmer REQUIRED)

# All that a shipped game links.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.c)
add_library(boceto_runtime STATIC ${runtime_sources})
target_include_directories(boceto_runtime PUBLIC include)

file(GLOB core_sources CONFIGURE_DEPENDS model/*.c xml/*.c similarity/*.c search/*.c)
add_library(boceto STATIC ${core_sources})
target_include_directories(boceto PRIVATE .)
target_link_libraries(boceto PUBLIC boceto_runtime PRIVATE LibXml2::LibXml2 PkgConfig::utf8proc ${STEMMER_LIBRARY} m)

set_target_properties(boceto boceto_runtime PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
