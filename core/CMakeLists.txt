set(headers "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

# All that a shipped game links.
file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.c)
add_library(boceto_runtime STATIC ${runtime_sources})
add_library(Boceto::runtime ALIAS boceto_runtime)
target_include_directories(boceto_runtime PUBLIC "${headers}")

# What a game adds to that for the link, and the one file that carries it over TCP.
file(GLOB live_sources CONFIGURE_DEPENDS live/*.c)
list(FILTER live_sources EXCLUDE REGEX "/socket\\.c$")
add_library(boceto_live STATIC ${live_sources})
add_library(Boceto::live ALIAS boceto_live)
target_include_directories(boceto_live PRIVATE .)
target_link_libraries(boceto_live PUBLIC boceto_runtime)
add_library(boceto_socket STATIC live/socket.c)
add_library(Boceto::socket ALIAS boceto_socket)
target_link_libraries(boceto_socket PUBLIC boceto_live PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)

# The same three as boceto.c and boceto.h, for a game that does not use CMake.
file(GLOB single_sources CONFIGURE_DEPENDS runtime/* live/* include/boceto/*)
set(single "${PROJECT_BINARY_DIR}/single")
add_custom_command(OUTPUT "${single}/boceto.c" "${single}/boceto.h" DEPENDS single.cmake ${single_sources}
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${single}" "-DVERSION=${PROJECT_VERSION}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/single.cmake" VERBATIM)
add_custom_target(boceto_single ALL DEPENDS "${single}/boceto.c")

if(PROJECT_IS_TOP_LEVEL)
  set(need REQUIRED)
else()
  set(need QUIET)
endif()
find_package(LibXml2 ${need})
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
find_library(UTF8PROC_LIBRARY utf8proc)
find_path(STEMMER_INCLUDE_DIR libstemmer.h)
find_library(STEMMER_LIBRARY stemmer)
mark_as_advanced(UTF8PROC_INCLUDE_DIR UTF8PROC_LIBRARY STEMMER_INCLUDE_DIR STEMMER_LIBRARY)
if(NOT (LibXml2_FOUND AND UTF8PROC_INCLUDE_DIR AND UTF8PROC_LIBRARY AND STEMMER_INCLUDE_DIR AND STEMMER_LIBRARY))
  if(PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "Boceto needs the development files of utf8proc and libstemmer (see scripts/setup)")
  endif()
  message(STATUS "Boceto: only the runtime and the link are defined (the core needs libxml2, utf8proc and libstemmer)")
  return()
endif()
set(dependencies LibXml2::LibXml2 "${UTF8PROC_LIBRARY}" "${STEMMER_LIBRARY}")

file(GLOB core_sources CONFIGURE_DEPENDS model/*.c xml/*.c similarity/*.c search/*.c)
add_library(boceto STATIC ${core_sources})
add_library(Boceto::core ALIAS boceto)
target_include_directories(boceto PRIVATE .)
target_include_directories(boceto SYSTEM PRIVATE "${UTF8PROC_INCLUDE_DIR}" "${STEMMER_INCLUDE_DIR}")
# An installation names them as the linker does, so that finding the package looks for none of them.
target_link_libraries(boceto PUBLIC boceto_runtime
  PRIVATE "$<BUILD_INTERFACE:${dependencies}>" "$<INSTALL_INTERFACE:xml2;utf8proc;stemmer>" m)

# All in one, exporting what the headers mark with BO_API.
add_library(boceto_shared SHARED $<TARGET_OBJECTS:boceto> $<TARGET_OBJECTS:boceto_runtime>
  $<TARGET_OBJECTS:boceto_live> $<TARGET_OBJECTS:boceto_socket>)
add_library(Boceto::shared ALIAS boceto_shared)
add_dependencies(boceto_shared boceto boceto_socket)
target_include_directories(boceto_shared INTERFACE "${headers}")
target_link_libraries(boceto_shared PRIVATE ${dependencies} m)
set_target_properties(boceto_shared PROPERTIES
  OUTPUT_NAME boceto LINKER_LANGUAGE C
  SOVERSION 2) # goes up whenever a public struct grows: see docs/compatibility.md
