# By its real path: found through a link such as /lib, the headers would be looked for in /include.
get_filename_component(boceto_targets "${CMAKE_CURRENT_LIST_DIR}/boceto-targets.cmake" REALPATH)
include("${boceto_targets}")
unset(boceto_targets)
