# The rest of Boceto builds without the server, and `boceto edit` then says what is missing.
pkg_check_modules(libmicrohttpd IMPORTED_TARGET libmicrohttpd>=0.9.71)
if(libmicrohttpd_FOUND)
  add_lua_module(boceto_http boceto_http http.c)
  target_link_libraries(boceto_http PRIVATE PkgConfig::libmicrohttpd)
  add_dependencies(boceto_command boceto_http)
endif()

# Each script and not the folder, where page/ is the bundle instead of its sources.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM scripts CMakeLists.txt http.c page)
foreach(name IN LISTS scripts)
  share(scripts/editor/${name} editor/${name})
endforeach()
