include("${CMAKE_CURRENT_LIST_DIR}/WeftLocation.cmake")
include("${_weft_package}/WeftConfig.cmake")
