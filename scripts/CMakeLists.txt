find_package(Lua 5.4 EXACT REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

add_executable(boceto_command boceto/main.c boceto/terminal.c)
target_include_directories(boceto_command SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(boceto_command PRIVATE ${LUA_LIBRARIES} PkgConfig::libedit)
add_dependencies(boceto_command boceto_lua)
set_target_properties(boceto_command PROPERTIES
  OUTPUT_NAME boceto RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS boceto_command DESTINATION bin)

share(core/xml/schemas schemas)
share(generators generators)
share(repositories repositories
  PATTERN generated EXCLUDE PATTERN generate.jsonl EXCLUDE PATTERN statistics EXCLUDE PATTERN thumbs EXCLUDE)
foreach(folder boceto/cli boceto/commands examples plugins/importers plugins/properties plugins/rules)
  cmake_path(GET folder FILENAME name)
  share(scripts/${folder} ${name})
endforeach()

add_subdirectory(editor)
