# Run while installing, so that the man page comes from the commands as they are then.
string(RANDOM draft)
cmake_path(REPLACE_FILENAME boceto "man-${draft}" OUTPUT_VARIABLE draft)
execute_process(COMMAND "${boceto}" run "${CMAKE_CURRENT_LIST_DIR}/man.lua"
  WORKING_DIRECTORY / OUTPUT_VARIABLE page COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${draft}" "${page}")
file(INSTALL "${draft}" DESTINATION "${CMAKE_INSTALL_PREFIX}/share/man/man1" RENAME boceto.1 TYPE FILE)
file(REMOVE "${draft}")
