# The rest of Boceto builds without the server, and `boceto edit` then says what is missing.
pkg_check_modules(libmicrohttpd IMPORTED_TARGET libmicrohttpd>=0.9.71)
if(libmicrohttpd_FOUND)
  add_library(boceto_http MODULE http.c)
  target_include_directories(boceto_http SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(boceto_http PRIVATE PkgConfig::libmicrohttpd)
  set_target_properties(boceto_http PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/lua/5.4")
  add_dependencies(boceto_command boceto_http)
endif()

# A link for each script and not for the folder, where page/ is the bundle instead of its sources.
file(MAKE_DIRECTORY "${home}/editor")
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM scripts CMakeLists.txt http.c page)
foreach(name IN LISTS scripts)
  share(scripts/editor/${name} editor/${name})
endforeach()
