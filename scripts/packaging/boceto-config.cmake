include("${CMAKE_CURRENT_LIST_DIR}/boceto-targets.cmake")
