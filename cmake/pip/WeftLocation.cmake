# pip puts this directory in <prefix>/share/cmake and <prefix>/Scripts/share/cmake, where find_package looks.
# The package itself is inside the Python package, and the `weft` command of the same prefix knows where.
find_program(_weft_command weft
    PATHS "${CMAKE_CURRENT_LIST_DIR}/../../.." PATH_SUFFIXES bin Scripts
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
execute_process(COMMAND "${_weft_command}" cmake-dir
    OUTPUT_VARIABLE _weft_package OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
