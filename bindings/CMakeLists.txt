find_package(Lua 5.4 EXACT REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(yajl REQUIRED IMPORTED_TARGET yajl>=2)

file(GLOB sources CONFIGURE_DEPENDS c/*.c)
add_lua_module(boceto_lua boceto ${sources})
target_include_directories(boceto_lua PRIVATE ../core)
target_include_directories(boceto_lua SYSTEM PRIVATE "${UTF8PROC_INCLUDE_DIR}")
set_source_files_properties(c/module.c PROPERTIES
  COMPILE_DEFINITIONS "BO_VERSION=\"${PROJECT_VERSION}\";BO_HOME=\"${home}\"")
target_link_libraries(boceto_lua PRIVATE boceto boceto_socket LibXml2::LibXml2 PkgConfig::yajl Threads::Threads
  ${CMAKE_DL_LIBS})
# The module keeps its copy of the core to itself, even in a game that has another.
if(NOT APPLE)
  target_link_options(boceto_lua PRIVATE LINKER:--exclude-libs,ALL)
endif()

share(bindings/boceto lua/boceto)
share(bindings/meta lua/meta)
