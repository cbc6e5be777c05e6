find_package(Lua 5.4 EXACT REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

add_executable(boceto_command main.c terminal.c)
target_include_directories(boceto_command SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(boceto_command PRIVATE ${LUA_LIBRARIES} PkgConfig::libedit)
add_dependencies(boceto_command boceto_lua)
set_target_properties(boceto_command PROPERTIES
  OUTPUT_NAME boceto RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The build folder is laid out like an installation, with links so that edits show at once.
set(home "${PROJECT_BINARY_DIR}/share/boceto")
file(MAKE_DIRECTORY "${home}")
function(share source name)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${source}" "${home}/${name}" SYMBOLIC)
endfunction()
share(bindings lua)
share(generators generators)
share(scripts/cli cli)
share(scripts/commands commands)
share(scripts/importers importers)
share(scripts/properties properties)
share(scripts/rules rules)

add_subdirectory(editor)
