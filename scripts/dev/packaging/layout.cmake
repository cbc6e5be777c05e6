# Where the program's parts go. They find each other by relative paths, so a tree can be moved:
# bin/boceto finds the modules in lib/lua/5.4, whatever the C libraries' folder is, and
# the modules find the scripts in `home`.
if(BOCETO_ROCK)
  # LuaRocks moves a rock's lib/ to lib/lua/5.4 in its tree, and its lua/ to share/lua/5.4.
  set(home share/lua/5.4/boceto-home)
  set(home_destination lua/boceto-home)
  set(module_destination lib)
else()
  set(home share/boceto)
  set(home_destination ${home})
  set(module_destination lib/lua/5.4)
endif()

# A C module for Lua.
function(add_lua_module target name)
  add_library(${target} MODULE ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/lua/5.4")
  install(TARGETS ${target} DESTINATION ${module_destination})
endfunction()

# Puts a file or a folder of the checkout in `home`. The build folder is laid out like an
# installation, with links so that edits show at once. More arguments go to install(DIRECTORY).
function(share source name)
  set(source "${PROJECT_SOURCE_DIR}/${source}")
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${home}/${folder}")
  file(CREATE_LINK "${source}" "${PROJECT_BINARY_DIR}/${home}/${name}" SYMBOLIC)
  if(IS_DIRECTORY "${source}")
    install(DIRECTORY "${source}/" DESTINATION ${home_destination}/${name} ${ARGN} PATTERN ".*" EXCLUDE)
  else()
    install(FILES "${source}" DESTINATION ${home_destination}/${folder})
  endif()
endfunction()
