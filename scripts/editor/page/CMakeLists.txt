# The rest of Boceto builds without the page, and `boceto edit` then says what is missing.
option(BOCETO_EDITOR "Bundle the editor's page, which needs npm" ON)
if(NOT BOCETO_EDITOR)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
set(page "${PROJECT_BINARY_DIR}/${home}/editor/page")
add_custom_command(OUTPUT "${page}/index.html"
  COMMAND "${CMAKE_COMMAND}" "-DPAGE=${page}" -P "${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake"
  DEPENDS ${sources} build.mjs package-lock.json
  COMMENT "Bundling the editor's page"
  VERBATIM)
add_custom_target(boceto_page ALL DEPENDS "${page}/index.html")
install(DIRECTORY "${page}" DESTINATION ${home_destination}/editor OPTIONAL)
